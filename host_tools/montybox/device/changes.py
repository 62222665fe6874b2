"""Changes to a real or a virtual box, spelt as for `montybox config`: checking them, and making them."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from montybox.archive.box.files import BoxFiles
from montybox.archive.labels import clean_text
from montybox.device.display_language import add_letters_of, language_file, prize_name, write_language
from montybox.device.rewiring import STANDARD, WIRING, rewired, wiring_value
from montybox.device.settings import (
    FOREIGN,
    Accepts,
    StandInForForeign,
    nothing_added,
    read_envelope,
    read_memory,
    read_settings,
)
from montybox.errors import InputError, MontyboxError
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import envelope, memory, settings, wiring
from montybox_fw.games import GAMES, MODES, game_of, is_added_game, is_host_name, rules
from montybox_fw.games.mystery import MYSTERY

# Keys that do something rather than hold a value, each with the one word that it takes.
TALLY, ENVELOPE = "tally", "envelope"
ACTIONS = {TALLY: "clear", MYSTERY: "new", ENVELOPE: "cancel", WIRING: STANDARD}
# Keys that are not in the settings file. The box's name is in its notes, and the language has its own file.
NAME, LANGUAGE = "name", "language"
_KEYS = sorted({*settings.defaults(), *wiring.KEYS, *ACTIONS, NAME, LANGUAGE})
LONGEST_NAME = 60
_LONGEST_NUMBER = 9  # digits. Python refuses to read a number of thousands.
_SPELLINGS = {"true": "on", "yes": "on", "false": "off", "no": "off"}

Changes = Mapping[str, str | int]
NO_CHANGES: Changes = {}


def parse_changes(words: Sequence[str]) -> Changes:
    """Check each KEY=VALUE, before any box is disturbed. Spaces around the = are allowed.

    What a maker may have added to the firmware is let through, for `refuse_unless` to put to the box.
    """
    changes: dict[str, str | int] = {}
    for key, text in _pairs(words):
        value = _value(key, text)
        if not _may_have_been_added(key, value):
            _check(key, value)
        if key in changes and changes[key] != value:
            raise InputError(f"{key} is given twice. Keep one.")
        changes[key] = value
    _check_together(changes)
    return changes


def refuse_unless(accepts: Accepts, changes: Changes) -> None:
    """Refuse whatever the standard firmware would, unless the box's own `accepts` it."""
    for key, value in changes.items():
        if _may_have_been_added(key, value) and not accepts(key, value):
            _check(key, value)


def added_by_a_maker(changes: Changes) -> Changes:
    return {key: value for key, value in changes.items() if _may_have_been_added(key, value)}


def apply_changes(files: BoxFiles, changes: Changes, accepts: Accepts = nothing_added) -> None:
    """Write all but the name. This also repairs damaged settings. The box reads them when it next starts."""
    refuse_unless(accepts, changes)
    stored, remembered = read_settings(files, accepts), read_memory(files)
    if isinstance(stored, StandInForForeign):
        raise MontyboxError(
            lazy_gettext(
                "The box's {file} cannot be changed: {foreign}.", file=settings.FILE, foreign=FOREIGN
            ),
            "Run `montybox flash`.",
        )
    wiring_before = stored.wiring.text()
    change_settings(stored, changes)
    # The wiring goes first, so that a power cut cannot leave a box on pins that it should have given up.
    if changes_wiring(changes) or stored.wiring.text() != wiring_before:
        files.replace(wiring.FILE, stored.wiring.text())
    files.replace(settings.FILE, stored.text())
    if TALLY in changes:
        remembered.clear_tally()
        files.replace(memory.FILE, remembered.text())
    if LANGUAGE in changes:
        write_language(files, str(changes[LANGUAGE]))
    add_letters_of(files, stored.prize_names().values())
    if ENVELOPE in changes:
        _cancel_envelope(files)


def changes_wiring(changes: Changes) -> bool:
    return any(key == WIRING or key in wiring.KEYS for key in changes)


def _may_have_been_added(key: str, value: str | int) -> bool:
    if key == "host":
        return value not in MODES and is_host_name(str(value))
    if key == "game":
        return is_added_game(str(value))
    return key.isidentifier() and not get_close_matches(key, _KEYS, n=1)  # A near miss is a slip.


def _pairs(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """A value runs up to the next KEY=, so that a name may have spaces."""
    before_first_key, *keys_and_values = re.split(r"(?:^|\s)([\w-]*)\s*=", " ".join(words))
    if stray := before_first_key.strip():
        raise InputError(f"Write each change as KEY=VALUE, such as host=lazy, not {stray}.")
    keys, values = keys_and_values[::2], keys_and_values[1::2]
    for key, text in zip(keys, values, strict=True):
        yield key.lower().replace("-", "_"), text.strip()


def _value(key: str, text: str) -> str | int:
    if key == NAME:
        return clean_text(text)
    if key in settings.PRIZE_KEYS:
        return prize_name(text)
    if key in wiring.KEYS:
        return wiring_value(key, text)
    if text.isdecimal() and len(text) <= _LONGEST_NUMBER:
        return int(text)
    word = text.lower()
    if key == LANGUAGE:  # Here "no" is the code for Norwegian.
        return word
    return _SPELLINGS.get(word, word)


def _check(key: str, value: str | int) -> None:
    if key not in _KEYS:
        close = get_close_matches(key, _KEYS, n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise InputError(
            f"There is no setting called {key or 'nothing'}.{hint}", "`montybox config --help` lists them."
        )
    if key == NAME:
        if len(str(value)) > LONGEST_NAME:
            raise InputError(f"A box's name can have at most {LONGEST_NAME} letters.")
    elif key == LANGUAGE:
        language_file(str(value))  # It refuses a language that this computer lacks.
    elif key in ACTIONS:
        if value != ACTIONS[key]:
            raise InputError(f"The only change to {key} is {key}={ACTIONS[key]}.")
    elif key == "host" and value in MODES:
        game = game_of(str(value))
        if not game.has_hosts:
            raise InputError(f"{game.title(game.name)} is a game of its own. Write game={game.name}.")
    elif key not in wiring.KEYS and (fault := settings.fault_in(key, value)):
        raise InputError(f"{fault}.")


def _check_together(changes: Changes) -> None:
    game = game_of(str(changes.get("game", GAMES[0].name)))
    if not game.has_hosts and ("host" in changes or MYSTERY in changes):
        raise InputError(
            f"{game.title(game.name)} has no host. Give game={game.name} alone, or leave it out."
        )
    if MYSTERY in changes and changes.get("host", MYSTERY) != MYSTERY:
        raise InputError("mystery=new chooses the mystery host, so it cannot go with another host.")


def change_settings(stored: settings.Settings, changes: Changes) -> None:
    """Only in memory. It refuses changes that do not fit together with the rest."""
    stored.wiring = rewired(stored.wiring, changes)
    kept_elsewhere = {*ACTIONS, NAME, LANGUAGE, *wiring.KEYS}
    if stored.wiring.is_hinged():
        kept_elsewhere.update(settings.default_pulses())
    stored.values.update({key: value for key, value in changes.items() if key not in kept_elsewhere})
    if "host" in changes:
        stored.set_mode(str(changes["host"]))
    if MYSTERY in changes:
        stored.set_mode(MYSTERY)
        stored.values[MYSTERY] = ""  # A new one is drawn below.
    for door in rules.DOORS:
        if not stored.in_order(door):
            raise InputError(
                lazy_gettext(
                    "Door {door}'s closed pulse must lie between its goat and car pulses.", door=door
                ),
                "If the doors only open and shut, add doors=hinged.",
            )
    stored.draw_mystery(lambda: os.urandom(1)[0])


def _cancel_envelope(files: BoxFiles) -> None:
    held = read_envelope(files)
    if held.cars:
        held.empty()
        files.replace(envelope.FILE, held.text())
