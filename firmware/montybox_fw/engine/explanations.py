"""Why one choice is better, shown with the box's own doors: three cases, each as likely as the others.

An explanation draws nothing and logs nothing. It is loaded only when someone may ask for it.
"""

from ..formats.record import Round
from ..games import bertrand, hosts, rules
from ..words import later, shown
from .screens import MOST_LINES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator

    from .course import Course

    Line = Callable[[], str]

READ_MS = 2000  # for each new line
PICK = 1

WHY, CASE = shown("Why?"), shown("Case {case} of 3")
YOU_PICK, NOT_COUNTED = shown("You pick door 1"), shown("Does not count")
SAY_YOU_PICK = shown("You pick door 1.\nThe car can be\nin 3 places")
SAY_YOU_PICK_NAMED = shown("You pick door 1.\n{prize}:\nin 1 of 3 places")
CAR_BEHIND, HOST_OPENS, NO_OFFER = shown("Car behind {door}"), shown("Host opens {door}"), shown("No offer")
THREE_PAIRS = shown("Your door hides\none of 3 pairs\nof prizes")
WINS, IN_ALL, WINS_IN_ALL = (
    shown("{choice} wins"),
    shown("So which wins?"),
    shown("{choice} {wins} of {cases}"),
)


def has_explanation(mode: str) -> bool:
    """A mystery has none, since it would give the host away. Nor has a game that a maker added."""
    return mode in bertrand.BertrandsBox.modes or (
        mode in hosts.NAMES and _has_three_cases(hosts.named(mode))
    )


def explain(course: "Course") -> "Iterator[None]":
    if course.game.has_hosts:
        named = course.prize_names[rules.CAR]
        opening = later(SAY_YOU_PICK_NAMED if named else SAY_YOU_PICK, prize=named)
        course.held = PICK
    else:
        opening = later(THREE_PAIRS)
    course.caption = (later(WHY), opening)
    yield from course.wait(2 * READ_MS)

    winners = []
    for case in rules.DOORS:
        shown_case = _monty_case(course, case) if course.game.has_hosts else _bertrand_case(course, case)
        winners.append((yield from shown_case))
        yield from course.wait(READ_MS)
        yield from course.close_doors()

    course.held = rules.NO_DOOR
    cases = len(winners) - winners.count(rules.VOID)  # The tally counts no round without a choice either.
    stick, switch = [
        later(WINS_IN_ALL, choice=_name(course, choice), wins=winners.count(choice), cases=cases)
        for choice in (rules.STICK, rules.SWITCH)
    ]
    course.caption = (later(WHY), later(IN_ALL), stick, switch)
    yield from course.wait(3 * READ_MS)


def _has_three_cases(host: hosts.Host) -> bool:
    """Whether the car's place alone settles which choice wins. With the ignorant host, luck has a say too."""
    if host.goes_first:
        return False
    die = hosts.Die(host)
    for car in rules.DOORS:
        if len({rules.offers_choice(car, die.opens(car, PICK, throw)) for throw in range(die.sides)}) > 1:
            return False
    return True


def _monty_case(course: "Course", car: int) -> "Generator[None, None, str]":
    """Gives the choice that wins, or VOID."""
    prizes = rules.prizes_with(car)
    named = course.prize_names[rules.CAR]
    place = later("{door}: {prize}" if named else CAR_BEHIND, door=car, prize=named)
    course.held, title = PICK, later(YOU_PICK)
    _tell(course, title, place)
    yield from course.wait(READ_MS)

    played = Round(course.rule, car)
    played.pick, played.opened = PICK, hosts.Die(hosts.named(course.rule)).opens(car, PICK, 0)
    move = later(HOST_OPENS if played.opened else NO_OFFER, door=played.opened)
    _tell(course, title, place, move)
    if played.opened:
        yield from course.move([played.opened], [prizes[played.opened - 1]])
    yield from course.wait(READ_MS)

    winner = rules.VOID
    if rules.offers_choice(car, played.opened):
        winner, course.held = _winner(played), car
        _tell(course, title, place, move, later(WINS, choice=_name(course, winner)))
    else:
        _tell(course, title, place, move, later(NOT_COUNTED))
    yield from course.move([car], [rules.CAR])
    yield from course.move(rules.DOORS, prizes)
    return winner


def _bertrand_case(course: "Course", door: int) -> "Generator[None, None, str]":
    played = Round(course.rule, car=1, mixed=3)
    course.held = played.pick = door
    first, second = bertrand.prizes_behind(door, played.car, played.mixed, coin=1)
    title = later(CASE, case=door)
    first_line = later("{prize}", prize=lambda: course.prize_name(first))
    _tell(course, title, first_line)
    yield from course.move([door], [first])
    yield from course.wait(READ_MS)
    yield from course.close_doors()

    second_line = later("+ {prize}", prize=lambda: course.prize_name(second))
    winner = _winner(played)
    yield from course.move([door], [second])
    _tell(course, title, first_line, second_line, later(WINS, choice=_name(course, winner)))
    yield from course.wait(READ_MS // 2)
    return winner


def _winner(played: Round) -> str:
    return rules.STICK if played.would_win(rules.STICK) else rules.SWITCH


def _name(course: "Course", choice: str) -> "Line":
    return later(course.game.choice_names[choice])


def _tell(course: "Course", title: "Line", *lines: "Line") -> None:
    """Lines that are still to come are blank, so that the others keep their places."""
    blanks = (lambda: "",) * (MOST_LINES - len(lines))
    course.caption = (title,) + lines + blanks
