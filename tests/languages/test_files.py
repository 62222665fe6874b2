"""Reports, plots and handouts in other languages, while the terminal and the JSON stay as they are."""

import html
import re

import pytest
from matplotlib.text import Text

import montybox
from montybox import languages
from montybox.languages import speaking
from montybox.languages.messages import gettext
from montybox.readers.tables.roles import Role
from montybox.views.html import render_blocks
from montybox.web.handouts.lesson_sheets import HANDOUTS
from tests.rig import made_up
from tests.rig.paths import FIXTURES

TABLES = {
    "7a.csv": "1,2\nswitch,win\nstick,lose\nswitch,?\n,win\n" + "switch,win\nstick,lose\n" * 20,
    "7b.csv": "car,pick,opened,final\n" + "1,1,2,3\n" * 60 + "2,1,2,3\n",
    "7c.csv": "strategy,wins,games\nstick,3,10\nswitch,7,10\ntotal,10,20\n",
}


@pytest.fixture
def made_up_language(tmp_path, monkeypatch):
    monkeypatch.setenv("MONTYBOX_LANGUAGES", str(tmp_path / "languages"))
    made_up.install(tmp_path / "languages")
    return languages.named(made_up.CODE)


def words_of(page):
    """What a reader meets, less anything that is quoted from their own file."""
    page = re.sub(r"(?s)<style>.*?</style>", "", page)
    shown = re.sub(r"<[^>]*>", " ", page) + " ".join(re.findall(r'(?:alt|aria-label)="([^"]*)"', page))
    return re.sub(r'"[^"]*"|\S*\.csv|L[0-9a-f]{8}', "", html.unescape(shown))


def test_no_english_is_left_in_a_report_and_the_terminal_keeps_to_it(made_up_language, run, tmp_path):
    for name, text in TABLES.items():
        (tmp_path / name).write_text(text)
    files = [*(tmp_path / name for name in TABLES), *FIXTURES.glob("v2/*.sqlite")]
    for more in ([], ["--json"]):
        page = ["--html", tmp_path / "report.html", "--reveal", *more]
        in_english, other = (
            run("report", *files, *page),
            run("report", *files, *page, "--language", made_up.CODE),
        )
        assert other.output == in_english.output
    report = (tmp_path / "report.html").read_text("utf-8")
    assert f'lang="{made_up.CODE}"' in report
    labels_and_names = {"archive", "scripted", "pupil", "Room"}
    roles = {*Role, "stick", "switch", "wins", "played"}  # as they are typed after --column
    assert set(made_up.english_in(words_of(report))) - labels_and_names - roles == set()


@pytest.mark.parametrize(
    "solve",
    [
        lambda: montybox.simulate(100, seed=1),
        lambda: montybox.simulate(100, host="mystery", seed=1),
        lambda: montybox.simulate(100, doors=4, progressive=True, seed=1),
        lambda: montybox.simulate(100, host="biased", pick=1, priors="2,1,1", seed=1),
        lambda: montybox.simulate(100, host="ignorant", repeat=5, seed=1),
        lambda: montybox.bertrand(trials=100, seed=1),
        lambda: montybox.bertrand("GGG GGS GSS", observed="GG", priors="2,1,1", trials=100, seed=1),
        lambda: montybox.guess(target=7, min=1, max=10, attempts=5, runs=50, seed=1),
    ],
)
def test_no_english_is_left_in_a_puzzle_or_its_plots(made_up_language, solve):
    result = solve()
    with speaking(made_up_language):
        figures = [
            montybox.plot(result),
            *([montybox.plot_tree(result)] if hasattr(result, "marginal") else []),
        ]
        texts = [text.get_text() for figure in figures for text in figure.findobj(Text)]
        page = render_blocks(result.page_blocks(explain=True))
    assert made_up.english_in(" ".join([words_of(page), *texts])) == []


@pytest.mark.parametrize("code", ["en", "de", "es", "fr"])
def test_each_lessons_sheet_can_be_typed_up_under_its_own_headers(tmp_path, code):
    with speaking(languages.named(code)):
        stick, switch, same = gettext("Stick"), gettext("Switch"), gettext("Same")
        win, loss = gettext("win"), gettext("loss")
        rows = [
            [f"1,1,2,{switch},{win}", f"2,2,3,{stick},{loss}", f"3,3,1,{stick},{win}"],
            [f"1,1,1,2,{switch},3", f"2,1,2,3,{stick},1", f"3,1,3,1,{stick},3"],
            [f"1,{gettext('Different')},{win}", f"2,{same},{loss}", f"3,{same},{win}"],
        ]
        headers = [",".join(map(str, lesson.columns)) for lesson in HANDOUTS]
    found = []
    for header, lines in zip(headers, rows, strict=True):
        (tmp_path / "sheet.csv").write_text("\n".join([header, *lines]), "utf-8")
        (group,) = montybox.report(tmp_path / "sheet.csv").groups
        found.append((group.mode, group.switch.hits, group.switch.total, group.stick.hits, group.stick.total))
    assert found == [(mode, 1, 1, 1, 2) for mode in ("classic", "mystery", "bertrand")]
