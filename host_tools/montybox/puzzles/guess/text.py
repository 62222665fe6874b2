"""The random number challenge in words and tables."""

from collections.abc import Iterator
from fractions import Fraction

from montybox.languages.messages import gettext, ngettext
from montybox.languages.numbers import chance, number, percent
from montybox.puzzles.guess.simulate import FirstHit, GuessResult
from montybox.puzzles.score import RunningScore
from montybox.puzzles.score_text import agreement, score_cells, score_headers
from montybox.views.blocks import MOST_ROWS, Block, Table, Tip, Verdict, ends_of

MOST_ROWS_ON_A_PAGE = 1000


def blocks(result: GuessResult, explain: bool) -> Iterator[Block]:
    yield _introduction(result)
    yield _attempts(result, MOST_ROWS)
    if len(result.attempts) > MOST_ROWS:
        yield Tip("--csv FILE saves every attempt.")
    yield Verdict("\n".join(_summary(result)))
    yield from _details(result, explain)


def page_blocks(result: GuessResult, explain: bool) -> Iterator[Block]:
    outcome, *figures, chance_of_a_hit = _summary(result)
    yield Verdict(chance_of_a_hit, heading=outcome)
    yield _introduction(result)
    yield "\n".join(figures)
    yield from _details(result, explain)
    yield _attempts(result, MOST_ROWS_ON_A_PAGE)


def _introduction(result: GuessResult) -> str:
    challenge = result.challenge
    return ngettext(
        "Random number challenge: {count} attempt to hit {target}, guessing from {min} to {max}. "
        "Seed {seed}.",
        "Random number challenge: {count} attempts to hit {target}, guessing from {min} to {max}. "
        "Seed {seed}.",
        challenge.attempts,
        target=challenge.target,
        min=challenge.min,
        max=challenge.max,
        seed=str(result.seed),
    )


def _details(result: GuessResult, explain: bool) -> Iterator[Block]:
    if result.runs:
        yield from _runs(result.runs, result.first_hits)
    if explain:
        yield _why(result)


def _attempts(result: GuessResult, most_rows: int) -> Table:
    rows = [
        (
            number(each.attempt),
            number(each.guess),
            number(each.deviation) if each.deviation else gettext("0 (hit)"),
            number(each.average, 2),
        )
        for each in result.attempts
    ]
    headers = (gettext("Attempt"), gettext("Guess"), gettext("Deviation"), gettext("Average guess so far"))
    return Table(headers, rows if len(rows) <= most_rows else ends_of(rows, keep=result.closest_at - 1))


def _summary(result: GuessResult) -> list[str]:
    if result.found_at:
        outcome = gettext("Found, at attempt {attempt}.", attempt=result.found_at)
    else:
        outcome = gettext("Not found: every guess missed.")
    return [
        outcome,
        gettext("Closest guess: {guess}", guess=result.closest),
        gettext("Least deviation: {deviation}", deviation=result.min_deviation),
        gettext("Average guess: {average}", average=number(result.average, 2)),
        gettext("Chance of a hit in one attempt: {chance}", chance=chance(result.hit_probability)),
        ngettext(
            "Chance of at least one hit in {count} attempt: {chance}",
            "Chance of at least one hit in {count} attempts: {chance}",
            result.challenge.attempts,
            chance=_any_hit(result),
        ),
    ]


def _runs(runs: RunningScore, first_hits: tuple[FirstHit, ...]) -> Iterator[Block]:
    def row(name: str, count: int, exact: Fraction) -> tuple[str, ...]:
        return name, number(count), percent(count / runs.played), chance(exact)

    yield gettext("Repeating the whole challenge, with the run above as the first:")
    yield Table(
        (gettext("Runs"), gettext("Found"), *score_headers()),
        [(number(runs.played), number(runs.wins), *score_cells(runs))],
    )
    yield agreement([runs])
    yield gettext("When the first hit came:")
    rows = [row(attempts_of(hit), hit.runs, hit.probability or Fraction(hit.chance)) for hit in first_hits]
    rows.append(row(gettext("Never"), runs.played - runs.wins, 1 - runs.exact))
    yield Table((gettext("Attempt"), gettext("Runs"), gettext("Share"), gettext("Exact")), rows)


def _why(result: GuessResult) -> str:
    return gettext(
        "Why: each attempt misses with chance {miss}, whatever came before. So all {attempts} miss with "
        "chance ({miss})^{attempts}, and at least one hits with chance 1 - ({miss})^{attempts} = "
        "{any_hit}. The first hit comes at attempt k if k - 1 misses come before a hit, which has "
        "chance ({miss})^(k-1) x {hit}.",
        miss=result.challenge.miss_probability,
        hit=result.hit_probability,
        attempts=result.challenge.attempts,
        any_hit=_any_hit(result),
    )


def _any_hit(result: GuessResult) -> str:
    return chance(result.find_probability or Fraction(result.find_chance))


def attempts_of(hit: FirstHit) -> str:
    if hit.first == hit.last:
        return number(hit.first)
    return gettext("{low} to {high}", low=hit.first, high=hit.last)
