"""Which rounds are judged together. Those with different rules or sources are never added up."""

import numpy as np

from montybox.archive.sources import IMPORTED
from montybox.played.coded import Ints, Numbering
from montybox.played.rounds import Rounds
from montybox_fw.games.mystery import is_mystery


def group_codes(rounds: Rounds) -> Ints:
    """A number for each round, which it shares with the others of its group."""
    _, codes = rounds.coded(lambda play: (play.rule, play.source))
    is_typed_mystery = rounds.where(lambda play: play.source == IMPORTED and is_mystery(play.rule))
    if is_typed_mystery.any():
        # In tables, every class and every import has its own mystery 1.
        _, labels = rounds.coded(lambda play: play.label)
        _, imports = rounds.log_ids.coded(lambda ids: ids.lesson)
        labels, imports = np.where(is_typed_mystery, labels, 0), np.where(is_typed_mystery, imports, 0)
        numbering: Numbering[tuple[int, int, int]] = Numbering()
        codes = numbering.encode(zip(codes.tolist(), labels.tolist(), imports.tolist(), strict=True))
    # A box keeps its mystery from one class to the next, which knows it by another number. Every code is
    # below the number of rounds, so this sum differs wherever the code or that number does.
    return rounds.numbers["mystery"] * len(rounds) + codes
