"""What a page says of each game, against what its doors do."""

import re

import pytest

from montybox import languages
from montybox.languages.numbers import chance
from montybox.puzzles.box_game import game_title, on_box
from montybox.reports.statistics.likelihood import exact_rates
from montybox.reports.votes import answer_names
from montybox.views.blocks import Table
from montybox.views.html import render_blocks
from montybox.web.game import game_view
from montybox_fw.games import MODES, game_of
from tests.plays.samples import play


def plain(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def test_the_early_host_goes_first_in_his_rule_his_round_and_his_why():
    story = game_view.story("early")
    assert story.index("The host goes first") < story.index("Then pick")
    (played,) = play(1, "early")
    told = f"The host opened door {played.opened}, and then you picked door {played.pick}."
    assert told in game_view.recount(played, "early")
    why = game_view.why("early")
    assert "Say that the host opens door 3, and you then pick door 1." in why
    assert re.findall("<b>(.*?)</b>", why) == ["1/2", "1/2"]


@pytest.mark.parametrize("mode", [mode for mode in MODES if mode != "mystery"])
def test_each_why_comes_to_the_exact_answer(mode):
    sums = [plain(each) for each in re.findall('(?s)<p class="sum">(.*?)</p>', game_view.why(mode))]
    for said, (choice, exact) in zip(sums, exact_rates(mode).items(), strict=True):
        assert said.startswith(f"{on_box(mode).WORDS.choice[choice]!s} wins")
        assert chance(exact) in said


def test_bertrand_has_his_own_buttons_ballot_and_simulation():
    assert [each["name"] for each in game_view.buttons("bertrand").values()] == ["Same", "Different"]
    assert list(answer_names("bertrand").values()) == ["Same", "Different", "Equally likely"]
    same, different = on_box("bertrand").simulated("bertrand", 100_000).values()
    assert (same.played, same.wins + different.wins) == (100_000, 100_000)
    assert same.rate == pytest.approx(2 / 3, abs=0.01)  # That is nearly seven standard errors.


def test_a_heading_is_not_cut_short_as_the_display_is():
    with languages.speaking(languages.named("fr")):
        assert (game_of("bertrand").title("bertrand"), game_title("bertrand")) == (
            "Boîte Bertrand",
            "La boîte de Bertrand",
        )


def test_a_count_stays_outside_a_name_that_is_written_from_right_to_left():
    html = render_blocks(["الصف 7 ب: 30 <rounds>", Table(["", "x"], [["שלום", "1"]])])
    assert "<bdi>الصف 7 ب</bdi>: 30 &lt;rounds&gt;" in html
    assert "<bdi>שלום</bdi>" in html
    for name in ("الصف 7", "الصف 7 (ب)"):
        assert f"<bdi>{name}</bdi>: 30" in render_blocks([f"{name}: 30"])
    assert "<bdi>الصف</bdi> 30 rounds" in render_blocks(["الصف 30 rounds"])


@pytest.mark.parametrize(("mode", "bars"), [("classic", [50, 50, 100, 100]), ("lazy", [100] * 3)])
def test_why_draws_each_case_as_long_as_it_is_likely(mode, bars):
    why = game_view.why(mode)
    assert [int(width) for width in re.findall(r'<rect width="(\d+)%', why)] == bars
    assert ("Some are likelier" in why) == (len(set(bars)) > 1)
