import pytest

import montybox
from tests.plays.samples import play, score, store


def test_the_report_saves_the_chart_of_its_largest_group_and_says_what_it_leaves_out(run, db, tmp_path):
    rounds = play(60)
    store(db, rounds + play(10, "lazy", first=61))
    chart = tmp_path / "chart.svg"
    assert str(chart) in run("report", "--plot", chart).stderr
    _, _, wins, played = score(rounds)
    assert f"Switch: {wins / played:.1%} of {played}" in chart.read_text()
    assert "Not shown: 10 rounds" in chart.read_text()
    assert run("report", "--plot", chart, "--language", "de").stderr.count("\n") == 1
    assert "Wechseln" in chart.read_text()


def test_totals_are_drawn_as_bars(tmp_path):
    (tmp_path / "a.csv").write_text(",Win,Lose\nStay,9,21\nSwitch,24,6\n")
    (axes,) = montybox.plot(montybox.report(tmp_path / "a.csv")).axes
    assert [bar.get_height() for bar in axes.patches] == [0.3, 0.8]


@pytest.mark.parametrize("name", ["chart.txt", "nowhere/chart.png"])
def test_a_bad_name_for_the_chart_is_refused_before_the_report(run, db, tmp_path, name):
    store(db, play(5))
    assert run("report", "--plot", tmp_path / name, exit_code=2).stdout == ""
