"""Save the pictures and tables of a puzzle's result."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from montybox.computer.paths import replacing, require_folder_for
from montybox.errors import InputError
from montybox.puzzles.puzzle import LargeOutput, Output, PictureOutput, RowProgress, TableOutput
from montybox.puzzles.results import Result
from montybox.readers.export.columns import as_text

NOT_CSV = (".xlsx", ".xls", ".ods")


def check_outputs(paths: Mapping[Output, Path], arguments: Mapping[str, Any]) -> None:
    """Refuse what cannot be saved now, and not after a long run."""
    taken = set()
    for path in paths.values():
        if path.resolve() in taken:
            raise InputError(f"Two outputs would both be saved as {path}. Give each its own name.")
        taken.add(path.resolve())
    for output, path in paths.items():
        require_folder_for(path)
        if isinstance(output, PictureOutput):
            from montybox.views.style import picture_format

            picture_format(path)  # It refuses an ending that it does not know.
        elif path.suffix.lower() in NOT_CSV or path.name.isdecimal():  # --rows 1000 looks like a count.
            raise InputError(
                f"--{output.name} saves a CSV file, which a spreadsheet opens. End its name with .csv."
            )
        elif isinstance(output, LargeOutput):
            output.check(arguments)


def save_output(output: Output, result: Result, path: Path, progress: RowProgress) -> None:
    if isinstance(output, PictureOutput):
        from montybox.views.style import save_figure

        save_figure(output.draw(result), path)
        return
    with replacing(path) as draft, draft.open("wb") as file:
        if isinstance(output, TableOutput):
            file.write(as_csv(output, result))
        else:
            output.write(result, file, progress)


def as_csv(output: TableOutput, result: Result) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in output.rows(result)
    )
    return text.getvalue().encode()
