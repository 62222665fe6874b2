"""Reads a row of totals, such as a pupil's wins and games with each choice."""

from collections import Counter, defaultdict

from montybox.languages.messages import lazy_gettext
from montybox.played.play import BOTH, Play, WinsAndLosses
from montybox.readers.skipped_rows import NO_PLAY
from montybox.readers.tables import roles
from montybox.readers.tables.columns.layout import Layout
from montybox.readers.tables.columns.row_reading import CellValues, NoRound, RowReading, contradiction
from montybox.readers.tables.roles import GAMES, LOSSES, WINS, Role
from montybox.readers.tables.words import cells
from montybox_fw.games.rules import STICK, SWITCH


def read_totals(layout: Layout, values: CellValues, blank: Play) -> RowReading:
    by_choice = _totals_by_choice(values)
    shared = by_choice.pop("", {})  # such as one "Games" beside the wins of both choices
    if (shared and not by_choice) or (Role.WON in layout.roles and Role.WON not in values):
        return NoRound(lazy_gettext("it names no choice, or no outcome"), lacks=Role.CHOICE)
    results = WinsAndLosses()
    for choice, totals in by_choice.items():
        games: int | None
        if GAMES in totals:
            games = totals[GAMES]
        elif Role.WON in values or (WINS in totals and LOSSES in totals):
            games = totals.get(WINS, 0) + totals.get(LOSSES, 0)
        else:
            games = shared.get(GAMES, layout.games_per_row)
        if games is None:
            return _no_games(layout)
        if games and totals.keys() == {GAMES}:
            return NoRound(lazy_gettext("the number of wins is missing"), lacks=Role.WINS)
        wins = totals.get(WINS, games - totals.get(LOSSES, 0))
        losses = totals.get(LOSSES, games - wins)
        if wins < 0 or losses < 0 or wins + losses != games:
            return contradiction(lazy_gettext("the counts do not add up"))
        results[choice, True] = wins
        results[choice, False] = losses
    if layout.counts_both:
        if results[STICK, True] != results[SWITCH, False]:
            return contradiction(lazy_gettext("the counts do not add up"))
        results = Counter({(BOTH, True): results[SWITCH, True], (BOTH, False): results[SWITCH, False]})
    plays = {
        blank._replace(choice=choice, won=won): count for (choice, won), count in results.items() if count
    }
    return plays or NoRound(NO_PLAY)


def _totals_by_choice(values: CellValues) -> dict[str, dict[str, int]]:
    """A row's WINS, LOSSES and GAMES for each choice. What a column's role leaves open, the row says."""
    by_choice: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for role, total in values.items():
        if not isinstance(total, cells.Total):
            continue
        choice, measure = roles.COUNTS[role]
        if not choice:
            choice = str(values.get(Role.CHOICE, ""))
        if Role.WON in values:
            measure = WINS if values[Role.WON] else LOSSES
        by_choice[choice][measure] = total.number
        if total.out_of is not None:
            by_choice[choice].setdefault(GAMES, total.out_of)
    return by_choice


def _no_games(layout: Layout) -> NoRound:
    if layout.roles & roles.COUNTS_OF_LOSSES:
        reason = lazy_gettext("its wins or its losses are missing (type 0 if there were none)")
    else:
        reason = lazy_gettext("the number played is missing")
    return NoRound(reason, lacks=Role.GAMES)
