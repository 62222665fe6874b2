"""Where a screen's words stand on the display, each as large as there is room for.

The display has eight rows. Large type takes two of them, and is twice as wide too if the words are short.
"""

from .. import words
from ..games import phases
from .screens import COLUMNS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .screens import Screen, Tally

    # Text in a row: its first column of pixels, its letters, how many times as wide they are, and their part.
    Piece = tuple[int, str, int, int]
    Row = tuple[Piece, ...]

WIDTH = 128
LETTER = 8
WHOLE, UPPER_HALF, LOWER_HALF = range(3)
TALLY_ROWS = 4
# Wandering words move this often. The prompt and the tally change places more seldom, so as not to distract.
DRIFT_S = 4
_DRIFTS_TO_A_SWAP = 8


def plain(lines: list[str]) -> "list[Row]":
    return [((0, line, 1, WHOLE),) for line in lines]


def of_the_game(screen: "Screen", phase: str, drift: int) -> "list[Row]":
    """`drift` is 0 while the box is in use, and then counts up."""
    if drift:
        return _wandering(screen, drift)
    return _ready(screen) if phase == phases.READY else _in_play(screen)


def for_the_feed(screen: "Screen") -> "list[str | int]":
    """All of it in eight small rows. A number stands for a bar of that percentage."""
    rows: list[str | int] = [screen.title, "", "", screen.news]
    rows[1 : 1 + len(screen.lines)] = list(screen.lines)
    for each in screen.tallies:
        gap = COLUMNS - len(each.name) - len(each.counts)
        if gap < 1:
            rows += [each.name, each.counts + " " * (COLUMNS - len(each.counts + each.rate)) + each.rate]
        else:
            rows += [each.name + " " * gap + each.counts, "" if each.percent is None else each.percent]
    return rows


def _in_play(screen: "Screen") -> "list[Row]":
    """The words come first. The tally stays if they leave room for it."""
    large = _large(screen.lines)
    news = _small(screen.news) if screen.news else []
    if len(large + news) <= ROWS - TALLY_ROWS:
        return _filled(large + news, ROWS - TALLY_ROWS) + _tally(screen.tallies)
    return _small(screen.title) + _filled(large, ROWS - 2) + (news or [()])


def _ready(screen: "Screen") -> "list[Row]":
    lines = screen.lines + ([screen.news] if screen.news else [])
    return _small(screen.title) + _prompt(lines) + _tally(screen.tallies)


def _wandering(screen: "Screen", drift: int) -> "list[Row]":
    """Everything moves, so that nothing burns in."""
    sideways = drift * 3 % (2 * LETTER) - LETTER
    prompt = _prompt(screen.lines, sideways)
    heading = words.say(words.WINS_SO_FAR)
    dashes = "-" * ((COLUMNS - 1 - len(heading)) // 2)  # They part the tally from the prompt.
    tally = _small(screen.news or dashes + heading + dashes, sideways)
    tally += _tally(screen.tallies, drift * 3 % LETTER)
    return tally + prompt if drift // _DRIFTS_TO_A_SWAP % 2 else prompt + tally


def _prompt(lines: list[str], sideways: int = 0) -> "list[Row]":
    """The three rows beside a heading and the tally. The first line is large if the others leave it room."""
    count = ROWS - TALLY_ROWS - 1
    large = 1 if len(lines) < count else 0
    rows = _large(lines[:large], sideways)
    for line in lines[large:count]:
        rows += _small(line, sideways)
    return _filled(rows, count)


def _tally(tallies: "list[Tally]", most_indent: int = 0) -> "list[Row]":
    """Each has its name over its counts, and its percentage beside both. The two are always of one size."""
    spare = WIDTH - LETTER * max([max(len(each.name), len(each.counts)) for each in tallies])
    of_a_rate = LETTER * max([len(each.rate) for each in tallies])
    width = 2 if 2 * of_a_rate < spare else 1
    indent = max(0, min(most_indent, (spare - width * of_a_rate - LETTER) // 2))
    rows: list[Row] = []
    for each in tallies:
        name, counts = (indent, each.name, 1, WHOLE), (indent, each.counts, 1, WHOLE)
        start = WIDTH - indent - width * LETTER * len(each.rate)
        if of_a_rate < spare:
            rows += [
                (name, (start, each.rate, width, UPPER_HALF)),
                (counts, (start, each.rate, width, LOWER_HALF)),
            ]
        else:
            rows += [(name,), (counts, (start, each.rate, 1, WHOLE))]
    return rows


def _large(lines: list[str], sideways: int = 0) -> "list[Row]":
    """Lines are wide up to the first that is too long, so that no word of a sentence outgrows the rest."""
    rows: list[Row] = []
    width = 2
    for line in lines:
        if width * LETTER * len(line) > WIDTH:
            width = 1
        start = _centred(width * LETTER * len(line), sideways)
        rows += [((start, line, width, UPPER_HALF),), ((start, line, width, LOWER_HALF),)]
    return rows


def _small(line: str, sideways: int = 0) -> "list[Row]":
    return [((_centred(LETTER * len(line), sideways), line, 1, WHOLE),)]


def _centred(pixels: int, sideways: int) -> int:
    spare = WIDTH - pixels
    return max(0, min(spare, spare // 2 + sideways))


def _filled(rows: "list[Row]", count: int) -> "list[Row]":
    above = (count - len(rows)) // 2
    return [()] * above + rows + [()] * (count - len(rows) - above)
