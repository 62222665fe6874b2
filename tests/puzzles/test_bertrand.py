from fractions import Fraction
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import montybox
from montybox.puzzles.bertrand.simulators import ThreePairs
from tests.puzzles import brute_force
from tests.puzzles.brute_force import plausible


def check_against_brute_force(boxes, priors, observed):
    marginal, posteriors, answer = brute_force.bertrand(boxes, priors, observed)
    result = montybox.bertrand(boxes, priors=priors, observed=observed, trials=60_000, seed=1)
    working = result.working
    assert (result.marginal, result.posteriors, result.exact) == (marginal, posteriors, answer)
    assert working.by_counting == working.by_conditioning == working.by_bayes == answer
    assert sum(sum(step.paths) for step in working.steps) == 1
    assert not result.puzzle.is_even or working.ways_matched / working.all_ways == answer
    assert plausible(result.score.played, 60_000, marginal)
    assert plausible(result.score.wins, result.score.played, answer)
    return result


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.text("GSB", min_size=2, max_size=5), st.integers(0, 4)), min_size=1, max_size=5),
    st.sampled_from("GSB"),
)
def test_exact_answers_and_simulations_match_brute_force(weighted_boxes, observed):
    assume(any(observed in box and prior for box, prior in weighted_boxes))
    check_against_brute_force(*zip(*weighted_boxes, strict=True), observed)


def test_the_fast_path_plays_any_three_pairs():
    for boxes in product(["GG", "GS", "SG", "SB"], repeat=3):
        if "G" in "".join(boxes):
            assert ThreePairs.can_play(check_against_brute_force(boxes, [1, 1, 1], "G").puzzle)


def test_each_step_of_the_classic_derivation():
    working = montybox.bertrand().working
    steps = [[str(n) for n in (s.prior, s.likelihood, s.seen, s.posterior, s.second)] for s in working.steps]
    assert steps == [["1/3", "1", "1/3", "2/3", "1"], ["1/3", "1/2", "1/6", "1/3", "0"], ["1/3", *"0000"]]
    assert (working.ways_matched, working.all_ways, working.tempting) == (2, 3, Fraction(1, 2))


@pytest.mark.parametrize("boxes", ["gg gs ss", "GG,GS,SS", ["GG,", "gs;", " SS"]])
def test_boxes_as_people_type_them(boxes):
    assert montybox.bertrand(boxes, observed=" Gold", seed=1) == montybox.bertrand(seed=1)
