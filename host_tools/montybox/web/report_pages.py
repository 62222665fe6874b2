"""The reports' page: choose the rounds, or drop a table, then read, relabel or download."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any

from aiohttp import web

from montybox.actions import backup, importing, mend
from montybox.actions import report as reports
from montybox.archive.labels import clean_label
from montybox.errors import InputError, MontyboxError
from montybox.plays.readers.load import load
from montybox.plays.readers.tables.hints import MEANINGS
from montybox.plays.statistics.analysis import Report
from montybox.reporting.page import render_page
from montybox.reporting.text import page_blocks, page_title
from montybox.views.blocks import Section
from montybox.views.html import render_blocks
from montybox.web.answers import Query, problem, read_query, stream
from montybox.web.parts import Message
from montybox.web.site import REPORTS, SITE, Site
from montybox.web.stage import LONGEST_LABEL
from montybox.words import say, told

FIELDS = {
    "since": told("From"),
    "until": told("To"),
    "rounds": told("Round numbers"),
    "column": told("Columns"),
    "value": told("Your own words"),
    "dates": told("Dates"),
}
ROLES = {
    "choice": told("Stuck or switched"),
    "won": told("Won or lost"),
    "car": told("The car's door"),
    "pick": told("First pick"),
    "opened": told("Door opened"),
    "other": told("Door left closed"),
    "final": told("Final pick"),
    "both": told("Would switching win?"),
    "label": told("Class"),
    "player": told("Player"),
    "date": told("Date"),
}
WORDS = {
    "stick": told("Its word for stick"),
    "switch": told("Its word for switch"),
    "win": told("Its word for a win"),
    "lose": told("Its word for a loss"),
}
routes = web.RouteTableDef()


@routes.get("/reports")
async def form(request: web.Request) -> web.Response:
    site, query = _asked(request)
    labels, preview, name = Counter[str](), list[list[str]](), ""
    with suppress(MontyboxError, OSError):  # The answer says what is wrong.
        source = _source(site, query)
        name = source.name if "file" in query else ""
        preview = await site.work(lambda: reports.preview(source)) if name else []
        labels = await site.work(lambda: reports.labels_in(source))
    return site.page(
        "reports", REPORTS, query=query, labels=labels, preview=preview, name=name, roles=ROLES, words=WORDS
    )


@routes.post("/answer/reports")
async def answer(request: web.Request) -> web.StreamResponse:
    site, query = _asked(request)

    def parts(_: object) -> Iterator[Message]:
        if "file" not in query and not site.db.exists():
            yield {
                "#answer": render_blocks(
                    [say("There are no plays yet. Play a few rounds, or drop a spreadsheet here.")]
                )
            }
            return
        try:
            report = _report(site, query)
        except (MontyboxError, OSError) as error:
            yield _problem(site, error)
        else:
            yield {
                "#answer": site.uploads.without_paths(
                    render_blocks([Section(page_title(report), list(page_blocks(report)))])
                )
            }

    return await stream(request, parts)


@routes.post("/upload")
async def upload(request: web.Request) -> web.Response:
    site = request.app[SITE]
    try:
        token = await site.uploads.add(
            request.query.get("file", ""), request.query.get("name", ""), request.content.iter_chunked(2**16)
        )
    except (MontyboxError, OSError) as error:
        return web.json_response(_problem(site, error))
    return web.json_response({"query": {"file": token}})


@routes.post("/{change:relabel|import}")
async def change(request: web.Request) -> web.Response:
    """Answers with the query that shows the result."""
    site, query = _asked(request)

    def relabel() -> Message:
        new = clean_label(_one(query, "new")[:LONGEST_LABEL])
        if not new:
            raise InputError(say("Type the class's new name first."))
        if not (filters := reports.make_filters(**_filters(query))):
            raise InputError(say("First choose the classes, times or round numbers to rename."))
        mend.carry_out(site.db, mend.plan_relabel(site.db, new, filters))
        return {"query": {"label": new}}

    def add() -> Message:
        importing.import_plays(load([site.uploads.path(_one(query, "file"))]), site.db)
        return {"query": {}}

    try:
        return web.json_response(
            await site.work(relabel if request.match_info["change"] == "relabel" else add)
        )
    except (MontyboxError, OSError) as error:
        return web.json_response(_problem(site, error))


@routes.get(r"/download/{name:report\.html|plays\.csv|backup\.sqlite}")
async def download(request: web.Request) -> web.Response:
    (site, query), name = _asked(request), request.match_info["name"]

    def content() -> bytes:
        if name == "report.html":
            return render_page(_report(site, query))
        with tempfile.TemporaryDirectory() as folder:
            out = Path(folder, name)
            if name == "plays.csv":
                reports.export(site.db, out, reports.make_filters(**_filters(query)), "reveal" in query)
            else:
                backup.back_up(site.db, out)
            return out.read_bytes()

    try:
        body = await site.work(content)
    except (MontyboxError, OSError) as error:
        return site.page("missing", "", status=400, problem=_problem(site, error)["problem"])
    disposition = f'attachment; filename="montybox-{date.today()}-{name}"'
    return web.Response(body=body, headers={"Content-Disposition": disposition})


def _asked(request: web.Request) -> tuple[Site, Query]:
    return request.app[SITE], read_query(request.rel_url.raw_query_string)


def _source(site: Site, query: Query) -> Path:
    return site.uploads.path(_one(query, "file")) if "file" in query else site.db


def _one(query: Query, name: str) -> str:
    return query.get(name, [""])[-1]


def _filters(query: Query) -> dict[str, Any]:
    times = {name: _one(query, name) or None for name in ("since", "until")}
    return {"label": query.get("label", ()), "rounds": list(filter(None, query.get("rounds", ()))), **times}


def _report(site: Site, query: Query) -> Report:
    return reports.report(
        _source(site, query),
        column=list(filter(None, query.get("column", ()))),
        value={meaning: word for meaning in MEANINGS if (word := _one(query, f"word_{meaning}").strip())},
        dates=_one(query, "dates") or None,
        reveal="reveal" in query,
        **_filters(query),
    )


def _problem(site: Site, error: MontyboxError | OSError) -> Message:
    found = problem(
        error if isinstance(error, MontyboxError) else MontyboxError(error.strerror or str(error)),
        FIELDS,
    )
    return found | {"problem": site.uploads.without_paths(found["problem"])}
