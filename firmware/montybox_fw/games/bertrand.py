"""Bertrand's box: the doors hide car and car, car and goat, and goat and goat.

The picked door shows one of its prizes. To stick is to bet that the other is the same.
"""

from ..words import say, shown
from . import phases, rules
from .game import BoxGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..engine.course import Course
    from ..formats.record import Round

TITLE = shown("Bertrand's box")
PROMPTS = {
    phases.READY: shown("Pick a door\nEach hides two"),
    phases.HOST: shown("Door {held} shows\none prize..."),
    phases.REVEAL: shown("The other is..."),
    phases.WON: shown("Right!\nYou win"),
    phases.LOST: shown("Wrong!\nYou lose"),
}
OFFERS = {
    rules.CAR: shown("A car and what?\nStick=Same\nSwitch=Different"),
    rules.GOAT: shown("A goat and what?\nStick=Same\nSwitch=Different"),
}
NAMED_OFFER = shown("{prize} + ?\nStick=Same\nSwitch=Different")


def prizes_behind(door: int, two_cars: int, mixed: int, coin: int) -> tuple[str, str]:
    """In the order shown, which for the door with one of each is the toss of a coin."""
    if door == mixed:
        return (rules.CAR, rules.GOAT) if coin else (rules.GOAT, rules.CAR)
    return (rules.CAR, rules.CAR) if door == two_cars else (rules.GOAT, rules.GOAT)


class BertrandsBox(BoxGame):
    name = "bertrand"
    modes = (name,)
    choice_names = {rules.STICK: shown("Same"), rules.SWITCH: shown("Different")}

    def title(self, mode_or_rule: str) -> str:
        return say(TITLE)

    def play(self, course: "Course", played: "Round", button: int) -> "Iterator[None]":
        coin = course.draw(2)
        played.mixed = rules.other_doors(played.car)[course.draw(2)]
        course.held = played.pick = button
        played.first, second = prizes_behind(played.pick, played.car, played.mixed, coin)
        course.enter(phases.HOST)
        course.shown = played.first
        yield from course.move([course.held], [course.shown])
        yield from course.wait(phases.LOOK_MS)
        yield from course.move([course.held], [rules.CLOSED])
        yield from course.offer(played)
        if played.has_choice():
            yield from course.reveal(played, second)
            yield from course.wait(phases.RESULT_MS)

    def prompt(self, course: "Course") -> str:
        if course.phase == phases.OFFER and any(course.prize_names.values()):
            return say(NAMED_OFFER, prize=course.prize_name(course.shown))
        text = OFFERS[course.shown] if course.phase == phases.OFFER else PROMPTS.get(course.phase, "")
        return say(text, held=course.held)

    def first_sight(self, played: "Round") -> object:
        return played.first

    def won(self, played: "Round") -> bool:
        return (played.pick != played.mixed) == (played.choice == rules.STICK)
