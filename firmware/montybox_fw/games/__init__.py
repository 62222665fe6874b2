"""The games that the box plays. Pure: no hardware, no clock, no files. The PC's side imports them too."""

from .bertrand import BertrandsBox
from .game import BoxGame
from .monty import MontyHall
from .mystery import MYSTERY, is_mystery

# The first is the default, and the menu goes through them in this order.
GAMES = (MontyHall(), BertrandsBox())
MODES = tuple(mode for game in GAMES for mode in game.modes)


def is_rule(rule: str) -> bool:
    return any(game.has_rule(rule) for game in GAMES)


def game_of(name: str) -> BoxGame:
    """By its own name, one of its modes or one of its rules."""
    for game in GAMES:
        if name == game.name or name in game.modes or game.has_rule(name):
            return game
    raise ValueError("no game has the rule " + name)


def mode_of(rule: str) -> str:
    """What people may be told of a rule. A mystery's id would give its host away."""
    return MYSTERY if is_mystery(rule) else rule
