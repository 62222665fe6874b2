"""Which logged rounds took their cars from a sealed envelope, and the list to tick off against its sheet.

The list is what the box played, and not the envelope's own cars, so comparing it with the printed sheet is a
real check.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from montybox.archive.envelopes import SealedRound
from montybox.played.rounds import Rounds


@dataclass(frozen=True)
class PlayedEnvelope:
    id: str
    rounds: int
    cars: list[int | None]  # up to the last round that is known, with None for any that is not


def played_envelopes(rounds: Rounds, sealed: Iterable[SealedRound]) -> list[PlayedEnvelope]:
    """The envelopes that have a round among these, in the order of play."""
    sealed_at = {(each.log, each.seq): each for each in sealed}
    cars: defaultdict[tuple[str, int], dict[int, int]] = defaultdict(dict)  # by envelope, then by number
    seqs = rounds.numbers["seq"]
    may_be_sealed = np.isin(seqs, [each.seq for each in sealed_at.values()])
    for index in np.flatnonzero(may_be_sealed).tolist():
        found = sealed_at.get((rounds.log_ids.at(index).log, int(seqs[index])))
        if found:
            cars[found.envelope, found.rounds][found.number] = rounds.play_column.at(index).car
    envelopes = []
    for (envelope_id, size), known in cars.items():
        in_order = [known.get(number) for number in range(1, max(known) + 1)]
        envelopes.append(PlayedEnvelope(id=envelope_id, rounds=size, cars=in_order))
    return envelopes
