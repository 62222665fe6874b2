"""What a report is made of. The terminal and the page lay out the same blocks."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Answer:
    """The sentence to read aloud. Its tone is an audit verdict, or "" for a plain finding."""

    text: str
    tone: str = ""


@dataclass(frozen=True)
class Aside:
    """Small print."""

    text: str


@dataclass(frozen=True)
class Table:
    """The first `text_columns` hold words, and the rest numbers. `tones` has a verdict for each row."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1
    tones: Sequence[str] = ()


@dataclass(frozen=True)
class Picture:
    """Drawn only for the page, so that the terminal need not wait for Matplotlib."""

    description: str
    draw: "Callable[[], Figure]"


Block = str | Answer | Aside | Table | Picture


@dataclass(frozen=True)
class Section:
    heading: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Chapter:
    heading: str
    summary: str
    sections: Sequence[Section]
    in_short: Sequence[Answer]


def printable(text: str) -> str:
    """A label or header could hold codes that drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)
