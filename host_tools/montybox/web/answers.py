"""Answer a form's question as a stream of JSON lines, so that it can show progress and be cancelled."""

import asyncio
import json
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from urllib.parse import parse_qs

from aiohttp import web

from montybox.errors import ArgumentError, MontyboxError
from montybox.puzzles.runner import Progress
from montybox.web.parts import Message
from montybox.web.site import SITE
from montybox.words import say, told

PROGRESS_S = 0.2
Query = dict[str, list[str]]


def read_query(text: str) -> Query:
    """A name may be spelled as its flag is.

    Empty values are kept, since "" is the label of unlabelled rounds.
    """
    return {name.replace("-", "_"): values for name, values in parse_qs(text, keep_blank_values=True).items()}


def problem(error: MontyboxError, labels: Mapping[str, str]) -> Message:
    """`field` is the one to show it beside."""
    if not isinstance(error, ArgumentError):
        return {"problem": say(error.notice.what), "field": ""}
    field = next((name for name in error.arguments if name in labels), "")
    return {
        "problem": say(
            error.worded(lambda name: told("“{label}”", label=labels[name]) if name in labels else name)
        ),
        "field": field,
    }


async def stream(request: web.Request, answer: Callable[[Progress], Iterator[Message]]) -> web.StreamResponse:
    """When the page hangs up, the work is told to stop at its next report of progress."""
    response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
    await response.prepare(request)
    cancelled, done = threading.Event(), [0.0]

    def progress(played: int, total: int) -> bool:
        done[0] = played / total
        return cancelled.is_set()

    parts = answer(progress)
    try:
        with suppress(ConnectionError):
            while True:
                working = asyncio.ensure_future(request.app[SITE].work(lambda: next(parts, None)))
                while not (await asyncio.wait([working], timeout=PROGRESS_S))[0]:
                    await response.write(_line({"progress": done[0]}))
                if (part := working.result()) is None:
                    break
                await response.write(_line(part))
    finally:
        cancelled.set()
    return response


def _line(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"
