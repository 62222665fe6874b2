"""A box's settings as the fields of a form, and changes to them in words."""

from markupsafe import Markup

from montybox import languages
from montybox.device.changes import ENVELOPE, LANGUAGE, LONGEST_NAME, NAME, TALLY, Changes
from montybox.languages.messages import Text, gettext, lazy_gettext, lazy_ngettext
from montybox.live.settings import OPTIONS, BoxSettings, mode_set_by
from montybox.puzzles.box_game import game_title
from montybox.views.html import render
from montybox.web.game.game_view import game_choices
from montybox_fw.formats import wiring
from montybox_fw.formats.settings import CHOICES, LONGEST_PRIZE, PRIZE_KEYS
from montybox_fw.formats.wiring_checks import EXAMPLES
from montybox_fw.games.mystery import MYSTERY

_LABELS = {
    "wait": lazy_gettext("Time allowed for a choice"),
    "sound": lazy_gettext("The box's sounds"),
    "menu": lazy_gettext("The box's own menu (hold Stick and Switch)"),
    "remote": lazy_gettext("This page can press the box's buttons"),
    "exhibit": lazy_gettext("Run as an exhibit (no menu, and 20 s for a choice)"),
    NAME: lazy_gettext("The box's name in reports"),
    LANGUAGE: lazy_gettext("The language of the box's display"),
    "car_name": lazy_gettext("What the display calls the car"),
    "goat_name": lazy_gettext("What the display calls a goat"),
    "buttons": lazy_gettext("Buttons: door 1, 2, 3, stick, switch"),
    "pressed": lazy_gettext("A pressed button makes its pin"),
    "servos": lazy_gettext("Servos: door 1, 2, 3"),
    "doors": lazy_gettext("The doors"),
    "lamps": lazy_gettext("Lamps: door 1, 2, 3"),
    "choice_lamps": lazy_gettext("Lamps in the buttons: stick, switch"),
    "strip": lazy_gettext("Light strip: its pin, and how many pixels"),
    "buzzer": lazy_gettext("Buzzer"),
    "i2c": lazy_gettext("Display and clock: SDA, SCL"),
    "i2c_driver": lazy_gettext("Their I2C is done by"),
}
_VALUE_NAMES = {
    "on": lazy_gettext("On"),
    "off": lazy_gettext("Off"),
    "low": lazy_gettext("Low (ground)"),
    "high": lazy_gettext("High (3.3 V)"),
    "turning": lazy_gettext("Turn to show a prize"),
    "hinged": lazy_gettext("Only open and shut"),
    "hardware": lazy_gettext("Hardware"),
    "software": lazy_gettext("Software"),
    **{
        wait: lazy_ngettext("{count} minute", "{count} minutes", int(wait.removesuffix("min")))
        for wait in CHOICES["wait"]
    },
}
_CHOICES = {key: CHOICES[key] for key in OPTIONS} | wiring.CHOICES
_LONGEST_TEXTS = {NAME: LONGEST_NAME} | dict.fromkeys(PRIZE_KEYS, LONGEST_PRIZE)
# Changes that do something once, and set no value.
_ACTIONS = {
    TALLY: lazy_gettext("Clear tally"),
    MYSTERY: lazy_gettext("New mystery"),
    ENVELOPE: lazy_gettext("Stop playing the envelope"),
}


def settings_fields(settings: BoxSettings) -> Markup:
    menus: dict[str, dict[str, Text]] = {
        key: {value: _VALUE_NAMES[value] for value in choices} for key, choices in _CHOICES.items()
    }
    for key in wiring.CHOICES:
        if settings.values.get(key) == "":  # It was lost to damage, and only the user knows it.
            menus[key] = {"": "", **menus[key]}
    if LANGUAGE in settings.values:
        on_box = settings.values[LANGUAGE]
        menus[LANGUAGE] = {on_box: on_box}  # This computer may not have the box's language.
        menus[LANGUAGE] |= _language_names()
    return render(
        "web/game/settings.html",
        modes=game_choices(),
        mode=settings.mode,
        values=settings.values,
        menus=menus,
        labels=_LABELS,
        longest=_LONGEST_TEXTS,
        wiring_keys=[key for key in wiring.KEYS if key in settings.values],
        standard=wiring.PINS,
        examples=EXAMPLES,
        no_pins=wiring.NONE,
        has_lost_wiring=any(settings.values.get(key) == "" for key in wiring.KEYS),
    )


def changes_in_words(changes: Changes) -> str:
    words = [str(_ACTIONS[key]) for key in changes if key in _ACTIONS]
    mode = mode_set_by(changes)
    if mode and MYSTERY not in changes:
        words.append(f"{gettext('Game')}: {game_title(mode)}")
    for key, value in changes.items():
        if key in _LABELS:
            words.append(f"{_LABELS[key]!s}: {_value_name(key, str(value))!s}")
    return ", ".join(words)


def _value_name(key: str, value: str) -> Text:
    if key in _CHOICES:
        return _VALUE_NAMES[value]
    if key == LANGUAGE:
        return _language_names().get(value, value)
    return value


def _language_names() -> dict[str, str]:
    return {language.code: language.name for language in languages.usable()}
