"""The games that are being played by hand. They are kept here, so that no browser knows where a car is."""

from collections.abc import Hashable

from aiohttp import web

from montybox.puzzles.scene import ByHand

MOST_GAMES = 200


class GamesByHand:
    """A tab has one game for each set of rules. So no change to the form, and no reload, costs a tally."""

    def __init__(self) -> None:
        self._games: dict[tuple[str, Hashable], ByHand] = {}  # the one that was played last, last

    def carry_on(self, tab: str, new_game: ByHand) -> ByHand:
        """The tab's game with the rules of the new one, or else the new one."""
        key = (tab, new_game.rules)
        self._games[key] = self._games.pop(key, new_game)
        if len(self._games) > MOST_GAMES:
            del self._games[next(iter(self._games))]
        return self._games[key]


GAMES_BY_HAND = web.AppKey("games_by_hand", GamesByHand)
