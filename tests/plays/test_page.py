import re
from html.parser import HTMLParser

from montybox.readers.load import load
from montybox.reports import page
from montybox.reports.headings import page_title
from montybox.reports.statistics.analysis import analyse
from montybox.views.blocks import Picture, Section
from montybox.views.style import new_figure
from tests.plays.samples import play, score, store

HOSTILE = '"><script src=//x>$\\frac{$</script>{{7*7}}'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def all(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


def test_the_page_stands_alone_and_labels_stay_text(run, db, tmp_path):
    rounds = play(60)
    store(db, rounds[:30], HOSTILE)
    store(db, rounds[30:], "七年级")
    store(db, play(150, "m3fa2", first=61), HOSTILE)
    run("report", "--html", tmp_path / "out.html", "--without-label", "<i>")
    found = Page(tmp_path / "out.html")
    assert HOSTILE in found.text
    assert not found.all("script") + found.all("i")
    assert "{} of {}".format(*score(rounds)) in found.text
    links = [each[name] for _, each in found.tags for name in ("src", "href") if name in each]
    assert all(link.startswith(("data:", "#")) for link in links)
    assert not re.search(r"url\(|@import", found.text)
    assert found.all("svg")
    assert not found.all("img")  # The charts' words are the page's own text, so that any script shows.
    assert found.text.count("七年级") > 1


def test_a_tables_headers_and_skipped_cells_stay_text(run, tmp_path):
    (tmp_path / "t.csv").write_text("<u>x</u>,won\nstay,1\nswitch,0\n<script>,1\n")
    run("report", tmp_path / "t.csv", "--column", "choice=<u>x</u>", "--html", tmp_path / "out.html")
    found = Page(tmp_path / "out.html")
    assert 'row 4: "<script>" under "<u>x</u>"' in found.text
    assert not found.all("script") + found.all("u")


def test_extra_sections_follow_the_plays(db, tmp_path):
    store(db, play(5))
    extra = Section(
        "A million <rounds>",
        ["Simulated.", Picture("Chart: A million <rounds>", lambda: new_figure("Rates"))],
    )
    page.write_page(analyse(load([db])), tmp_path / "out.html", [extra])
    found = Page(tmp_path / "out.html")
    assert found.text.split()[-4:] == ["A", "million", "<rounds>", "Simulated."]
    assert [image["alt"] for image in found.all("img")] == ["Chart: A million <rounds>"]


def test_the_title_names_a_class_only_if_every_round_is_its_own(db):
    store(db, play(4), "7B")
    assert page_title(analyse(load([db]))) == "7B: what the plays show"
    store(db, play(1), log="L00000002")
    assert page_title(analyse(load([db]))) == "What the plays show"
