"""The built-in catalogues are whole, and a teacher's own is read as it is saved."""

import codecs
import pickle
from fractions import Fraction

import pytest
from babel.messages import Message

from dev import sentences
from montybox import languages, simulate
from montybox.device.changes import parse_changes
from montybox.errors import ArgumentError
from montybox.languages import speaking
from montybox.languages.catalogue import fault_in
from montybox.languages.display import file_for_the_box
from montybox.languages.messages import (
    gettext,
    joined,
    lazy_gettext,
    listed,
    ngettext,
)
from montybox.languages.numbers import chance, number, round_number
from montybox.puzzles.inputs import whole
from montybox.web.game.settings_view import changes_in_words
from montybox_fw import words
from montybox_fw.engine.screens import COLUMNS
from montybox_fw.games import MODES, game_of

CODES = ("de", "es", "fr")
WIDEST_GAPS = {
    "held": 1,
    "other": 1,
    "opened": 1,
    "door": 1,
    "case": 1,
    "wins": 1,
    "cases": 3,
    "choice": "x" * 8,
    "percent": 99,
    "number": 999,
    "rounds": 999,
    "prize": "x" * 12,
}


def test_the_template_lists_every_sentence():
    assert sentences.TEMPLATE.read_text("utf-8") == sentences.as_text(sentences.template()), (
        "run `make words`"
    )


@pytest.mark.parametrize("code", CODES)
def test_no_sentence_is_missing_stale_or_faulty(code):
    wanted = {(each.id, each.context) for each in sentences.read(sentences.TEMPLATE) if each.id}
    held = [each for each in sentences.read(languages.BUILT_IN / f"{code}.po") if each.id]
    assert {(each.id, each.context) for each in held} == wanted, "run `make words`"
    assert [each.id for each in held if each.fuzzy or not (all(each.string) and each.string)] == []
    assert languages.named(code).faults == ()


@pytest.mark.parametrize("code", ["en", *CODES])
def test_every_row_of_the_display_fits_and_can_be_drawn(code):
    shown = [each.id for each in sentences.read(sentences.TEMPLATE) if each.context]
    with speaking(languages.named(code)):
        items = [game_of(mode).title(mode) for mode in MODES]
        items += map(
            words.say,
            (
                words.KEEP_TALLY,
                words.CLEAR_TALLY,
                words.NEW_MYSTERY,
                words.SHOW_WHY,
                words.SOUND_ON,
                words.SOUND_OFF,
            ),
        )
        longest = max(items, key=len)
        texts = [
            words.say(text, **WIDEST_GAPS, game=longest, action=longest, sound=longest) for text in shown
        ]
        rows = [row for text in texts for row in text.split("\n")]
    assert [row for row in rows if len(row) > COLUMNS] == []
    assert file_for_the_box(languages.named(code))


@pytest.mark.parametrize(
    ("message", "fault"),
    [
        (Message("Door {door}", "Porta"), "{door} is lost"),
        (Message("Door {door}", "Porta {door} {porta}"), "{porta} is lost or misspelt"),
        (Message("Door {door}", "Porta {door.real}"), "lost or misspelt"),
        (Message("Door {door}", "Porta {door"), "a brace is not closed"),
        (Message(("{count} car", "{count} cars"), ("un'auto", "")), "is empty"),
        (Message("A goat!\nYou lose", "Una capra!", context="display"), "as many rows"),
        (Message("Envelope {number}/{rounds}", "Enveloppe {number}/{rounds}", context="display"), "only 16"),
    ],
)
def test_a_faulty_translation_is_found(message, fault):
    assert fault in fault_in(message)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", "0 rounds and 12,345 rounds; 2/3 (66.7%); 2 million"),
        ("de", "0 Runden und 12.345 Runden; 2/3 (66,7\xa0%); 2 Millionen"),
        ("fr", "0 manche et 12\u202f345 manches; 2/3 (66,7\xa0%); 2 millions"),
    ],
)
def test_plurals_and_numbers_are_the_languages_own(code, expected):
    with speaking(languages.named(code)):
        rounds = listed(ngettext("{count} round", "{count} rounds", count) for count in (0, 12_345))
        assert f"{rounds}; {chance(Fraction(2, 3))}; {round_number(2e6)}" == expected


def test_a_message_is_translated_when_it_is_read_and_a_users_text_never_changes():
    with speaking(languages.named("de")):
        text = joined(
            lazy_gettext("Class: {label}.", label="Stick"),
            lazy_gettext("Last round: {story}", story=lazy_gettext("Stick")),
        )
        assert (text.english, str(text)) == (
            "Class: Stick. Last round: Stick",
            "Klasse: Stick. Letzte Runde: Bleiben",
        )


ITALIAN = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"

msgid "Why?"
msgstr "Perché?"

msgid "Door {door}"
msgstr "Porta {porta}"

#, fuzzy
msgid "Close"
msgstr "Vicino"

msgid "Save"
msgstr ""

msgctxt "display"
msgid "Stick"
msgstr "Tieni ž"
"""


@pytest.fixture
def own(tmp_path, monkeypatch):
    monkeypatch.setenv("MONTYBOX_LANGUAGES", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(
    "saved",
    [
        ITALIAN.encode(),
        codecs.BOM_UTF8 + ITALIAN.replace("\n\n", "\r\n\r\n").encode(),
        ITALIAN.encode("utf-16"),
        ITALIAN.replace("UTF-8", "CP1252").encode("cp1252"),
    ],
)
def test_a_teachers_catalogue_needs_no_code_and_its_faults_stay_in_english(own, saved):
    (own / "IT.po").write_bytes(saved)
    with speaking(languages.named("it")):
        said = [gettext("Why?"), gettext("Door {door}", door=1), gettext("Close"), gettext("Save")]
    assert said == ["Perché?", "Door 1", "Close", "Save"]
    assert languages.faults() == ['IT.po, line 8: {door} is lost or misspelt, so "Door {door}" stays.']


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("italian.po", ITALIAN.encode(), "by its language's code"),
        ("it.po", ITALIAN.encode("cp1252"), "Save it again, as UTF-8"),
        ("it.po", b"Why? = Perche?\n", "cannot be read as a catalogue"),
        ("it.po", b"", "holds no sentences"),
        ("pt.po", ITALIAN.encode(), "There is no language 'it'. Choose from de, en, es, fr, pt."),
    ],
)
def test_a_catalogue_that_cannot_be_used_gets_one_message(own, run, name, content, message):
    (own / name).write_bytes(content)
    code = "italian" if name == "italian.po" else "it"
    assert message in " ".join(run("share", own / "a.html", "--language", code, exit_code=2).output.split())


def test_poedits_notes_on_obsolete_sentences_are_no_fault(own):
    obsolete = '\n#, fuzzy\n#~| msgid "Was"\n#~ msgid "Is"\n#~ msgstr "Ist"\n'
    (own / "de.po").write_text('msgid "Stick"\nmsgstr "Behalten"\n' + obsolete, "utf-8")
    assert (languages.named("de").on_page("Stick"), languages.faults()) == ("Behalten", [])


def test_a_broken_correction_is_read_once_and_named_and_the_built_in_language_stays(own, monkeypatch):
    (own / "de.po").write_text('msgid "Stick"\nmsgstr "Behalten"\nnonsense\n', "utf-8")
    assert languages.named("de").on_page("Stick") == "Bleiben"
    monkeypatch.setattr("montybox.languages.catalogue.read_catalogue", pytest.fail)
    assert languages.named("de").on_page("Stick") == "Bleiben"
    (fault,) = languages.faults()
    assert "de.po cannot be read" in fault


def test_a_catalogue_that_was_made_for_release_1_still_translates_errors(own):
    (own / "it.po").write_text(
        ITALIAN + '\nmsgid "<{name}> must be from {least} to {most}, not {number}."\n'
        'msgstr "<{name}> va da {least} a {most}, non {number}."\n'
        '\nmsgid "<priors> needs at least one weight above 0 and none below, such as 2,1,1."\n'
        'msgstr "<priors> richiede un peso positivo."\n',
        "utf-8",
    )
    said = []
    for wrong in ({"trials": 0}, {"priors": "0,0,0"}):
        with pytest.raises(ArgumentError) as refusal:
            simulate(**wrong)
        with speaking(languages.named("it")):
            said.append(str(refusal.value.worded(str.upper)))
    assert said[0].startswith("TRIALS va da 1 a ")
    assert said[1] == "PRIORS richiede un peso positivo."


def test_an_error_has_plain_arguments_and_keeps_its_translation_between_processes():
    with pytest.raises(ArgumentError) as refusal:
        simulate(doors=1)
    copy = pickle.loads(pickle.dumps(refusal.value))
    assert copy.args[0].startswith("doors must be from 3")
    with speaking(languages.named("de")):
        assert str(copy).startswith("--doors must be")
        assert "muss" in str(copy.notice.what)


def test_a_waiting_change_names_its_language():
    assert changes_in_words({"language": "fr"}).endswith(": Français")


def test_a_letter_that_the_display_cannot_draw_is_refused(own, run):
    (own / "it.po").write_text(ITALIAN, "utf-8")
    assert "cannot draw ž" in run("config", "language=it", exit_code=2).output


def test_norwegian_is_not_taken_for_off(own):
    (own / "no.po").write_text(ITALIAN.replace(" ž", ""), "utf-8")
    assert parse_changes(["language=no", "sound=no"]) == {"language": "no", "sound": "off"}


def test_a_number_can_be_typed_as_the_page_prints_it():
    for code in ("en", *CODES):
        with speaking(languages.named(code)):
            assert whole("trials", number(1_000_000), 1, 10**9) == 1_000_000
