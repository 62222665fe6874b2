"""The reports' page: choose the rounds, or drop a file, then read, mend or download."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from datetime import date
from typing import TypedDict, TypeVar

from aiohttp import web

from montybox.archive.labels import LONGEST_LESSON_NAME
from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext, listed
from montybox.played.filters import moment_from
from montybox.readers.pasted import files_in
from montybox.web.reports import jobs
from montybox.web.reports.asked import Asked
from montybox.web.reports.chooser import TABLE_FIELDS
from montybox.web.reports.copies import COPY_FIELDS
from montybox.web.reports.jobs import Changed, Failure
from montybox.web.server.query import Query, read_query
from montybox.web.server.streaming import stream_one
from montybox.web.site import REPORTS, SITE

Returned = TypeVar("Returned")
Work = Callable[[Asked], Returned]

# By the field "change", which is the `data-change` of the form that was sent.
QUESTIONS: dict[str, Work[str]] = {
    "relabel": jobs.question_before_relabel,
    "remove": jobs.question_before_remove,
    "undo": jobs.question_before_undo,
}
CHANGES: dict[str, Work[Changed]] = {
    "relabel": jobs.relabel,
    "remove": jobs.remove,
    "undo": jobs.undo,
    "import": jobs.import_dropped,
}
DOWNLOADS: dict[str, Work[str | bytes]] = {
    "report.html": jobs.report_file,
    "plays.csv": jobs.export_file,
    "backup.sqlite": jobs.backup_file,
}
MOST_FILES_NAMED = 4
MOST_PASTED_MB = 10
UPLOAD_PIECE_BYTES = 2**16
routes = web.RouteTableDef()


class Uploaded(TypedDict):
    query: dict[str, str]  # of the report on the files so far


@routes.get("/reports")
async def form(request: web.Request) -> web.Response:
    site, query = request.app[SITE], _query(request)
    site.helpers.warm_up()
    try:
        file_names = [path.name for path in _asked(request).dropped]
    except (MontyboxError, OSError):
        file_names = []  # The page asks for its answer next, and that says what is wrong.
    return site.page(
        "web/reports/reports.html",
        REPORTS,
        query=query,
        day_and_time=_day_and_time,
        ticks=jobs.render_ticks(query.get("label", [])),
        file_names=listed(file_names, most=MOST_FILES_NAMED),
        table_fields=TABLE_FIELDS + COPY_FIELDS,
        longest_name=LONGEST_LESSON_NAME,
        box_keeps_plays=bool(site.live.real and not site.live.real.is_collecting),
    )


@routes.post("/answer/reports")
async def answer(request: web.Request) -> web.StreamResponse:
    async def make_parts() -> dict[str, str]:
        parts = await _run(jobs.answer, request)
        return _without_paths(request, parts.reply if isinstance(parts, Failure) else parts)

    return await stream_one(request, make_parts)


@routes.post("/upload")
async def upload(request: web.Request) -> web.Response:
    token, name = request.query.get("file", ""), request.query.get("name", "")
    content = request.content.iter_chunked(UPLOAD_PIECE_BYTES)
    try:
        token = await request.app[SITE].uploads.add(token, name, content)
    except (MontyboxError, OSError) as error:
        return _json_reply(request, Failure.of(error).reply)
    return web.json_response(Uploaded(query={"file": token}))


@routes.post("/paste")
async def paste(request: web.Request) -> web.Response:
    token = ""
    try:
        for name, text in files_in(await _pasted_text(request)).items():
            token = await request.app[SITE].uploads.add(token, name, _in_one_piece(text))
    except (MontyboxError, OSError) as error:
        return _json_reply(request, Failure.of(error).reply)
    return web.json_response(Uploaded(query={"file": token}))


@routes.post("/preview")
async def preview(request: web.Request) -> web.Response:
    question = await _run(_job_for_change(QUESTIONS, request), request)
    if isinstance(question, Failure):
        return _json_reply(request, question.reply)
    return _json_reply(request, {"question": question})


@routes.post("/change")
async def change(request: web.Request) -> web.Response:
    # Shielded, so that the change is finished even if its page is closed.
    changed = await asyncio.shield(_run(_job_for_change(CHANGES, request), request))
    if isinstance(changed, Failure):
        return _json_reply(request, changed.reply)
    changed["done"] = request.app[SITE].uploads.without_paths(changed["done"])
    return web.json_response(changed)


@routes.get(r"/download/{name:report\.html|plays\.csv|backup\.sqlite}")
async def download(request: web.Request) -> web.Response:
    site, name = request.app[SITE], request.match_info["name"]
    content = await _run(DOWNLOADS[name], request)
    if isinstance(content, Failure):
        problem = site.uploads.without_paths(content.reply["problem"])
        return site.page("web/missing.html", "", status=400, problem=problem)
    if isinstance(content, str):
        content = site.uploads.without_paths(content).encode()
    disposition = f'attachment; filename="montybox-{date.today()}-{name}"'
    return web.Response(body=content, headers={"Content-Disposition": disposition})


async def _pasted_text(request: web.Request) -> str:
    try:
        return await request.clone(client_max_size=MOST_PASTED_MB * 10**6).text()
    except web.HTTPRequestEntityTooLarge:
        raise MontyboxError(
            lazy_gettext("That is over the limit of {size} MB.", size=MOST_PASTED_MB)
        ) from None


async def _in_one_piece(text: str) -> AsyncIterator[bytes]:
    yield text.encode()


def _day_and_time(given: str) -> tuple[str, str]:
    """As a browser's pickers take them. Both are "" if it is no date."""
    try:
        moment = moment_from("since", given or None)
    except MontyboxError:
        moment = None
    day, _, time = moment.isoformat().partition("T") if moment else ("", "", "")
    return day, time.removesuffix(":00")


def _query(request: web.Request) -> Query:
    return read_query(request.rel_url.raw_query_string)


def _asked(request: web.Request) -> Asked:
    site, query = request.app[SITE], _query(request)
    dropped = site.uploads.paths(query["file"][-1]) if "file" in query else []
    return Asked(site.db, query, dropped)


def _job_for_change(by_change: Mapping[str, Work[Returned]], request: web.Request) -> Work[Returned]:
    job = by_change.get(request.query.get("change", ""))
    if job is None:
        raise web.HTTPBadRequest
    return job


async def _run(job: Work[Returned], request: web.Request) -> Returned | Failure:
    try:
        return await request.app[SITE].helpers.call(jobs.attempt, job, _asked(request))
    except (MontyboxError, OSError) as error:  # The dropped files have gone, or the helper has.
        return Failure.of(error)


def _json_reply(request: web.Request, texts: dict[str, str]) -> web.Response:
    return web.json_response(_without_paths(request, texts))


def _without_paths(request: web.Request, texts: dict[str, str]) -> dict[str, str]:
    uploads = request.app[SITE].uploads
    return {name: uploads.without_paths(text) for name, text in texts.items()}
