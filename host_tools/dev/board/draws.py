"""Have the board draw cars as its game does, and test them. Draws are a text of doors, such as "3121"."""

from collections import Counter
from collections.abc import Iterator

from montybox.actions.user_interface import UserInterface
from montybox.device.pico import Pico
from montybox.reports.statistics.binomial import least_of, two_sided
from montybox_fw.games.rules import DOORS

FALSE_ALARM = 1 / 10_000  # the most often that each of the two p values fails a fair board
FARTHEST_APART = 8
# Among 30,000 fair draws, luck repeats a stretch of this many less than once in ten billion times.
STRETCH = 40
_BATCH = 200  # Each answer must come within the time-out.
_SET_UP = """
from montybox_fw.board import Board
from montybox_fw.engine.course import Course
course = Course("classic", Board().random_byte, None)
"""


def draw(pico: Pico, count: int, ui: UserInterface) -> str:
    pico.run(_SET_UP)
    sizes = [min(_BATCH, count - done) for done in range(0, count, _BATCH)]
    batch = "''.join([str(course.draw(3) + 1) for _ in range({})])"
    return "".join(pico.ask(batch.format(size)) for size in ui.track("Drawing", sizes))


def door_counts(draws: str) -> list[int]:
    return [draws.count(str(door)) for door in DOORS]


def bias_p(draws: str) -> float:
    return least_of([two_sided(count, len(draws), 1 / 3) for count in door_counts(draws)])


def dependence_p(draws: str) -> float:
    """Does a draw tell anything of a later one?

    Whatever came before it, a fair draw makes each remainder of their sum by 3 equally likely, and the same
    goes for their difference. So these counts are exactly binomial. Any link between the two draws shifts one
    of them, and so does a gross bias.
    """
    doors = [int(door) for door in draws]
    p_values = []
    for apart in range(1, FARTHEST_APART + 1):
        pairs = list(zip(doors, doors[apart:], strict=False))
        for sign in (1, -1):
            remainders = Counter((later + sign * earlier) % 3 for earlier, later in pairs)
            p_values += [two_sided(remainders[each], len(pairs), 1 / 3) for each in range(3)]
    return least_of(p_values)


def repeats_itself(draws: str) -> bool:
    """A generator that goes round in a circle may be even in every other way."""
    return max(Counter(_stretches(draws)).values()) > 1


def share_a_stretch(draws: str, others: str) -> bool:
    return not set(_stretches(draws)).isdisjoint(_stretches(others))


def _stretches(draws: str) -> Iterator[str]:
    return (draws[start : start + STRETCH] for start in range(len(draws) - STRETCH + 1))
