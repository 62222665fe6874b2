"""KiCad's rule check passes the real board, and is seen to fail on a bad one."""

from dataclasses import replace

import click
import pytest

from hardware import carrier
from hardware.bought import Supply
from hardware.cad import board


def without_a_track(plan):
    plan.tracks.pop(0)


def with_a_short(plan):
    plan.tracks.append(replace(plan.tracks[0], points=((6.04, 10.5), (6.04, 16))))


def with_a_part_on_another(plan):
    plan.components[-1] = replace(plan.components[-1], at=(42, 40))


def test_the_real_board_has_no_error_and_no_warning(tmp_path):
    assert board.lay_out(carrier.Board(Supply()), tmp_path) == []


@pytest.mark.parametrize(
    ("spoil", "finding"),
    [
        (without_a_track, "[unconnected_items]"),
        (with_a_short, "[clearance]"),
        (with_a_part_on_another, "[courtyards_overlap]"),
    ],
)
def test_a_bad_board_is_found(tmp_path, spoil, finding):
    plan = carrier.Board(Supply())
    spoil(plan)
    assert finding in " ".join(board.lay_out(plan, tmp_path))


def test_without_kicad_it_says_where_to_look(monkeypatch, tmp_path):
    monkeypatch.setattr(board, "KICAD_PYTHON", str(tmp_path / "python"))
    with pytest.raises(click.ClickException, match="says what to install"):
        board.lay_out(carrier.Board(Supply()), tmp_path)
