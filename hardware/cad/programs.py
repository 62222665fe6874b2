"""Runs the programs that Python's installer cannot bring."""

import subprocess
from pathlib import Path

import click

LONGEST_S = 600


def run(program: str, *arguments: str | Path, given: str = "") -> None:
    try:
        subprocess.run(
            [program, *arguments], input=given, text=True, check=True, capture_output=True, timeout=LONGEST_S
        )
    except (OSError, subprocess.SubprocessError) as error:
        said = str(getattr(error, "stderr", None) or error).strip().splitlines()[-1]
        raise click.ClickException(
            f"{program} failed: {said}. hardware/README.md says what to install."
        ) from error
