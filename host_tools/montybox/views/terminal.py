"""Blocks as text. Charts and pictures are left out."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from montybox.languages.messages import Message
from montybox.views.blocks import BAD, GOOD, Aside, Block, Section, Table, Tip, Verdict
from montybox.views.console import console
from montybox.views.printable import printable

STYLES = {BAD: "bold red", GOOD: "bold green"}
WIDEST_LINE = 100
GAP = 3  # between a table's columns
NARROWEST_TEXT_COLUMN = 12


def print_blocks(blocks: Iterable[Block]) -> None:
    out = console()
    spaced: list[RenderableType] = []
    for part in _laid_out(blocks, out.width, depth=0):
        if spaced:
            spaced.append("")
        spaced.append(part)
    out.print(Group(*spaced))


def _laid_out(blocks: Iterable[Block], width: int, depth: int) -> Iterator[RenderableType]:
    for block in blocks:
        match block:
            case str() | Message():
                yield _paragraph(str(block), width)
            case Tip(text):
                yield _paragraph(text, width)
            case Aside(text):
                yield _paragraph(str(text), width, "italic")
            case Verdict(text, tone, heading):
                yield _paragraph(f"{heading!s}\n{text!s}".strip(), width, STYLES.get(tone, "bold"))
            case Table():
                yield _table(block, width)
            case Section(heading, inner):
                dash = "=" if depth == 0 else "-"
                underline = dash * min(cell_len(heading), width, WIDEST_LINE)
                yield _paragraph(f"{heading}\n{underline}", width, "bold")
                yield from _laid_out(inner, width, depth + 1)


def _paragraph(text: str, width: int, style: str = "") -> RenderableType:
    return Group(*Text(printable(text), style).wrap(console(), min(width, WIDEST_LINE)))


def _table(block: Table, width: int) -> RenderableType:
    """Only words are wrapped. Where the numbers would not fit, each row is listed instead."""
    rows = [[printable(cell).replace("\n", " ") for cell in row] for row in block.rows]
    if _least_width(block, rows) > width:
        return _as_a_list(block.headers, rows)
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for index, header in enumerate(block.headers):
        is_text = index < block.text_columns
        table.add_column(header, justify="left" if is_text else "right", overflow="fold", no_wrap=not is_text)
    for index, row in enumerate(rows):
        is_bad = bool(block.tones) and block.tones[index] == BAD
        table.add_row(*row, style=STYLES[BAD] if is_bad else None)
    return table


def _least_width(block: Table, rows: list[list[str]]) -> int:
    total = GAP * (len(block.headers) - 1)
    for index, header in enumerate(block.headers):
        lines = header.split("\n") + [row[index] for row in rows]
        widest = max(cell_len(line) for line in lines)
        total += min(widest, NARROWEST_TEXT_COLUMN) if index < block.text_columns else widest
    return total


def _as_a_list(headers: Sequence[str], rows: list[list[str]]) -> str:
    """A line for each cell, indented under the first of its row."""
    lines = []
    for row in rows:
        for index, (header, cell) in enumerate(zip(headers, row, strict=True)):
            if cell:
                indent = "  " if index > 0 else ""
                name = " ".join(header.split()) + ": " if header else ""
                lines.append(indent + name + cell)
    return "\n".join(lines)
