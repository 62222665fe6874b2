"""Plays that have been through an e-mail or a form on their way to the page."""

import pytest

from montybox.errors import MontyboxError
from montybox.readers.pasted import files_in
from montybox_fw.formats import record
from tests.plays.samples import play

LOGS = [
    record.header(f"F{number:016x}", f"L{number:08x}")
    + "".join(record.encode(r).rstrip() + "\n" for r in play(3, seed=number))
    for number in (1, 2)
]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\n\n", " ", "\xa0", "\n> ", "\n\u200b", "\t"])
def test_each_pupils_log_comes_out_whole(line_break):
    first, second = (log.replace("\n", line_break) for log in LOGS)
    pasted = f'Dear Sir, these are mine:{first}Thanks, Ann-Marie\nBob\t"{second}"\n'
    assert list(files_in(pasted).values()) == LOGS


@pytest.mark.parametrize("lines_lost", [1, 2, 3])
def test_rounds_without_their_first_line_are_refused_wherever_they_stand(lines_lost):
    headless = "".join(LOGS[1].splitlines(keepends=True)[lines_lost:])
    for pasted in (headless, LOGS[0] + headless, headless + LOGS[0]):
        with pytest.raises(MontyboxError, match="lack their first line"):
            files_in(pasted)


def test_anything_else_is_one_table():
    cells = "Choice\tResult\nswitch\twin\n"
    assert files_in(cells) == {"pasted.csv": cells}
