"""The random number challenge in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.puzzles.guess import GuessResult
from montybox.views.puzzles.tables import MOST_ROWS, SCORE_HEADERS, Block, Grid, ends_of, score_cells, verdict
from montybox.views.words import chance, counted


def blocks(result: GuessResult) -> Iterator[Block]:
    challenge = result.challenge
    yield (
        f"Random number challenge: {counted(challenge.attempts, 'attempt')} to hit {challenge.target:,}, "
        f"guessing from {challenge.min:,} to {challenge.max:,}. Seed {result.seed}."
    )
    rows = [
        (f"{attempt:,}", f"{guess:,}", f"{deviation:,}" if deviation else "0 (hit)", f"{average:,.2f}")
        for attempt, guess, deviation, average in result.attempts
    ]
    yield Grid(("Attempt", "Guess", "Deviation", "Running average"), ends_of(rows, result.closest_at - 1))
    if len(rows) > MOST_ROWS:
        yield "--csv FILE saves every attempt."
    yield "\n".join(
        [
            f"Found, at attempt {result.found_at:,}." if result.found_at else "Not found.",
            f"Closest guess: {result.closest:,}",
            f"Least deviation: {result.min_deviation:,}",
            f"Average guess: {result.average:,.2f}",
            f"Chance of a hit in one attempt: {chance(result.hit_probability)}",
            f"Chance of at least one hit in {counted(challenge.attempts, 'attempt')}: "
            + chance(result.find_probability or Fraction(result.find_chance)),
        ]
    )
    if runs := result.runs:
        yield "Repeating the whole challenge, with the run above as the first:"
        yield Grid(
            ("Runs", "Found", *SCORE_HEADERS), [(f"{runs.played:,}", f"{runs.wins:,}", *score_cells(runs))]
        )
        yield verdict([runs])
