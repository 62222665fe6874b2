"""Hosts and games that a maker has added to the box's firmware, and that this computer does not know."""

import json
import sqlite3
import subprocess
import urllib.request
from contextlib import closing
from pathlib import Path
from shutil import copytree
from unittest import mock

import pytest

import montybox_fw
from montybox_fw.formats import record
from montybox_fw.games import is_known
from tests.plays.samples import (
    FAULTS,
    groups,
    log_text,
    play,
    reported,
    resaved,
    score,
    store,
    verdicts,
    write_log,
)
from tests.rig.boxes import archived, stored
from tests.rig.player import STICK, SWITCH, finish_round, open_doors, play_round, play_rounds, wait_for
from tests.rig.teacher import Computer, play_by_hand, settle
from tests.rig.unix_port import find_micropython

SOURCE = Path(montybox_fw.__file__).parent
SEEN = "car, pick, opened, choice"
GRUMPY = 'Host("grumpy", "Grumpy host", "", lambda *doors: {max(any_goat(*doors)): 1})'
HASTY = 'Host("hasty-2", "Hasty host", "", lowest_goat, goes_first=True)'
# Its lines in the log are like Monty Hall's, but it is the goat that wins.
GOAT_GAME = """
class GoatHunt(MontyHall):
    name = {name!r}
    modes = (name,)
    has_hosts = False

    def play(self, course, played, button):
        course.held = played.pick = button
        played.opened = min(hosts.any_goat((played.car,), button, (1, 2, 3)))
        yield from course.offer(played)

    def prompt(self, course):
        return ""

    def won(self, played):
        return not super().won(played)
"""


def edited_firmware(folder, *hosts, game=None):
    package = copytree(SOURCE, folder / "montybox_fw", ignore=lambda *_: ["__pycache__"])

    def edit(name, old, new):
        text = (package / "games" / name).read_text("utf-8")
        assert old in text
        (package / "games" / name).write_text(text.replace(old, new), "utf-8")

    edit("hosts.py", ")\nNAMES =", "".join(f"{host}," for host in hosts) + ")\nNAMES =")
    if game:
        edit("__init__.py", "MONTY_HALL = ", GOAT_GAME.format(name=game) + "MONTY_HALL = ")
        edit("__init__.py", "BertrandsBox())", "BertrandsBox(), GoatHunt())")
    return package


def install(pico, package, **settings):
    """On a Pico that is off."""
    pico.image.remove("montybox_fw")
    with pico.image.mounted() as littlefs:
        for file in package.rglob("*.py"):
            path = file.relative_to(package.parent)
            littlefs.makedirs(path.parent.as_posix(), exist_ok=True)
            with littlefs.open(path.as_posix(), "wb") as copy:
                copy.write(file.read_bytes())
    return start_with(pico, **settings)


def start_with(pico, **settings):
    pico.unplug()
    pico.image.replace("settings.json", json.dumps({"version": 1, **settings}).encode())
    return pico.plug_in().wait_until_ready()


def renamed(rounds, name):
    for played in rounds:
        played.rule = name
    return rounds


def counts(found):
    return {group["host"]: (group["rounds"], *reported(group)) for group in found}


def words(result):
    return " ".join(result.output.split())


def test_from_the_box_to_the_report_and_back_to_the_stock_firmware(unplugged, run, db, tmp_path):
    pico = install(unplugged, edited_firmware(tmp_path, GRUMPY, HASTY), host="hasty-2")
    pico.press(1)
    wait_for(pico, lambda: open_doors(pico))
    pico.run(300)
    (opened,) = open_doors(pico)
    for button in (3, STICK):
        pico.press(button)
        pico.run(600)
    seen = [(finish_round(pico), 3, opened, "stick")]
    start_with(pico, host="grumpy")
    run("envelope", "--device", pico.port, "--rounds", 3, tmp_path / "sheet.html")
    seen += play_rounds(pico.wait_until_ready(), 3)

    pulled = run("pull", "--device", pico.port, "--label", "7A")
    assert "Pulled 4 new rounds" in pulled.stdout
    assert "damaged line" not in pulled.stderr
    assert "did not start" not in pulled.stderr
    assert archived(db, SEEN) == seen
    report = json.loads(run("report", "--json").stdout)
    tallies = json.loads(record.unseal(pico.image.read("memory.txt").decode()))["scores"]
    assert {group["host"]: list(reported(group)) for group in report["groups"]} == {
        host: numbers[1:] for host, numbers in tallies.items()
    }
    assert report["envelopes"][0]["cars"] == [car for car, *_ in seen[1:]]

    play_round(pico.wait_until_ready())
    pico.unplug()
    install(pico, SOURCE)
    play_round(pico)
    run("pull", "--device", pico.port)
    assert archived(db, "seq, rule")[3:] == [(4, "grumpy"), (5, "grumpy"), (6, "classic")]
    assert len(pico.image.sizes("log/old")) == 0  # The last line was not taken for a torn one.


def test_the_page_follows_a_host_and_a_game_that_it_does_not_know(unplugged, run, db, tmp_path):
    pico = install(unplugged, edited_firmware(tmp_path, GRUMPY, game="goat_game"), host="grumpy")
    with Computer("watch", "--device", pico.port, "--label", "7B") as computer:
        settle(page := computer.tab("box"), pico)
        play_by_hand(pico)
        page.expect("#results", "of 1")
        page.expect("#last", "You picked door 1")
        assert page.text("#title") == "grumpy"
        assert "no exact answer" in page.text("#cases")
        assert (page.parts["can_simulate"], "cannot simulate" in page.text("#simulated")) == (False, True)
        assert '"grumpy" selected' in page.parts["#fields"]  # Saving the form must not change the host.

        start_with(pico, game="goat_game")
        page.expect("#title", "goat_game")
        settle(page, pico)
        for button in (1, SWITCH):
            pico.press(button)
            pico.run(1000)
        page.wait_until(lambda: len(archived(db)) == 2, lambda: pico.run(200))
        car, pick = archived(db, "car, pick")[1]
        page.expect("#results", f"won {int(car == pick)} of 1")
        assert (page.text("#last"), "does not know this game" in page.text("#cases")) == ("", True)
        with urllib.request.urlopen(f"{computer.url}download/report.html") as answer:
            html = answer.read().decode()
        assert "Monty Hall: grumpy" in html
        assert "leaves out 1 round of" in html
    assert archived(db, "rule") == ["grumpy", "goat_game"]
    assert archived(db, "label")[0] == "7B"

    run("export", tmp_path / "all.csv")
    assert ",goat_game,,{},1,{},,switch,,".format(*archived(db, "car, opened")[1]) in (
        tmp_path / "all.csv"
    ).read_text("utf-8")
    run("import", tmp_path / "all.csv", "--db", tmp_path / "other.sqlite")
    assert archived(tmp_path / "other.sqlite", f"rule, {SEEN}") == archived(db, f"rule, {SEEN}")


# All but the first three are refused on the box now, but earlier firmware logged them.
NAMES = ["grumpy", "true", "may-1", "Lazy", "old grumpy", "müde", "monty", "=1+1", "<b>{x}$", "z" * 60]


def test_every_name_stays_text_through_logs_archives_and_exports(run, db, tmp_path):
    played = {name: play(6, "ignorant", seed, first=1 + 6 * seed) for seed, name in enumerate(NAMES)}
    expected = {name: (6, *score(rounds)) for name, rounds in played.items()}
    rounds = [each for name in NAMES for each in renamed(played[name], name)]
    log = write_log(tmp_path / "log", rounds)
    saved_again = tmp_path / "saved again.csv"
    lines = log_text(rounds).replace(",1772", ", 1 772").splitlines()
    saved_again.write_bytes(resaved((line.split(",") for line in lines), ";"))
    run("import", log.parent)
    run("backup", tmp_path / "backup.sqlite")
    run("export", tmp_path / "export.csv")
    for source in (log.parent, saved_again, db, tmp_path / "backup.sqlite", tmp_path / "export.csv"):
        assert counts(groups(run, source)) == expected, source
    assert ",'=1+1," in (tmp_path / "export.csv").read_text("utf-8")
    text = words(run("report", "--html", tmp_path / "report.html"))
    assert all(f"Monty Hall: {name}," in text for name in NAMES)
    assert "Monty Hall: &lt;b&gt;{x}$," in (tmp_path / "report.html").read_text("utf-8")

    assert "mystery, <b>{x}$, =1+1, Lazy, grumpy, " in run("report", "--host", "grumpi", exit_code=2).stderr
    assert "monty, bertrand, not 'grumpy'" in run("report", "--game", "grumpy", exit_code=2).stderr
    run("relabel", "7C", "--host", "Old Grumpy")
    run("remove", "--host", "müde")
    assert list(counts(groups(run, "--label", "7C"))) == ["old grumpy"]
    assert set(counts(groups(run, "--game", "monty"))) == set(NAMES) - {"müde"}


def test_the_report_claims_only_what_holds_for_any_host(run, tmp_path):
    def group_of(rounds):
        (group,) = groups(run, write_log(tmp_path, renamed(rounds, "grumpy")), "--host", "grumpy")
        return group

    for host in ("ignorant", "devil", "early"):
        group = group_of(play(200, host, leaving=0.1))
        assert verdicts(group) == {
            "car_uniform": "pass",
            "car_vs_pick": "unknown",
            "car_vs_previous": "pass",
            "host_choice": "unknown",
            "legal_reveals": "pass",
        }
        assert [group["switch"]["exact"], group["evidence"], group["posterior"]] == [None] * 3
    text = words(run("report", tmp_path))
    assert "2 of the 5 cannot tell (the host's rule is not known)" in text
    assert "they are not compared" in text
    assert [claim for claim in ("In the long run", "hidden", "Mystery", "2/3") if claim in text] == []

    rounds = play(200, **FAULTS["car never in the same place twice"])
    rounds[4].opened, rounds[6].choice = rounds[4].pick, "void"
    audit = group_of(rounds)["audit"]
    assert audit["car_vs_previous"]["verdict"] == "fail"
    assert [each["number"] for each in audit["legal_reveals"]["illegal"]] == [5, 7]


def test_rounds_that_were_put_aside_as_damaged_come_in(unplugged, run, pull, db, tmp_path):
    rounds = play(2, utc=0) + renamed(play(5, first=3, utc=0), "grumpy")
    text = log_text(rounds, "B" + unplugged.circuit.serial_number) + "8,grumpy,torn\n"
    unplugged.image.replace("log/L0a1b2c3d-0000001.csv", text.encode())
    pico = unplugged.plug_in()
    with mock.patch("montybox_fw.formats.record.is_rule", is_known):  # as earlier releases read a line
        assert pull(pico, "--label", "7A")["damaged"] == 6
    with closing(sqlite3.connect(db)) as archive, closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        archive.backup(old)

    assert pull(pico, "--label", "7B") == {"new": 5, "total": 7, "damaged": 0, "unlogged": 0, "missing": 0}
    assert archived(db, "label") == ["7A"] * 2 + [""] * 5
    assert (pull(pico)["new"], stored(db, "SELECT text FROM damaged")) == (0, [(b"8,grumpy,torn",)])

    # With no box, the archive's own copy of the lines is enough.
    old = ("--db", tmp_path / "old.sqlite")
    assert counts(groups(run, *old))["grumpy"] == (5, *score(rounds[2:]))
    for _ in range(2):
        run("backup", tmp_path / "backup.sqlite", *old)
    run("import", tmp_path / "backup.sqlite", "--db", tmp_path / "new.sqlite")
    assert len(archived(tmp_path / "new.sqlite")) == 7
    run("remove", "--host", "grumpy", *old)
    assert list(counts(groups(run, *old))) == ["classic"]
    run("undo", *old)
    assert len(archived(tmp_path / "old.sqlite")) == 7


def test_a_game_like_bertrands_from_earlier_firmware_is_not_taken_for_a_host(run, db, tmp_path):
    rounds = play(3) + renamed(play(2, "bertrand", first=4, leaving=0.5), "coins")
    store(db, rounds)
    for source in (db, write_log(tmp_path, rounds)):
        assert list(counts(groups(run, source))) == ["classic"]


def refusal(package):
    command = [find_micropython(), "-c", "import montybox_fw.games"]
    done = subprocess.run(command, cwd=package.parent, capture_output=True, check=False, timeout=60)
    return (done.stdout + done.stderr).decode()


@pytest.mark.parametrize(
    "name", [*NAMES[3:], "", "a,b", "7", "m3fa2", "mystery", "bertrand", "classic", "goat_game"]
)
def test_the_box_refuses_a_name_that_a_host_cannot_have(name, tmp_path):
    package = edited_firmware(tmp_path, f'Host({name!r}, "", "", any_goat)')
    assert f"A host cannot be named '{name}'. Use up to 20 of a-z" in refusal(package)


def test_the_box_refuses_a_game_that_would_pass_for_a_host(tmp_path):
    assert "A game cannot be named 'goats'" in refusal(edited_firmware(tmp_path, game="goats"))
