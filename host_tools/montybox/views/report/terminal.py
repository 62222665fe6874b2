"""The report as text."""

from itertools import zip_longest

from rich import box
from rich.console import Console
from rich.table import Table as RichTable

from montybox.plays.analysis import Report
from montybox.plays.audit import FAIL, PASS
from montybox.views.console import console
from montybox.views.report.blocks import Answer, Aside, Block, Table, printable
from montybox.views.report.chapters import chapter
from montybox.views.report.origins import origin_lines

STYLES = {FAIL: "bold red", PASS: "bold green"}
NARROWEST_TABLE = 64


def print_report(report: Report) -> None:
    out = console()
    for line in origin_lines(report):
        out.print(line, soft_wrap=True)
    parts = [chapter(group) for group in report.groups]
    for part in parts:
        _print_heading(out, part.heading)
        out.print(printable(part.summary))
        for section in part.sections:
            out.print(f"\n{section.heading}", style="bold underline")
            for block, following in zip_longest(section.blocks, section.blocks[1:]):
                _print_block(out, block)
                if isinstance(block, Table) and isinstance(following, str | Aside):
                    out.line()
    # The end of a long report is what stays on the screen.
    if parts:
        _print_heading(out, "In short")
    for part in parts:
        out.print(part.heading, style="bold underline")
        for answer in part.in_short:
            out.print(f"- {answer.text}", style=STYLES.get(answer.tone))


def _print_heading(out: Console, heading: str) -> None:
    out.print(f"\n{heading}\n{'=' * min(len(heading), out.width)}", style="bold")


def _print_block(out: Console, block: Block) -> None:
    if isinstance(block, str):
        out.print(printable(block))
    elif isinstance(block, Answer):
        out.print(block.text, style=STYLES.get(block.tone, "bold"))
    elif isinstance(block, Aside):
        out.print(block.text, style="italic")
    elif isinstance(block, Table):
        out.line()
        (_print_table if out.width >= NARROWEST_TABLE else _print_rows)(out, block)


def _print_table(out: Console, block: Table) -> None:
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for index, header in enumerate(block.headers):
        table.add_column(header, justify="left" if index < block.text_columns else "right", overflow="fold")
    for index, row in enumerate(block.rows):
        failed = block.tones and block.tones[index] == FAIL
        table.add_row(*map(printable, row), style=STYLES[FAIL] if failed else None)
    out.print(table)


def _print_rows(out: Console, block: Table) -> None:
    """Columns this narrow would cut numbers in two."""
    for name, *cells in block.rows:
        pairs = [f"{header}: {cell}" for header, cell in zip(block.headers[1:], cells, strict=True) if cell]
        out.print(printable(f"- {name}. {'; '.join(pairs)}"))
