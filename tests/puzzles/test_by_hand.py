"""A game played by hand is the form's game."""

import random
import re

import pytest

import montybox
from montybox.errors import InputError
from montybox.puzzles.monty.by_hand import AGAIN, DoorsByHand

ROUNDS = 3000


@pytest.mark.parametrize(
    "game",
    [
        {"doors": 7, "open": 3, "host": "ignorant"},
        {"doors": 5, "cars": 2, "open": 1, "host": "lazy"},
        {"host": "early"},
        {"host": "classic:1,devil:2"},
        {"priors": "4,1,1", "offer_if_wrong": "1/3"},
    ],
)
def test_its_wins_and_its_void_rounds_come_as_often_as_the_exact_answer_says(game, monkeypatch):
    draws = random.Random(1)
    monkeypatch.setattr("montybox.puzzles.monty.by_hand.random", draws)
    played = DoorsByHand(**game)
    for _ in range(ROUNDS):
        for _pick_and_switch in range(2):
            if doors := [piece.key for piece in played.scene().pieces if piece.key]:
                played.press(draws.choice(doors))
        played.press(AGAIN)
    *_, wins, switches = map(int, re.findall(r"\d+", played.scene().tally.replace(",", "")))
    exact = montybox.simulate(1, **game)
    assert wins / switches == pytest.approx(float(exact.switch.exact), abs=0.04)
    assert 1 - switches / ROUNDS == pytest.approx(float(exact.void_chance), abs=0.03)


@pytest.mark.parametrize("game", [{"progressive": True}, {"sweep": ["doors=3..5"]}, {"doors": 101}])
def test_it_says_so_where_it_cannot_be_that_game(game):
    with pytest.raises(InputError, match="by hand"):
        DoorsByHand(**game)
