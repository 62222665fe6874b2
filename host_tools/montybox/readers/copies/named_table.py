"""A table of one report, with what its name and its place say about it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath

from montybox.archive.labels import folded
from montybox.languages.messages import Text
from montybox.played.origins import Origin
from montybox.played.play import WinsAndLosses
from montybox.readers.copies.class_names import classes_in, is_only_a_class, years_in, years_of
from montybox.readers.copies.coincidence import ComparedTable, results_in
from montybox.readers.copies.edition import Edition
from montybox.readers.tables.words import cells

_ARCHIVE_AT_HAND = ""  # An import has only one, which needs no name.
_NAME_OF_A_SUMMARY = re.compile(
    r"((?P<of>.*?) )?(summary|overview|overall|combined|merged|master|totals?|sums?)( (sheet|table|\d+))?"
    r"|(all|whole)( classes| class| year| rounds| plays| results| data)?|everyone"
)


@dataclass(frozen=True, eq=False)
class NamedTable(ComparedTable):
    name: Text
    key: str = ""  # what a user types for it
    file: PurePath | None = None  # none if it is kept in an archive
    tab: str = ""  # if its file has several tables
    has_class_column: bool = False
    players: frozenset[str] = frozenset()  # An archive does not keep their names.
    is_cut: bool = False  # It is kept, and the user has said which of its rows to skip.
    archives: frozenset[str] = frozenset()  # those that hold it or, if it is a sheet, an edition of it

    @property
    def is_kept(self) -> bool:
        return self.file is None

    def lies_beside(self, other: "NamedTable") -> bool:
        """Whether one archive holds both. Any question about the two was answered when it took them in."""
        return not self.archives.isdisjoint(other.archives)

    @cached_property
    def classes(self) -> set[str]:
        return {cells.plain(label) for label in self.edition.classes}

    @cached_property
    def names_within(self) -> set[str]:
        """Of the players or the classes whose rounds it brings together."""
        return {*self.players, *self.classes} if len(self.classes) > 1 else set(self.players)

    @cached_property
    def known_as(self) -> set[str]:
        """What a row of a summary might call it."""
        return {self.title, *self.classes} if len(self.classes) == 1 else {self.title}

    @cached_property
    def title(self) -> str:
        """The name of its tab or else its file, as plain English words."""
        return cells.plain(self.tab or self.edition.stem)

    @cached_property
    def sums_up(self) -> str | None:
        """By its title: "7a" for "7A totals", "" for a summary of anything, and None for no summary."""
        called = _NAME_OF_A_SUMMARY.fullmatch(self.title)
        if not called:
            return None
        of = called["of"] or ""
        is_of_its_folder = self.file is not None and of == cells.plain(self.file.parent.name)
        return "" if of in ("class", "grand", "year", "results") or is_of_its_folder else of

    @property
    def is_only_called_totals(self) -> bool:
        return self.title in ("total", "totals", "sum", "sums")

    @cached_property
    def original_name(self) -> object:
        """What it was called before it was downloaded again, copied, or saved in another format."""
        if self.file is None:
            return self  # which is equal to no other
        return self.file.parent, self.edition.stem, self.tab

    @cached_property
    def sure_classes(self) -> set[str]:
        """The classes that the user has clearly given it. A tab called "Sorted" is no class.

        These may speak against real evidence of a copy. `likely_classes` decide whether to ask with none.
        """
        names = {*self.classes, self.sums_up or "", cells.plain(self.edition.stem)}
        classes = {name for name in names if is_only_a_class(name)}
        if self.has_class_column:
            classes |= self.classes
        return classes

    @cached_property
    def likely_classes(self) -> frozenset[str]:
        """Whose rounds it seems to hold, by any of its names. A class such as 7B says most, then a year."""
        labels = {label for label in self.edition.classes if label != folded(self.edition.tab)}
        labels = {label for label in labels if not _NAME_OF_A_SUMMARY.fullmatch(cells.plain(label))}
        if len(labels) > 1:
            return frozenset(name for label in labels for name in classes_in([label]) or [label])
        names = [self.edition.tab, self.edition.stem]
        return (
            classes_in(labels)
            or classes_in(names[:1])
            or classes_in(names)
            or years_in(labels)
            or years_in(names)
            or frozenset(labels or self.sure_classes)
        )

    @cached_property
    def series(self) -> str:
        """What it has in common with next week's table: its name without the numbers, and its classes."""
        return "/".join([re.sub(r"\d+", "#", self.title), *sorted(self.likely_classes)])

    @cached_property
    def years_of_its_classes(self) -> frozenset[str]:
        return years_of(self.likely_classes)

    def is_the_year_of(self, other: "NamedTable") -> bool:
        return not self.likely_classes.isdisjoint(other.years_of_its_classes)

    def results_of(self, classes: set[str]) -> WinsAndLosses:
        rounds = self.edition.rounds
        return results_in(rounds.take(rounds.where(lambda play: cells.plain(play.label) in classes)))

    def is_of_another_class(self, other: "NamedTable") -> bool:
        if self.is_the_year_of(other) or other.is_the_year_of(self):
            return False
        return bool(self.sure_classes - other.sure_classes and other.sure_classes - self.sure_classes)

    @property
    def rank_as_original(self) -> tuple[int, ...]:
        """Of two tables that are alike, the one that this sorts first stays."""
        is_marked_as_a_copy = bool(self.file and self.file.stem != self.edition.stem)
        return (
            -self.size,  # the longer
            not self.is_kept,  # the one in an archive
            self.is_totals,  # the one with each round
            not self.edition.has_the_car,  # the one with the doors
            self.is_sorted,  # the one in the order of play
            -self.edition.download,  # the later download
            is_marked_as_a_copy,  # the one with the plain name
        )


def as_kept(edition: Edition) -> NamedTable:
    return NamedTable(
        edition, typed=[], name=edition.table.name, tab=edition.tab, archives=frozenset([_ARCHIVE_AT_HAND])
    )


def as_offered(edition: Edition, origin: Origin | None) -> NamedTable:
    """It has no `origin` of its own if it comes in another archive, or in an export."""
    table = replace(as_kept(edition), file=PurePath(edition.table.name), archives=frozenset())
    if origin is None:
        return table
    return replace(
        table,
        name=origin.name,
        has_class_column="label" in origin.columns,
        players=frozenset(map(cells.plain, origin.players)),
    )
