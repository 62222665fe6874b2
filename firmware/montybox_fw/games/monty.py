"""Monty Hall: pick a door, see the host open another, then stick or switch."""

from ..words import say, shown
from . import hosts, mystery, phases, rules
from .game import BoxGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from ..engine.course import Course
    from ..formats.record import Round

PROMPTS = {
    phases.READY: shown("Pick a door\n1, 2 or 3"),
    phases.EARLY: shown("The host goes\nfirst..."),
    phases.PICK: shown("Door {opened} is a goat\nPick another"),
    phases.HOST: shown("You picked {held}\nHost's turn..."),
    phases.OFFER: shown("Stick with {held} or\nswitch to {other}?"),
    phases.REVEAL: shown("Door {held} hides..."),
    phases.WON: shown("The car!\nYou win"),
    phases.LOST: shown("A goat!\nYou lose"),
    phases.VOID: shown("No offer!\nNo choice here"),
}
HOST_GOES_FIRST = shown("Press any door\nto start")
HOST_FOUND_THE_CAR = shown("Host found car!\nNo choice here")
# For a prize that has been given a name: which prize, and words with no "a" or "the" that might not suit it.
NAMED_PROMPTS = {
    PROMPTS[phases.PICK]: (rules.GOAT, shown("{opened}: {prize}\nPick another")),
    PROMPTS[phases.WON]: (rules.CAR, shown("{prize}!\nYou win")),
    PROMPTS[phases.LOST]: (rules.GOAT, shown("{prize}!\nYou lose")),
    HOST_FOUND_THE_CAR: (rules.CAR, shown("{opened}: {prize}!\nNo choice here")),
}
MYSTERY_TITLE = shown("Mystery host")  # Never its id, which can be decoded.


def host_playing(rule: str) -> hosts.Host:
    return hosts.named(mystery.host_behind(rule) if mystery.is_mystery(rule) else rule)


class MontyHall(BoxGame):
    name = "monty"
    modes = hosts.NAMES + (mystery.MYSTERY,)
    has_hosts = True
    uses_envelope = True

    def title(self, mode_or_rule: str) -> str:
        if mode_or_rule in hosts.NAMES:
            return say(hosts.named(mode_or_rule).title)
        if mode_or_rule == mystery.MYSTERY or mystery.is_mystery(mode_or_rule):
            return say(MYSTERY_TITLE)
        return mode_or_rule  # Of a host who is not known here, there is only his name.

    def play(self, course: "Course", played: "Round", button: int) -> "Iterator[None]":
        host = host_playing(played.rule)
        if not host.goes_first:
            course.held = played.pick = button
        course.enter(phases.HOST if played.pick else phases.EARLY)
        yield from course.wait(phases.SUSPENSE_MS // 2)  # The lamp is lit before anything is worked out.
        played.car = course.unseal() or played.car
        prizes = rules.prizes_with(played.car)
        die = hosts.Die(host)
        played.opened = die.opens(played.car, played.pick, course.draw(die.sides))
        yield from course.wait_until(phases.SUSPENSE_MS)

        offered = rules.offers_choice(played.car, played.opened)
        if not offered:
            course.end(played, rules.VOID)
        if played.opened:
            course.opened, course.shown = played.opened, prizes[played.opened - 1]
            yield from course.move([course.opened], [course.shown])
        if offered:
            yield from self._choose(course, played)
            if not played.has_choice():
                return
            yield from course.reveal(played, prizes[course.held - 1])
        else:
            course.enter(phases.VOID)
            yield from course.wait(phases.LOOK_MS)
        yield from course.move(rules.DOORS, prizes)
        yield from course.wait(phases.RESULT_MS)

    def _choose(self, course: "Course", played: "Round") -> "Generator[None, None, None]":
        if not played.pick:
            course.held = played.pick = yield from course.ask(phases.PICK, rules.other_doors(played.opened))
        if played.pick:
            yield from course.offer(played, rules.final_door(played.pick, played.opened, rules.SWITCH))
        else:
            course.end(played, rules.LEFT)

    def prompt(self, course: "Course") -> str:
        if course.phase == phases.READY and host_playing(course.rule).goes_first:
            return say(HOST_GOES_FIRST)
        found_the_car = course.phase == phases.VOID and course.opened
        text = HOST_FOUND_THE_CAR if found_the_car else PROMPTS.get(course.phase, "")
        prize, with_a_name = NAMED_PROMPTS.get(text, ("", ""))
        if course.prize_names.get(prize):
            return say(with_a_name, prize=course.prize_names[prize], opened=course.opened)
        other = rules.final_door(course.held, course.opened, rules.SWITCH)
        return say(text, held=course.held, opened=course.opened, other=other)

    def first_sight(self, played: "Round") -> object:
        return played.opened

    def won(self, played: "Round") -> bool:
        return rules.final_door(played.pick, played.opened, played.choice) == played.car
