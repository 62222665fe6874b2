from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from montybox import InputError
from montybox.puzzles.inputs import priors_from, probability, whole


@pytest.mark.parametrize(
    "typed",
    [
        *("100000", "100,000", "100_000", "1e5", "1E+05", "0.1e6", " 100 000 ", "100\u202f000", "100’000"),
        *("1,00,000", "\uff11\uff10\uff10\uff10\uff10\uff10", 100_000, 1e5, np.int64(100_000)),
    ],
)
def test_counts_as_people_type_them(typed):
    assert whole("trials", typed, 1, 10**6) == 100_000


@pytest.mark.parametrize(
    "typed",
    ["10.000", "1,5", "1,00", "2.5", "1.5e0", "10²", "", "ten", "1e999999999", "nan", "9" * 5000, True],
)
def test_unclear_counts_are_refused(typed):
    with pytest.raises(InputError, match="--trials"):
        whole("trials", typed, 1, 10**6)


@pytest.mark.parametrize(
    "typed", ["0.25", ".25", "0,25", "1/4", "1 / 4", "25%", "25 %", 0.25, Fraction(1, 4)]
)
def test_chances_as_people_type_them(typed):
    assert probability("bias", typed) == Fraction(1, 4)


def test_floats_from_numpy_mean_the_round_numbers_that_they_miss():
    for steps in (10, 100, 1000):
        for floats in (np.linspace(0, 1, steps + 1), np.arange(steps + 1) * (1 / steps)):
            assert [probability("bias", each) * steps for each in floats] == list(range(steps + 1))
    assert [probability("bias", each) * 100 for each in np.arange(1, 0, -0.01)] == list(range(100, 0, -1))
    assert probability("bias", 1 - 0.9999) == Fraction(1, 10_000)
    assert probability("bias", np.float32(0.3)) == Fraction(3, 10)
    assert probability("bias", 0.3000001) == Fraction(3_000_001, 10**7)
    assert [whole("doors", each, 1, 99) for each in np.geomspace(1, 64, 7)] == [1, 2, 4, 8, 16, 32, 64]


def test_a_float_means_the_fraction_that_it_was_written_as():
    assert [str(probability("bias", number)) for number in (1 / 3, 0.1, 1e-9)] == [
        "1/3",
        "1/10",
        "1/1000000000",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("2,1,1", "2, 1, 1", "2 1 1", "2:1:1", "[2,1,1]", "50%,25%,25%", "50 % 25 % 25 %", "1/2,25%,.25"),
        *("0,5;0,25;0,25", "0,5 0,25 0,25", [2, 1, 1], np.array([0.5, 0.25, 0.25])),
    ],
)
def test_priors_as_people_type_them(typed):
    assert priors_from(typed) == (Fraction(1, 2), Fraction(1, 4), Fraction(1, 4))


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "",
            "0,0,0",
            "1,-1,1",
            "1,,1",
            "1/0,1,1",
            "50%,25,25",
            "inf,1,1",
            "0,5, 0,25, 0,25",
            "1,000,2,000,3,000",
        ),
        *([], [f"1/{n}" for n in range(1, 999)]),
    ],
)
def test_unclear_priors_are_refused(typed):
    with pytest.raises(InputError, match="--priors"):
        priors_from(typed)


@given(st.text("0123456789 ,._'/%e+-:;", max_size=9))
def test_any_text_is_read_or_refused_by_name(typed):
    for read, is_sound in (
        (lambda: whole("x", typed, 0, 99), lambda number: 0 <= number <= 99),
        (lambda: probability("x", typed), lambda number: 0 <= number <= 1),
        (lambda: priors_from(typed), lambda priors: sum(priors) == 1),
    ):
        try:
            outcome = read()
        except InputError as error:
            outcome = str(error)
        assert outcome.startswith("--") if isinstance(outcome, str) else is_sound(outcome)
