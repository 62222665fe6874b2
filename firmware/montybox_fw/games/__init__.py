"""The games that the box plays. Pure: no hardware, no clock, no files. The PC's side imports them too.

A maker may add a host or a game to the box, and not to the PC. The PC can tell who won against any host, but
not in any game, and the log gives it only a name. So an added game's name has an ending that no host's has.
"""

from . import hosts
from .bertrand import BertrandsBox
from .game import BoxGame, UnknownGame
from .monty import MontyHall
from .mystery import MYSTERY, is_mystery

MONTY_HALL = MontyHall()
# The first is the default, and the menu goes through them in this order.
GAMES = (MONTY_HALL, BertrandsBox())
MODES = tuple(mode for game in GAMES for mode in game.modes)

_GAME_ENDING = "_game"
_FIRST_GAMES = ("monty", "bertrand")  # Logs had these names before there was an ending.
_LONGEST_NAME = 20


def is_host_name(name: str) -> bool:
    """Whether a host could have this name, known here or not."""
    is_taken = name in _FIRST_GAMES or name == MYSTERY or is_mystery(name) or is_added_game(name)
    return _is_plain(name) and not is_taken


def is_added_game(name: str) -> bool:
    return name.endswith(_GAME_ENDING)


def is_rule(rule: str) -> bool:
    """Whether a log could hold it. Earlier firmware let a host have any name."""
    return rule not in ("", MYSTERY)


def is_known(mode_or_rule: str) -> bool:
    """Whether this copy of the firmware can play it."""
    return mode_or_rule in MODES or is_mystery(mode_or_rule)


def game_of(name: str) -> BoxGame:
    """By its own name, a mode or a rule. A name that is not known here is a host's or an added game's."""
    for game in GAMES:
        if name == game.name or name in game.modes:
            return game
    return UnknownGame(name) if is_added_game(name) else MONTY_HALL


def mode_of(rule: str) -> str:
    """What people may be told of a rule. A mystery's id would give its host away."""
    return MYSTERY if is_mystery(rule) else rule


def _is_plain(name: str) -> bool:
    """Such a name comes unchanged through the log, the settings file and a command line."""
    others = name.strip("abcdefghijklmnopqrstuvwxyz0123456789-_")
    return not others and name[:1].isalpha() and len(name) <= _LONGEST_NAME


def _check_names() -> None:
    plain = f"Use up to {_LONGEST_NAME} of a-z, 0-9, - and _, starting with a letter"
    for name in hosts.NAMES:
        if not is_host_name(name) or MODES.count(name) > 1:
            others = "another host's, a game's or a mystery's"
            raise ValueError(f"A host cannot be named '{name}'. {plain}, and no name like {others}.")
    for game in GAMES:
        for name in () if game.name in _FIRST_GAMES else (game.name,) + game.modes:
            if not (_is_plain(name) and is_added_game(name)):
                raise ValueError(f"A game cannot be named '{name}'. {plain} and ending in {_GAME_ENDING}.")


_check_names()
