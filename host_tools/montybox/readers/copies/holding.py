"""Totals that could hold another table's rounds, with nothing but their names to say whether they do.

Totals do not show where they came from, and a summary may be kept long before or after its classes. So this
weakest of signs is put to the user, who can ask never to hear of those totals again.
"""

from montybox.readers.copies.class_names import classes_in, is_only_a_class, years_in
from montybox.readers.copies.coincidence import MOST_CHANGED, lies_within
from montybox.readers.copies.named_table import NamedTable
from montybox.readers.tables.words import cells

FEWEST_OF_A_CLASS = 30  # One pupil seldom plays as many.
TIMES_AS_LARGE = 1.5  # Totals of this many times another table's rounds seem to be of more than one class.
LEAST_IF_OUT_OF_DATE = 1 / 3  # of the rounds that a summary names


def could_be_a_summary(table: NamedTable) -> bool:
    return table.is_totals and table.size >= FEWEST_OF_A_CLASS


def may_hold(totals: NamedTable, part: NamedTable) -> bool:
    """One is kept, and people forget what they kept weeks ago. So it is enough that nothing says no."""
    of_totals, of_part = totals.likely_classes, part.likely_classes
    if of_totals and of_part and of_totals.isdisjoint(of_part) and not _names_give_a_hint(totals, part):
        return False
    is_an_old_tally = (
        of_totals == of_part
        and not part.is_totals
        and totals.size >= LEAST_IF_OUT_OF_DATE * part.size
        and totals.results <= part.results
    )
    return is_an_old_tally or _has_room(totals, part)


def seems_to_hold(totals: NamedTable, part: NamedTable) -> bool:
    """They are given together, so it takes a hint in their names."""
    return _names_give_a_hint(totals, part) and _has_room(totals, part)


def _names_give_a_hint(totals: NamedTable, part: NamedTable) -> bool:
    """The part is plainly a class, and the totals are of its year, or of no class or year at all."""
    names = totals.likely_classes
    have_their_own = (
        classes_in(names) or years_in(names) or any(is_only_a_class(cells.plain(name)) for name in names)
    )
    return totals.is_the_year_of(part) or (bool(part.years_of_its_classes) and not have_their_own)


def _has_room(totals: NamedTable, part: NamedTable) -> bool:
    # Two lessons' totals are of one class, or of about one size.
    are_alike = part.likely_classes == totals.likely_classes or totals.size < TIMES_AS_LARGE * part.size
    if could_be_a_summary(part) and are_alike:
        return False
    return lies_within(part.results, totals.results, MOST_CHANGED)
