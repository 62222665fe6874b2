"""The address of each handout."""

from functools import partial

from aiohttp import web

from montybox.reports.envelopes import sheet
from montybox.web.handouts.lesson_sheets import HANDOUTS
from montybox.web.handouts.signs import SIGNS
from montybox.web.site import SITE

routes = web.RouteTableDef()


@routes.get("/handouts/answers")
async def answers(request: web.Request) -> web.Response:
    return request.app[SITE].page("web/handouts/answers.html", "handout", handouts=HANDOUTS)


@routes.get(r"/handouts/{number:\d}")
async def handout(request: web.Request) -> web.Response:
    site, number = request.app[SITE], int(request.match_info["number"])
    if not 1 <= number <= len(HANDOUTS):
        return site.not_found()
    return site.page("web/handouts/handout.html", "handout", handout=HANDOUTS[number - 1])


@routes.get("/handouts/sign/{mode}")
async def sign(request: web.Request) -> web.Response:
    site, mode = request.app[SITE], request.match_info["mode"]
    if mode not in SIGNS:
        return site.not_found()
    return site.page("web/handouts/sign.html", "handout", sign=SIGNS[mode])


@routes.get("/envelope/{id}")
async def envelope(request: web.Request) -> web.Response:
    site = request.app[SITE]
    for box in site.live.boxes:
        if sealed := await site.workers.run(partial(box.envelope_to_print, request.match_info["id"])):
            return web.Response(text=sheet(sealed.id, sealed.cars), content_type="text/html")
    return site.not_found()


@routes.get("/download/game.html")
async def game(request: web.Request) -> web.Response:
    from montybox.web.share.page import shared_page

    page = await request.app[SITE].workers.run(shared_page)
    return web.Response(
        body=page.encode(), headers={"Content-Disposition": 'attachment; filename="montybox-game.html"'}
    )
