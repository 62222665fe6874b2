"""The JSON inside the shared file: all that shared.js needs to play, explain and chart each game.

A round is a list of steps, whose last may fork:

    ["show", box, ms]                     draw the box, and wait
    ["log", cells, choice, won, html]     the round has ended
    ["draw", [steps, ...]]                go on with one of these, at random
    ["ask", {button: steps}]              go on when one of these is pressed
"""

import json
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from montybox.archive.sources import ID_LETTERS, SHARED
from montybox.languages.messages import gettext, lazy_gettext
from montybox.puzzles.box_game import game_title, on_box
from montybox.reports.statistics.likelihood import exact_rates
from montybox.views.blocks import LINEAR_ROUNDS
from montybox.views.html import render_blocks
from montybox.virtual.round_tree import ButtonFork, Log, RandomFork, Show, Step, round_tree
from montybox.web.game import chart_view, game_view
from montybox.web.game.box_view import PROMPT_ROWS, box_view
from montybox_fw.drivers.buttons import REPEAT_MS
from montybox_fw.formats import record
from montybox_fw.games import MODES
from montybox_fw.games.mystery import MYSTERY

JsonValue: TypeAlias = str | float | Sequence["JsonValue"] | Mapping[str, "JsonValue"]

# A mystery is left out, since the file's source would give it away.
SHARED_MODES = [mode for mode in MODES if mode != MYSTERY]
SIMULATED_ROUNDS = 10_000
# The script draws only the chart's lines. Its axes are drawn here, in each size that it may need.
AXIS_ENDS = (10, 20, 50, 100, LINEAR_ROUNDS, 1_000, 10_000, 100_000)
# The cells of a log's line that say what was played. The script adds the number, the times and the checksum.
PLAY_COLUMNS = ("rule", "car", "pick", "opened", "mixed", "choice")

# The script fills these gaps.
VOIDS = lazy_gettext("Not in the tally, because there was no choice: {count}.")


def content_json(pictures: dict[str, str]) -> str:
    """`pictures` has the data of each, by its address on the server."""
    content: JsonValue = {
        "games": {mode: _game(mode) for mode in SHARED_MODES},
        "simulated": SIMULATED_ROUNDS,
        "repeatMs": REPEAT_MS,
        "log": {
            "head": f"{record.MAGIC},{record.VERSION}",
            "columns": record.COLUMNS,
            "letter": ID_LETTERS[SHARED],
        },
        "pictures": pictures,
        "words": _sentences(),
    }
    return json.dumps(_packed(content), separators=(",", ":"))


def _sentences() -> dict[str, str]:
    """Translated, but with their gaps left for the script to fill."""
    return {
        "won": str(chart_view.WON),
        "voids": str(VOIDS),
        "simulated": chart_view.simulated_rounds(SIMULATED_ROUNDS),
        "outcome": str(chart_view.OUTCOME),
        "noStorage": gettext(
            "This browser does not let the page remember your plays, so save them before you leave."
        ),
    }


def _axis(mode: str, end: int) -> JsonValue:
    return {
        "end": end,
        "isLog": end > LINEAR_ROUNDS,
        "html": render_blocks([chart_view.empty_chart(mode, end)]),
    }


def _game(mode: str) -> JsonValue:
    return {
        "title": game_title(mode),
        "story": on_box(mode).story(mode),
        "why": game_view.why(mode),
        "buttons": game_view.buttons(mode),
        "axes": [_axis(mode, end) for end in AXIS_ENDS],
        "exact": {choice: [str(exact), float(exact)] for choice, exact in exact_rates(mode).items()},
        "steps": _steps(round_tree(mode)),
    }


def _steps(steps: list[Step]) -> JsonValue:
    return [_step(step) for step in steps]


def _step(step: Step) -> JsonValue:
    match step:
        case Show(box, ms):
            drawn = box_view(box)
            drawn["screen"] = box["screen"][:PROMPT_ROWS]  # The page shows the tally beside the box.
            return ["show", drawn, ms]
        case Log(played):
            summary = game_view.recount(played, played.rule)
            return ["log", _play_cells(played), played.choice, played.won(), summary]
        case RandomFork(branches):
            return ["draw", [_steps(branch) for branch in branches]]
        case ButtonFork(branches):
            return ["ask", {str(button): _steps(branch) for button, branch in branches.items()}]


def _play_cells(played: record.Round) -> str:
    cells = dict(zip(record.COLUMNS.split(","), record.encode(played).split(","), strict=True))
    return ",".join(cells[column] for column in PLAY_COLUMNS)


def _packed(content: JsonValue) -> list[JsonValue]:
    """A list that has each different value once, since the branches of a round repeat each other a lot.

    A list or an object there holds, in place of its members, their positions in that list. The last value is
    the whole content. `unpack` in shared.js reverses this.
    """
    packed: list[JsonValue] = []
    positions: dict[str, int] = {}  # by each value's JSON

    def position_of(value: JsonValue) -> int:
        if isinstance(value, Mapping):
            value = {key: position_of(member) for key, member in value.items()}
        elif isinstance(value, list):
            value = [position_of(member) for member in value]
        as_json = json.dumps(value)
        if as_json not in positions:
            positions[as_json] = len(packed)
            packed.append(value)
        return positions[as_json]

    position_of(content)
    return packed
