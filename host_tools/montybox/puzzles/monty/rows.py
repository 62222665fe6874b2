"""The rounds that a simulation counted, one to a row. docs/sweeps.md lists the columns.

A simulation keeps only totals. So its seed is played again, by the same simulator, and gives the same rounds.
"""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from montybox.errors import InputError
from montybox.puzzles.batches import Batch, Flags, PackedBatch
from montybox.puzzles.bits import in_each_round
from montybox.puzzles.monty import OF_A_VARIANT, OF_OTHER_DOORS, SIMULATED_GAME, always_offers
from montybox.puzzles.monty.events import MIXED_SWITCHED, MIXED_WON, OFFERED, STICK_WON, SWITCH_WON
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.monty.phrases import plan_key
from montybox.puzzles.monty.question import Question
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.solved import DoorByDoor, Solved, solved
from montybox.puzzles.results import Columns
from montybox.puzzles.runner import chunk_random
from montybox_fw.games import hosts
from montybox_fw.games.rules import NO_DOOR

MOST_ROWS_IN_MEMORY = 5_000_000
ROWS_AT_A_TIME = 2**15
RESULT_CELLS = (None, 0, 1)  # for a void round, a loss and a win


class Cells(NamedTuple):
    """A part of a column. Its cells are `values[codes[i]]`, or with no `values`, the codes themselves."""

    codes: NDArray[Any]
    values: tuple[object, ...] = ()


def round_columns(result: MontyResult) -> Columns:
    if result.all_rounds > MOST_ROWS_IN_MEMORY:
        raise InputError(
            f"rows gives at most {MOST_ROWS_IN_MEMORY:,} rounds, not {result.all_rounds:,}.",
            "For more, save them with `montybox simulate --rows FILE`.",
        )
    columns: Columns = {}
    lookups: dict[str, NDArray[Any]] = {}  # Each is made once, since there may be a million doors.
    for part in rows_in_parts(result):
        if not columns:
            lookups = {name: np.array(values, object) for name, (_, values) in part.items() if values}
        for name, (codes, values) in part.items():
            cells = lookups[name][codes] if values else codes
            columns.setdefault(name, []).extend(cells.tolist())
    return columns


def rows_in_parts(result: MontyResult) -> Iterator[dict[str, Cells]]:
    done, wanted = 0, result.all_rounds
    for size, columns in _batches(solved(Question(result.game, result.trials, None), result.seed)):
        for start in range(0, size, ROWS_AT_A_TIME):
            rows = min(ROWS_AT_A_TIME, size - start, wanted - done)
            places = np.arange(done, done + rows)
            part = {"round": Cells(places + 1)}
            if result.repeats:
                part["run"] = Cells(places // result.trials + 1)
            yield part | {
                name: Cells(codes[start : start + rows], values) for name, (codes, values) in columns.items()
            }
            done += rows
            if done == wanted:
                return


def _batches(job: Solved) -> Iterator[tuple[int, dict[str, Cells]]]:
    """As the runner plays them, without end: how many of each batch's rounds count, and their columns."""
    simulator, game = job.simulator, job.question.game
    spare = np.random.default_rng(job.seed)  # No chunk has this stream.
    names = tuple(host.name for host, _ in game.mix)
    # The hosts who have opened a door even in a round that comes to no choice.
    opening_anyway = [
        place for place, (host, _) in enumerate(game.mix) if host.goes_first or always_offers(host)
    ]
    door_cells = (None, *range(1, game.doors + 1))
    for chunk in count():
        random, left = chunk_random(job.seed, chunk), simulator.chunk_rounds
        while left > 0:
            same_random = deepcopy(random)
            host, events = _each_round(simulator.play(random), job)
            doors = simulator.doors(same_random, events[OFFERED], spare)
            if "opened" in doors:
                is_open = events[OFFERED].copy()
                for place in opening_anyway:
                    is_open |= host == place
                doors["opened"] = np.where(is_open, doors["opened"], NO_DOOR)
            columns = {"host": Cells(host, names)}
            for name in ("car", "pick", "opened"):
                if name in doors:
                    columns[name] = Cells(doors[name], door_cells)
            columns |= _results(job, events)
            columns[SIMULATED_GAME] = Cells(np.zeros_like(host), (_kind_of(game),))
            yield min(host.size, left), columns
            left -= host.size


def _each_round(batch: Batch, job: Solved) -> tuple[NDArray[Any], list[Flags]]:
    """Each round's host, by his place in the mix, and whether each event happened in it."""
    per_door = job.simulator.events
    only_host = np.zeros(batch.size, np.uint8)
    if isinstance(batch, PackedBatch):
        # A packed batch repeats its events for each scored door.
        at_any_door = (np.bitwise_or.reduce(batch.events[event::per_door]) for event in range(per_door))
        return only_host, [in_each_round(event, batch.rounds) for event in at_any_door]
    if batch.group is None:
        return only_host, list(batch.events)
    return batch.group // job.question.game.door_groups, list(batch.events)


def _results(job: Solved, events: list[Flags]) -> dict[str, Cells]:
    def cells(played: int, happened: int) -> Cells:
        return Cells(events[played].view(np.uint8) + events[happened], RESULT_CELLS)

    if isinstance(job, DoorByDoor):
        return {
            f"{plan_key(','.join(plan))}_won": cells(strategy.played, strategy.wins)
            for plan, strategy in job.by_plan.items()
        }
    results = {"stick_won": cells(OFFERED, STICK_WON), "switch_won": cells(OFFERED, SWITCH_WON)}
    if job.question.game.switch_chance is not None:
        results |= {"mixed_switched": cells(OFFERED, MIXED_SWITCHED), "mixed_won": cells(OFFERED, MIXED_WON)}
    return results


def _kind_of(game: GameVariant) -> str:
    """This tells `report` which rule to judge the rounds by."""
    if not game.has_three_doors or game.plans:
        return OF_OTHER_DOORS
    is_played_by_the_box = not (game.has_several_hosts or game.priors) and game.only_host in hosts.HOSTS
    return game.host if is_played_by_the_box else OF_A_VARIANT
