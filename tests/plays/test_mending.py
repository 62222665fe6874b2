"""Renaming, removing and importing: what is said before and after, and undoing them."""

import json
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from montybox.actions import mend
from montybox.actions.importing import import_plays
from montybox.actions.reading import make_filters
from montybox.archive.database import open_archive
from montybox.archive.envelopes import ENVELOPES, SealedCars
from montybox.archive.lessons import ENDED, LESSONS, RUNNING, VOTES, Lesson, Vote
from montybox.readers.load import load
from tests.plays.samples import NOON, classes, play, store, write_log
from tests.rig.boxes import archived, command, fill_log
from tests.rig.terminal import Terminal

ROUNDS = play(200)


def start_lesson(db, name, lesson="0000beef", votes=0, state=RUNNING):
    with open_archive(db, create=True) as archive:
        LESSONS.save(archive, Lesson(lesson, name, NOON, NOON, state))
        for player in range(votes):
            VOTES.save(archive, Vote(lesson, player, "classic", "before", "stick"))
    return lesson


def contents(db):
    with closing(sqlite3.connect(db)) as connection:
        return [line for line in connection.iterdump() if "sqlite_sequence" not in line]


def test_renaming_into_a_class_that_exists_says_so_first_and_can_be_undone(run, db):
    store(db, ROUNDS[:30], "7A"), store(db, ROUNDS[30:70], "7B")
    preview = run("relabel", "7A", "--label", "7B", "--dry-run")
    assert preview.stdout == 'This will rename 40 rounds of "7B" to "7A".\n'
    assert '"7A" has 30 rounds already' in preview.stderr
    assert classes(run) == {"7A": 30, "7B": 40}
    assert 'Relabelled 40 rounds from "7B" to "7A"' in run("relabel", "7A", "--label", "7B").stdout
    assert classes(run) == {"7A": 70}
    assert 'old names again: 40 rounds of "7B"' in run("undo").stdout
    assert classes(run) == {"7A": 30, "7B": 40}
    assert "no relabel, remove or import to undo" in run("undo", exit_code=1).stderr


def test_round_numbers_in_two_boxes_name_each_class_and_a_terminal_asks(run, db):
    store(db, ROUNDS[:90], "7A"), store(db, ROUNDS[:60], "8C", box="B2", log="L00000002")
    for answer, expected in (("n", {"7A": 90, "8C": 60}), ("y", {"7A": 50, "7B": 60, "8C": 40})):
        with Terminal("relabel", "7B", "--rounds", "41-80") as terminal:
            terminal.expect('40 rounds of "7A" and 20 rounds of "8C"')
            terminal.expect("in 2 logs")
            terminal.answer("Go ahead?", answer)
            assert terminal.exit_code() == 0
        assert classes(run) == expected


def test_a_class_in_play_stays_one_class_through_a_rename_and_its_undo(run, db):
    lesson = start_lesson(db, "7b typo")
    store(db, ROUNDS[:3], lesson=lesson)
    plan = mend.plan_relabel(db, "7B", make_filters(label="7b typo"))
    store(db, ROUNDS[3:5], lesson=lesson)  # while the teacher reads the preview
    assert mend.carry_out(db, plan).classes == {"7b typo": 5}
    store(db, ROUNDS[5:9], "7b typo", lesson=lesson)  # The box has yet to hear of it.
    assert classes(run) == {"7B": 9}
    assert 'again: 9 rounds of "7b typo"' in run("undo").stdout
    store(db, ROUNDS[9:10], "7B", lesson=lesson)
    assert classes(run) == {"7b typo": 10}


def test_renaming_the_first_rounds_of_a_class_in_play_leaves_it_its_name(run, db):
    lesson = start_lesson(db, "7B")
    store(db, ROUNDS[:3], lesson=lesson)
    assert "next rounds keep the old name" in run("relabel", "staff test", "--rounds", "1-3").stderr
    store(db, ROUNDS[3:8], lesson=lesson)
    run("relabel", "7C", "--label", "7B")
    store(db, ROUNDS[8:10], lesson=lesson)
    assert classes(run) == {"staff test": 3, "7C": 7}


def test_a_class_that_has_only_voted_is_reported_renamed_and_removed(run, db):
    def votes(*filters):
        return [(each["label"], each["before"]["stick"]) for each in report(*filters)["votes"]]

    def report(*filters):
        return json.loads(run("report", "--json", *filters).stdout)

    start_lesson(db, "7b typo", votes=4)
    run("relabel", "7B", "--label", "7b typo")
    assert (votes(), votes("--label", "7B"), votes("--label", "7A")) == ([("7B", 4)], [("7B", 4)], [])
    assert "Votes of 7B" in run("report").stdout
    assert 'Removed the class "7B" and 4 votes' in run("remove", "--label", "7B").stdout
    assert votes() == []
    run("undo")
    assert votes() == [("7B", 4)]


def test_removed_rounds_stay_away_from_a_pull_a_backup_and_a_new_laptop(run, pull, unplugged, db, other):
    backups = [db.with_name(f"{name}.sqlite") for name in ("older", "newer")]
    fill_log(unplugged, rounds=30)
    pull(unplugged.plug_in(), "--label", "staff test")
    run("backup", backups[0])
    assert run("remove", "--label", "staff test").stdout == 'Removed 30 rounds of "staff test".\n'
    unplugged.unplug()
    fill_log(unplugged, rounds=40)
    pulled = pull(unplugged.plug_in(), "--label", "7B")
    assert (pulled["new"], pulled["missing"]) == (10, 0)
    assert "30 removed rounds are left out" in run("import", backups[0]).stdout
    assert (classes(run), run("report").stderr) == ({"7B": 10}, "")

    run("backup", backups[1])
    for backup in reversed(backups):
        run("import", backup, "--db", other)
    assert pull(unplugged, "--db", other)["new"] == 0
    assert classes(run, other) == {"7B": 10}
    run("undo")
    assert classes(run) == {"7B": 10, "staff test": 30}


def test_a_colleagues_removal_takes_nothing_from_my_archive(run, db, other):
    store(db, ROUNDS[:20], "7B"), store(other, ROUNDS[:20], "7B")
    run("remove", "--label", "7B", "--db", other)
    assert "20 rounds were removed in the files" in run("import", other).stderr
    assert classes(run) == {"7B": 20}


def test_nor_does_it_keep_out_my_classs_rounds_that_are_still_on_the_box(run, db, other):
    lesson = start_lesson(db, "7B")
    store(other, ROUNDS[:30], "7B", lesson=lesson), store(other, ROUNDS[30:50], "9C")
    run("remove", "--label", "7B", "--db", other)
    run("import", other)
    store(db, ROUNDS[:30], lesson=lesson)
    assert classes(run) == {"7B": 30, "9C": 20}


def test_other_rounds_that_an_import_keeps_out_are_named_by_it_and_by_the_next_pull(run, unplugged, other):
    fill_log(unplugged, rounds=30)
    run("pull", "--device", unplugged.plug_in().port, "--label", "not mine", "--db", other)
    run("remove", "--label", "not mine", "--db", other)
    assert 'stay out here too: 30 rounds of "not mine"' in run("import", other).stdout
    assert "30 rounds on the box are left out" in run("pull", "--device", unplugged.port).stderr
    assert "left out" not in run("pull", "--device", unplugged.port).stderr
    run("undo")
    assert classes(run) == {"not mine": 30}


def test_adding_one_class_of_a_backup_keeps_its_removed_rounds_away_too(run, db, other):
    store(other, ROUNDS[:5], "staff test"), store(other, ROUNDS[5:30], "7A")
    run("remove", "--label", "staff test", "--db", other)
    import_plays(load([other], make_filters(label="7A")), db)
    store(db, ROUNDS[:30], "staff test")
    assert (classes(run), run("report").stderr) == ({"7A": 25}, "")


def test_a_class_that_a_file_calls_otherwise_stays_whole_and_both_names_are_said(run, db, other):
    store(db, ROUNDS[:10], lesson=start_lesson(db, "7b typo"))
    store(other, ROUNDS[:30], lesson=start_lesson(other, "7B"))
    assert '30 rounds are "7b typo" in the archive and "7B" in the files' in run("import", other).stderr
    assert classes(run) == {"7b typo": 30}


def test_a_class_whose_rounds_are_still_on_the_box_is_renamed_only_by_name(run, db):
    lesson = start_lesson(db, "7A", state=ENDED)
    store(db, ROUNDS[:10])
    assert "7A" not in run("relabel", "9C", "--since", "2000-01-01").stdout
    assert "No round matches" in run("relabel", "9C", "--source", "class", exit_code=1).stderr
    renamed = run("relabel", "7B", "--label", "7A")
    assert 'This will rename the class "7A" to "7B"' in renamed.stderr
    store(db, ROUNDS[10:40], "7A", lesson=lesson)
    assert classes(run) == {"9C": 10, "7B": 30}


def test_votes_go_only_with_their_class_and_are_counted_before_and_after(run, db):
    def votes():
        return len(json.loads(run("report", "--json").stdout)["votes"])

    store(db, ROUNDS[:2], lesson=start_lesson(db, "7B", votes=25, state=ENDED))
    assert run("remove", "--source", "box").stdout == 'Removed 2 rounds of "7B".\n'
    assert votes() == 1
    run("undo")
    removed = run("remove", "--label", "7B")
    assert 'This will remove 2 rounds of "7B" and 25 votes.' in removed.stderr
    assert (removed.stdout, votes()) == ('Removed 2 rounds of "7B" and 25 votes.\n', 0)
    assert 'These are back: 2 rounds of "7B" and 25 votes.' in run("undo").stdout


def test_a_backup_lets_nobody_join_a_class_or_see_an_envelopes_cars(run, db, other):
    with open_archive(db, create=True) as archive:
        LESSONS.save(archive, Lesson("0000beef", "7B", NOON, NOON, RUNNING, code="kxqzw", key="secret-key"))
        ENVELOPES.save(archive, SealedCars("abcd", "312213321123"))
    run("backup", other)
    for secret in (b"kxqzw", b"secret-key", b"312213321123"):
        assert (secret in db.read_bytes(), secret in other.read_bytes()) == (True, False)


def test_undoing_an_import_keeps_what_a_box_has_brought_since(run, db, other):
    store(other, ROUNDS[:30], "7A")
    assert 'This will add 30 rounds of "7A"' in run("import", other).stderr
    store(db, ROUNDS[20:40], "7A")
    assert 'taken out again: 20 rounds of "7A"' in run("undo").stdout
    assert archived(db) == list(range(21, 41))


def test_an_import_that_adds_nothing_leaves_nothing_to_undo_and_a_dry_run_no_archive(run, db, other):
    store(other, ROUNDS[:30], "7A")
    assert 'add 30 rounds of "7A"' in run("import", other, "--dry-run").stdout
    assert not db.exists()
    run("import", other), run("import", other), run("undo")
    assert archived(db) == []


@pytest.mark.parametrize(
    ("arguments", "exit_code", "words"),
    [
        (["remove"], 2, "Say which rounds"),
        (["remove", "--label", "7Z"], 1, 'The labels are "7A"'),
        (["relabel", " \u00a0\u200b", "--label", "7A"], 2, "only spaces"),
        (["relabel", "7A", "--label", "7a"], 1, "have that name already"),
        (["pull", "--label", "  "], 2, "only spaces"),
    ],
)
def test_a_slip_gets_one_message_and_changes_nothing(run, db, arguments, exit_code, words):
    store(db, ROUNDS[:5], "7A")
    before = db.read_bytes()
    assert words in run(*arguments, exit_code=exit_code).stderr
    assert db.read_bytes() == before


CHOICES = [["--label", name] for name in ("7A", "7B", "")] + [["--rounds", "1-15"], ["--rounds", "12-60"]]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(["7A", "7B", "", "remove", "import"]), st.sampled_from(CHOICES))))
def test_undoing_any_changes_passes_back_through_every_state(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("undo")
    db, other = folder / "plays.sqlite", folder / "other.sqlite"
    store(db, ROUNDS[:20], lesson=start_lesson(db, "7A", votes=2)), store(db, ROUNDS[20:30])
    store(other, ROUNDS[15:50], lesson=start_lesson(other, "7B", "0000cafe", votes=3))
    command("remove", "--rounds", "45-50", "--db", other)
    files, states = [other, write_log(folder / "log", ROUNDS[40:60])], [contents(db)]
    for number, (step, filters) in enumerate(steps[:6]):
        arguments = {"remove": ["remove", *filters], "import": ["import", files[number % 2]]}
        before = mend.latest_change(db)
        command(*arguments.get(step, ["relabel", step, *filters]), "--db", db, exit_codes=(0, 1))
        if mend.latest_change(db) == before:
            assert contents(db) == states[-1]
        else:
            states.append(contents(db))
    for state in reversed(states[:-1]):
        command("undo", "--db", db)
        assert contents(db) == state
