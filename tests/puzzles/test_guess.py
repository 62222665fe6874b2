from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import montybox
from tests.puzzles.brute_force import plausible


@given(st.integers(-5, 5), st.integers(1, 5), st.integers(1, 5), st.integers(0, 10**6), st.data())
def test_a_run_and_its_chances_match_brute_force(low, size, attempts, seed, data):
    numbers = range(low, low + size)
    target = data.draw(st.sampled_from(numbers))
    challenge = {"target": target, "min": low, "max": numbers[-1], "attempts": attempts, "seed": seed}
    result = montybox.guess(**challenge, runs=20_000)
    hits = [target in guesses for guesses in product(numbers, repeat=attempts)]
    assert result.find_probability == Fraction(sum(hits), len(hits)) == result.runs.exact
    assert result.hit_probability == Fraction(1, size)
    assert plausible(result.runs.wins, 20_000, result.find_probability)

    guesses = [attempt.guess for attempt in result.attempts]
    assert len(guesses) == attempts
    assert set(guesses) <= set(numbers)
    assert result.attempts == tuple(
        (count, guess, abs(guess - target), sum(guesses[:count]) / count)
        for count, guess in enumerate(guesses, 1)
    )
    assert result.found == (target in guesses) == result.runs.curve.wins[0]
    assert result.found_at == (guesses.index(target) + 1 if result.found else None)
    assert result.closest == min(guesses, key=lambda guess: abs(guess - target))
    assert (result.min_deviation, result.average) == (abs(result.closest - target), sum(guesses) / attempts)
    assert montybox.guess(**challenge).attempts == result.attempts


@pytest.mark.parametrize(("attempts", "has_fraction"), [(999, True), (1000, False), (100_000, False)])
def test_a_fraction_past_1000_digits_is_left_out(attempts, has_fraction):
    result = montybox.guess(target=1, min=1, max=10, attempts=attempts)
    assert (result.find_probability is not None) == has_fraction
    assert result.find_chance == pytest.approx(1)


def test_the_widest_range_keeps_its_precision():
    result = montybox.guess(target=0, min=-(10**12), max=10**12, attempts=100_000, seed=1)
    assert result.find_chance == pytest.approx(5e-8, rel=1e-6)
    assert result.average == pytest.approx(sum(attempt.guess for attempt in result.attempts) / 100_000)
