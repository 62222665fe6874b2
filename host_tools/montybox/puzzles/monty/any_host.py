"""Simulators for a mix of hosts, and for a host who is known only by his declaration."""

import numpy as np

from montybox.puzzles.batches import Counts, Flags, PlainBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lotteries, draw_below
from montybox.puzzles.monty import LIKELIEST
from montybox.puzzles.monty.any_doors import AnyDoors
from montybox.puzzles.monty.events import USUAL_EVENTS, Doors
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.host_mix import offer_chance
from montybox.puzzles.monty.paths import Listing, PlayerView
from montybox_fw.games.rules import NO_DOOR


class AnyHost:
    """Each round draws its host, its cars, its pick, the host's move, his offer and the switcher's door.

    A host's function is called beforehand, once for each situation. So only arrays are needed from then on,
    which is quick, and which lets any function be played on other machines.
    """

    chunk_rounds = CHUNK_ROUNDS
    events = USUAL_EVENTS

    def __init__(self, listing: Listing) -> None:
        game = listing.game
        self._hosts, self._layouts, self._picks = len(game.mix), len(listing.layouts), len(listing.picks)
        self._draw_host = Lotteries([[each.chance for each in game.mix]])
        self._draw_layout = Lotteries([list(listing.layouts.values())])
        self._draw_move = Lotteries([[move.chance for move in each.moves] for each in listing.situations])
        # Two for each host: after a wrong pick, and after a right one.
        self._offer_chances = np.array(
            [[float(offer_chance(host, right)) for right in (False, True)] for host, _ in game.mix]
        ).ravel()
        self._door_groups = game.door_groups

        # `_draw_move` numbers the moves of all the situations in one row. These arrays are in the same order.
        played = [(situation.cars, move.view) for situation in listing.situations for move in situation.moves]
        self._picked_car = np.array([view.pick in cars for cars, view in played])
        self._only_goats = np.array([set(cars).isdisjoint(view.opened) for cars, view in played])
        self._choices = 1 if game.switch_to == LIKELIEST else game.alternatives
        views = {view for _, view in played}
        choices = {view: self._switchers_doors(listing, view) for view in views}
        # This one has an element for each choice of each move.
        self._car_behind = np.array([door in cars for cars, view in played for door in choices[view]])
        rank: dict[tuple[int, ...], int] = {(door,): index for index, door in enumerate(game.scored_doors)}
        self._opened_rank = np.array([rank.get(view.opened, 0) for _, view in played])
        self._doors: Doors = {"pick": np.array([view.pick for _, view in played])}
        if game.cars == 1:
            self._doors["car"] = np.array([car for (car,), _ in played])
        if game.open == 1:
            self._doors["opened"] = np.array(
                [view.opened[0] if view.opened else NO_DOOR for _, view in played]
            )

    def _switchers_doors(self, listing: Listing, view: PlayerView) -> list[int]:
        """Always `_choices` of them. In a void round it does not matter which."""
        if listing.game.switch_to == LIKELIEST:
            return [listing.likeliest.get(view, NO_DOOR)]
        return listing.others(view)[: self._choices]

    def play(self, random: np.random.Generator) -> PlainBatch:
        """Counts rounds, stick wins and switch wins, by host and then by scored door."""
        host, move = self._host_and_move(random)
        right, offered = self._picked_car.take(move), self._only_goats.take(move)
        if self._offer_chances.min() < 1:
            offered &= random.random(BATCH_ROUNDS) < self._offer_chances.take(2 * host + right)
        taken = move
        if self._choices > 1:
            taken = move * self._choices + draw_below(random, self._choices)
        events = [offered, offered & right, offered & self._car_behind.take(taken)]
        if self._door_groups > 1:
            group = host * self._door_groups + self._opened_rank.take(move)
            return PlainBatch(events, group, self._hosts * self._door_groups)
        return PlainBatch(events, host if self._hosts > 1 else None, self._hosts)

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        _, move = self._host_and_move(random)
        return {name: doors.take(move) for name, doors in self._doors.items()}

    def _host_and_move(self, random: np.random.Generator) -> tuple[Counts, Counts]:
        host = self._draw_host.draw(random) if self._hosts > 1 else np.zeros(BATCH_ROUNDS, np.int64)
        # An index into `listing.situations`.
        situation = (host * self._layouts + self._draw_layout.draw(random)) * self._picks
        if self._picks > 1:
            situation += draw_below(random, self._picks)
        return host, self._draw_move.draw(random, situation)


class LargeMix:
    """A mix with too many doors to list.

    Every host plays a batch, and each round draws whose play it takes.
    """

    events = USUAL_EVENTS

    def __init__(self, game: GameVariant) -> None:
        self._hosts = [AnyDoors(alone) for alone, _ in game.by_host()]
        self._draw_host = Lotteries([[each.chance for each in game.mix]])
        self._door_groups = game.door_groups
        self.chunk_rounds = max(
            BATCH_ROUNDS, min(host.chunk_rounds for host in self._hosts) // len(self._hosts)
        )

    def play(self, random: np.random.Generator) -> PlainBatch:
        """Counts as AnyHost does."""
        host = self._draw_host.draw(random)
        batches = [each.play(random) for each in self._hosts]
        # With the batches laid end to end, this is where each round's own host played it.
        places = host * BATCH_ROUNDS + np.arange(BATCH_ROUNDS)
        events = []
        for of_each_host in zip(*(batch.events for batch in batches), strict=True):
            events.append(np.concatenate(of_each_host).take(places))
        group = host * self._door_groups
        opened_ranks = [batch.group for batch in batches if batch.group is not None]
        if opened_ranks:
            group += np.concatenate(opened_ranks).take(places)
        return PlainBatch(events, group, len(self._hosts) * self._door_groups)

    def doors(self, random: np.random.Generator, offered: Flags, spare: np.random.Generator) -> Doors:
        return {}
