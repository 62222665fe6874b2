"""The game of the puzzle's form, played by hand."""

import random
from collections import Counter
from typing import Any

from montybox.errors import InputError
from montybox.languages.messages import gettext, lazy_gettext, listed, ngettext
from montybox.puzzles.monty.arguments import make_game
from montybox.puzzles.monty.host_mix import offer_chance
from montybox.puzzles.monty.phrases import game_name
from montybox.puzzles.scene import Piece, Scene
from montybox_fw.games.rules import CAR, GOAT, NO_DOOR, STICK, SWITCH

MOST_DOORS = 100
MOST_CARS_NAMED = 5
AGAIN = "again"
# The other arguments say how the simulated player chooses, and how often he plays.
RULES = ("doors", "cars", "open", "host", "bias", "priors", "offer_if_right", "offer_if_wrong")


class DoorsByHand:
    def __init__(self, **arguments: Any) -> None:
        if arguments.get("sweep"):
            raise InputError(lazy_gettext("This is many games. To play one by hand, vary nothing."))
        if arguments.get("progressive") or arguments.get("plan"):
            raise InputError(lazy_gettext("A game of one door at a time cannot be played by hand."))
        self.rules = make_game(**{name: arguments[name] for name in RULES if name in arguments})
        if self.rules.doors > MOST_DOORS:
            raise InputError(lazy_gettext("At most {most} doors can be played by hand.", most=MOST_DOORS))
        self._doors = range(1, self.rules.doors + 1)
        self._played = Counter[str]()  # This and the next are by choice.
        self._won = Counter[str]()
        self._new_round()

    def press(self, key: str) -> None:
        """A key that means nothing at this point is ignored."""
        doors = {str(door): door for door in self._other_closed_doors}
        if self._is_over:
            if key == AGAIN:
                self._new_round()
        elif not self._pick:
            if key in doors:
                self._pick_first(doors[key])
        elif key == STICK:
            self._choose(self._pick)
        elif key in doors:
            self._choose(doors[key])

    def _new_round(self) -> None:
        game = self.rules
        hosts, chances = zip(*game.mix, strict=True)
        (self._host,) = random.choices(hosts, list(map(float, chances)))
        if game.priors:
            self._cars = random.choices(self._doors, list(map(float, game.priors)))
        else:
            self._cars = sorted(random.sample(self._doors, game.cars))
        self._closed = list(self._doors)
        self._pick = self._final = NO_DOOR
        self._makes_no_offer = False
        if self._host.goes_first:
            self._open_doors()

    def _pick_first(self, pick: int) -> None:
        self._pick = pick
        self._makes_no_offer = random.random() >= offer_chance(self._host, pick in self._cars)
        if not (self._makes_no_offer or self._host.goes_first):
            self._open_doors()

    def _open_doors(self) -> None:
        for _ in range(self.rules.open):
            weights = self._host.weights(self._cars, self._pick, self._closed)
            (opened,) = random.choices(list(weights), list(weights.values()))
            self._closed.remove(opened)

    def _choose(self, final: int) -> None:
        self._final = final
        choice = STICK if final == self._pick else SWITCH
        self._played[choice] += 1
        if final in self._cars:
            self._won[choice] += 1

    @property
    def _other_closed_doors(self) -> list[int]:
        return [door for door in self._closed if door != self._pick]

    @property
    def _has_shown_a_car(self) -> bool:
        return any(car not in self._closed for car in self._cars)

    @property
    def _is_over(self) -> bool:
        return bool(self._final) or self._makes_no_offer or self._has_shown_a_car

    def scene(self) -> Scene:
        tally = gettext(
            "Sticking has won {stick} of {sticks}. Switching has won {switch} of {switches}.",
            stick=self._won[STICK],
            sticks=self._played[STICK],
            switch=self._won[SWITCH],
            switches=self._played[SWITCH],
        )
        return Scene(
            title=game_name(self.rules),
            prompt=self._ending() if self._is_over else self._prompt(),
            pieces=[self._piece(door) for door in self._doors],
            moves=self._moves(),
            tally=tally,
        )

    def _prompt(self) -> str:
        opened = len(self._doors) - len(self._closed)
        sentences = []
        if opened:
            sentences.append(
                ngettext("The host has opened {count} door.", "The host has opened {count} doors.", opened)
            )
        if self._pick:
            sentences.append(
                gettext("Stick with door {pick}, or switch to another closed one.", pick=self._pick)
            )
        else:
            sentences.append(gettext("Pick a closed door."))
        return " ".join(sentences)

    def _ending(self) -> str:
        if self._makes_no_offer:
            outcome = gettext("The host made no offer, so this round does not count.")
        elif self._has_shown_a_car:
            outcome = gettext("The host found a car, so this round does not count.")
        else:
            outcome = gettext("You win!") if self._final in self._cars else gettext("A goat!")
        cars = ngettext(
            "The car was behind door {doors}.",
            "The cars were behind doors {doors}.",
            len(self._cars),
            doors=listed(self._cars, MOST_CARS_NAMED),
        )
        return f"{outcome} {cars}"

    def _moves(self) -> list[Piece]:
        if self._is_over:
            return [Piece(gettext("Play again"), AGAIN)]
        if not self._pick:
            return []
        moves = [Piece(gettext("Stick with {pick}", pick=self._pick), STICK, look=STICK)]
        other, *more = self._other_closed_doors
        if not more:
            moves.append(Piece(gettext("Switch to {other}", other=other), str(other), look=SWITCH))
        return moves

    def _piece(self, door: int) -> Piece:
        picked = " picked" if door == (self._final or self._pick) else ""
        if door in self._closed and not self._is_over:
            # To stick takes a button of its own, so that a second click on the same door does nothing.
            key = "" if picked else str(door)
            return Piece(str(door), key, f"door{picked}", name=gettext("Door {door}", door=door))
        if door in self._cars:
            return Piece(
                "", look=CAR + picked, name=gettext("Door {door} shows a car", door=door), picture=CAR
            )
        look = GOAT + picked if door in self._closed else f"{GOAT} faded"
        return Piece("", look=look, name=gettext("Door {door} shows a goat", door=door), picture=GOAT)
