"""Simulators for a mix of hosts, and for a host who is known only by his declaration."""

import numpy as np

from montybox.puzzles.batches import ListedBatch
from montybox.puzzles.draws import BATCH_ROUNDS, CHUNK_ROUNDS, Lotteries, draw_below
from montybox.puzzles.monty import LIKELIEST
from montybox.puzzles.monty.any_doors import AnyDoors
from montybox.puzzles.monty.cast import offer_chance
from montybox.puzzles.monty.game import Game
from montybox.puzzles.monty.paths import Listing


class AnyHost:
    """Each round draws its host, its cars, its pick, the host's move, his offer and the switcher's door.

    A host's function is called beforehand, once for each situation. So only arrays are needed from then on,
    which is quick, and which lets any function be played on other machines.
    """

    chunk_rounds = CHUNK_ROUNDS

    def __init__(self, listing: Listing) -> None:
        game = listing.game
        self._hosts, self._layouts, self._picks = len(game.cast), len(listing.layouts), len(listing.picks)
        self._draw_host = Lotteries([[role.chance for role in game.cast]])
        self._draw_layout = Lotteries([list(listing.layouts.values())])
        self._draw_move = Lotteries([[move.chance for move in moves] for moves in listing.moves])
        self._offer_chances = np.array(
            [[float(offer_chance(host, right)) for right in (False, True)] for host, _ in game.cast]
        ).ravel()
        self._listed = len(game.listed_doors) or 1

        # For each move, what lies behind the picked door, the opened ones, and each that a switcher may take.
        layouts = [cars for _ in game.cast for cars in listing.layouts for _ in listing.picks]
        played = [
            (cars, move.view) for cars, moves in zip(layouts, listing.moves, strict=True) for move in moves
        ]
        self._picked_car = np.array([view.pick in cars for cars, view in played])
        self._only_goats = np.array([set(cars).isdisjoint(view.opened) for cars, view in played])
        self._choices = 1 if game.switch_to == LIKELIEST else game.alternatives
        doors = {
            view: [listing.likeliest.get(view, 0)]
            if game.switch_to == LIKELIEST
            else listing.others(view)[: self._choices]
            for view in {view for _, view in played}
        }
        self._car_behind = np.array([door in cars for cars, view in played for door in doors[view]])
        rank: dict[tuple[int, ...], int] = {(door,): place for place, door in enumerate(game.listed_doors)}
        self._opened_rank = np.array([rank.get(view.opened, 0) for _, view in played])

    def play(self, random: np.random.Generator) -> ListedBatch:
        """Counts rounds, stick wins and switch wins, by host and then by listed door."""
        host = self._draw_host.draw(random) if self._hosts > 1 else np.zeros(BATCH_ROUNDS, np.int64)
        situation = (host * self._layouts + self._draw_layout.draw(random)) * self._picks
        if self._picks > 1:
            situation += draw_below(random, self._picks)
        move = self._draw_move.draw(random, situation)
        right, offered = self._picked_car.take(move), self._only_goats.take(move)
        if self._offer_chances.min() < 1:
            offered &= random.random(BATCH_ROUNDS) < self._offer_chances.take(2 * host + right)
        taken = move * self._choices + draw_below(random, self._choices) if self._choices > 1 else move
        events = [offered, offered & right, offered & self._car_behind.take(taken)]
        if self._listed > 1:
            return ListedBatch(
                events, host * self._listed + self._opened_rank.take(move), self._hosts * self._listed
            )
        return ListedBatch(events, host if self._hosts > 1 else None, self._hosts)


class LargeMix:
    """A mix with too many doors to list.

    Every host plays a batch, and each round draws whose play it takes.
    """

    def __init__(self, game: Game) -> None:
        self._hosts = [AnyDoors(alone) for alone, _ in game.by_host()]
        self._draw_host = Lotteries([[role.chance for role in game.cast]])
        self._listed = len(game.listed_doors) or 1
        self.chunk_rounds = max(
            BATCH_ROUNDS, min(host.chunk_rounds for host in self._hosts) // len(self._hosts)
        )

    def play(self, random: np.random.Generator) -> ListedBatch:
        """Counts as AnyHost does."""
        host = self._draw_host.draw(random)
        batches = [each.play(random) for each in self._hosts]
        places = host * BATCH_ROUNDS + np.arange(BATCH_ROUNDS)
        events = [
            np.concatenate(event).take(places)
            for event in zip(*(batch.events for batch in batches), strict=True)
        ]
        opened = [batch.group for batch in batches if batch.group is not None]
        group = host * self._listed + (np.concatenate(opened).take(places) if opened else 0)
        return ListedBatch(events, group, len(self._hosts) * self._listed)
