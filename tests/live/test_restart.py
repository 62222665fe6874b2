"""A lesson outlasts the command, on the virtual box and on phones."""

import json
import socket
import time
import urllib.request
from urllib.parse import urlsplit

import pytest

from montybox.virtual.box import folder_for
from montybox.web.game.box_view import PROMPT_ROWS
from montybox_fw.formats import record
from tests.plays.samples import groups, play, store
from tests.rig.boxes import archived, stored
from tests.rig.teacher import Computer, eventually

HOUR_S = 3600


def test_the_same_name_carries_on_no_name_asks_and_another_name_ends_it(db):
    with Computer("play") as computer:
        page = computer.tab("play")
        page.send(**{"class": {"label": "7B"}})
        page.expect("#class", "Report on 7B")
        page.play(2)
        computer.kill()
    with Computer("play", "--label", "7b", ahead_s=HOUR_S) as computer:
        computer.tab("play").play()
        computer.tab("play").expect("#results", "of 3")
        said = computer.stop()
        assert '"7B" carries on where it stopped' in said
        assert '"7B" can carry on' in said
    with Computer("play", ahead_s=2.5 * HOUR_S) as computer:
        page = computer.tab("play")
        page.expect("#lesson", "stopped during the class 7B. Carry on with it?")
        page.wait_until(lambda: page.is_in("ready"))
        page.press(1)
        with pytest.raises(AssertionError, match="gave up"):
            eventually(lambda: not page.is_in("ready"), patience_s=0.5)
        page.send(lesson="carry on")
        page.play()
        page.expect("#results", "of 4")
    with Computer("play", "--label", "8C", ahead_s=3 * HOUR_S) as computer:
        computer.tab("play").play()
        computer.tab("play").expect("#results", "of 1")
        assert "carries on" not in computer.stop()
    assert archived(db, "label") == ["7B"] * 4 + ["8C"]
    assert stored(db, "SELECT name, state FROM lessons ORDER BY name") == [("7B", "ended"), ("8C", "running")]


@pytest.mark.parametrize("how", ["too late", "no", "by hand", "left idle"])
def test_once_it_has_ended_the_page_says_so_and_rounds_have_no_name(db, how):
    with Computer("play", "--label", "7B") as computer:
        computer.tab("play").play()
    with Computer("play", ahead_s=2.1 * HOUR_S if how == "too late" else 0) as computer:
        page = computer.tab("play")
        if how != "too late":
            page.send(lesson="end interrupted" if how == "no" else "carry on")
        if how == "by hand":
            page.send(**{"class": {"label": ""}})
        if how == "left idle":
            page.expect("#class", "Report on 7B")
            computer.bend(ahead_s=2.1 * HOUR_S)
        late = ", since Montybox saw no play for two hours." if how in ("too late", "left idle") else "."
        page.expect("#lesson", f"The class 7B has ended{late}")
        page.play()
        page.expect("#results", "of 1")
    assert archived(db, "label") == ["7B", ""]


def test_a_name_of_only_spaces_is_refused_and_clears_nothing(db, run):
    assert "only spaces" in run("play", "--label", "  ", exit_code=2).stderr
    with Computer("play", "--label", "7B") as computer:
        page = computer.tab("play")
        page.play()
        page.send(**{"class": {"label": " \u00a0"}})
        page.expect("notice", "cannot be only spaces")
        page.play()
        page.expect("#results", "of 2")
    assert archived(db, "label") == ["7B", "7B"]


def test_a_lesson_that_another_command_is_running_is_left_alone(db):
    with Computer("play", "--label", "7A") as first:
        first.tab("play").play()
        with Computer("class", "--label", "7B"):
            first.tab("play").play()
    assert archived(db, "label") == ["7A", "7A"]
    assert stored(db, "SELECT state FROM lessons") == [("running",), ("running",)]


def test_renaming_the_class_in_play_keeps_it_one_class(db, run):
    with Computer("play", "--label", "7b typo") as computer:
        page = computer.tab("play")
        page.play()
        eventually(lambda: archived(db))
        assert "next rounds get the new name" in run("relabel", "7B", "--label", "7b typo").stderr
        page.expect("#class", "Report on 7B")
        page.play()
        page.expect("#results", "of 2")
    assert archived(db, "label") == ["7B", "7B"]


def test_phones_come_back_as_the_same_players_to_the_same_mystery_cap_and_tally(db, join):
    with Computer("class", "--label", "7B") as computer:
        link, teacher = computer.link(), computer.tab("class")
        one, two, banned = phones = [join(link) for _ in range(3)]
        teacher.send(game={"mode": "mystery", "cap": "2"})
        teacher.send(remove="3")
        one.expect("#title", "Mystery host 1")
        one.play()
        teacher.send(again=None)
        one.expect("#title", "Mystery host 2")
        one.play(2), two.play()
        eventually(lambda: len(archived(db)) == 4)
        tally, own_tally = tally_of(db), one.parts["box"]["screen"][PROMPT_ROWS:]
        computer.kill()
    with Computer("class") as computer:
        teacher = computer.tab("class")
        teacher.expect("#lesson", "Carry on with it?")
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", urlsplit(link).port), timeout=5)
        teacher.send(lesson="carry on")
        assert computer.link() == link
        for number, phone in enumerate(phones, start=1):
            phone.expect("#who", f"Player {number}")
        teacher.expect("#title", "7B: Mystery host 2")
        teacher.expect("#results", tally)
        assert one.parts["box"]["screen"][PROMPT_ROWS:] == own_tally
        one.expect("notice", "You have played your 2 rounds")
        banned.expect("notice", "taken you out")
        two.play()
        teacher.send(close=None)
        two.expect("notice", "That class has closed.")
    rounds = archived(db, "label, rule, box")
    assert [len({row[column] for row in rounds}) for column in range(3)] == [1, 2, 2]
    assert len(rounds) == 5


def tally_of(db):
    """As the projector words the second mystery's. Every pupil switches where there is a choice."""
    latest = "rule = (SELECT rule FROM mysteries WHERE number = 2) AND choice = 'switch'"
    ((wins, played),) = stored(
        db, f"SELECT count(nullif(car = pick, 1)), count(*) FROM rounds WHERE {latest}"
    )
    return f"won {wins} of {played}"


def test_each_pupil_has_one_vote_through_restarts_and_it_shows_with_no_rounds(db, run, join):
    phones = []
    for answer in ("stick", "switch"):
        with Computer("class", "--label", "7B") as computer:
            if not phones:
                phones += [join(computer.link()) for _ in range(4)]
                computer.tab("class").send(vote="before")
            for phone in phones:
                phone.vote(answer)
                phone.wait_until(lambda phone=phone, answer=answer: phone.has_voted(answer))
            computer.kill()
        (poll,) = json.loads(run("report", "--json", "--label", "7B").stdout)["votes"]
        assert poll["before"] == {"stick": 0, "switch": 0, "neither": 0} | {answer: 4}


def test_each_mystery_has_its_own_vote(db, run, join):
    with Computer("class", "--label", "7B") as computer:
        teacher, phone = computer.tab("class"), join(computer.link())
        teacher.send(game={"mode": "mystery", "cap": ""})
        for number, answer in ((1, "stick"), (2, "switch")):
            teacher.send(again=None)  # The one before the first is never played, and takes no number.
            teacher.send(vote="before")
            phone.expect("#title", f"Mystery host {number}")
            phone.vote(answer)
            phone.wait_until(lambda answer=answer: phone.has_voted(answer))
            teacher.send(vote=None)
            phone.play()
    votes = {group["mystery_number"]: group["votes"]["before"] for group in groups(run)}
    assert (votes[1], votes[2]) == (
        {"stick": 1, "switch": 0, "neither": 0},
        {"stick": 0, "switch": 1, "neither": 0},
    )


def test_with_no_class_the_page_and_the_report_number_mysteries_alike_through_a_restart(db, run):
    for numbers in ((1, 2), (3,)):
        with Computer("play") as computer:
            page = computer.tab("play")
            for number in numbers:
                page.send(change="new")
                page.expect("#title", f"Mystery host {number}")
                page.play()
    numbered = {group["mystery"]: group["mystery_number"] for group in groups(run)}
    assert [numbered[rule] for rule in archived(db, "rule")] == [1, 2, 3]


def test_an_envelopes_sheet_can_be_printed_after_a_restart():
    def sheet(computer):
        page = computer.tab("play")
        page.expect("#sealed", "Open its sheet")
        assert "takes the place" in page.parts["#replacing"]
        address = page.parts["#sealed"].split('href="/')[1].split('"')[0]
        return urllib.request.urlopen(computer.url + address).read()

    with Computer("play") as computer:
        computer.tab("play").wait_until(lambda: computer.tab("play").is_in("ready"))
        assert "takes the place" not in computer.tab("play").parts["#replacing"]
        computer.tab("play").send(envelope={"rounds": "5"})
        before = sheet(computer)
        computer.kill()
    with Computer("play") as computer:
        assert sheet(computer) == before


def test_rounds_that_a_pull_brings_count_as_the_classs_activity(db):
    with Computer("play", "--label", "7B", ahead_s=-3 * HOUR_S):
        pass
    [(lesson,)] = stored(db, "SELECT id FROM lessons")
    store(db, play(3, utc=round(time.time()) - 600), lesson=lesson)
    with Computer("play") as computer:
        computer.tab("play").expect("#lesson", "Carry on with it?")


def test_rounds_with_no_choice_are_still_counted_after_another_game(db):
    def play_until(voids):
        while sum(not choice.startswith("s") for choice in archived(db, "choice")) < voids:
            played = len(archived(db))
            page.play()
            eventually(lambda played=played: len(archived(db)) > played)

    with Computer("play") as computer:
        page = computer.tab("play")
        for voids, hosts in ((2, ["devil"]), (3, ["classic", "devil"])):
            for host in hosts:
                page.send(change=host)
                page.expect("#title", f"{host.title()} host")
            play_until(voids)
            page.expect("#results", f"Not in the tally: {voids} rounds")


def test_a_virtual_box_whose_log_cannot_be_read_holds_up_no_pupil(db, join):
    with Computer("play") as computer:
        computer.tab("play").play()
    (folder_for(db) / "log" / "notes.txt").write_text(record.seal('["montybox-notes",99]'))
    with Computer("start") as computer:
        computer.tab("play").expect("notice", "newer Montybox")
        computer.tab("class").send(open={"label": "7B"})
        join(computer.link()).play()
    assert archived(db, "source, label") == [("class", "7B"), ("virtual", "")]
