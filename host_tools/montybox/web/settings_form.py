"""A box's settings as a form, and a filled form as changes."""

from collections.abc import Mapping

from montybox import languages
from montybox.archive.labels import clean_text
from montybox.config import LANGUAGE, LONGEST_NAME, NAME, Changes, parse_changes
from montybox.views.html import render
from montybox.words import say, told, told_n
from montybox_fw.formats.settings import CHOICES, Settings
from montybox_fw.games import MODES, game_of

# What the page may ask for with one click, as `montybox config` would spell it.
CHANGES = {
    **{mode: f"host={mode}" if game_of(mode).has_hosts else f"game={mode}" for mode in MODES},
    "clear": "tally=clear",
    "new": "mystery=new",
    "unseal": "envelope=cancel",
}
LABELS = {
    "wait": told("Time allowed for a choice"),
    "sound": told("The box's sounds"),
    "menu": told("The box's own menu (hold Stick and Switch)"),
    "remote": told("This page can press the box's buttons"),
}
VALUES = {
    "on": told("On"),
    "off": told("Off"),
    **{
        wait: told_n("{count} minute", "{count} minutes", int(wait.removesuffix("min")))
        for wait in CHOICES["wait"]
    },
}


def mode_titles() -> dict[str, str]:
    return {mode: game_of(mode).title(mode) for mode in MODES}


def values_of(settings: Settings, name: str | None, language: str) -> dict[str, str]:
    """A virtual box has no `name` or `language`, and is always played from the page."""
    values = {key: str(settings.values[key]) for key in LABELS if name is not None or key != "remote"}
    return values if name is None else values | {NAME: name, LANGUAGE: language}


def form_for(mode: str, values: Mapping[str, str]) -> str:
    """With no `values`, only the game is known."""
    switches = [
        (key, say(label), {choice: say(VALUES[choice]) for choice in CHOICES[key]})
        for key, label in LABELS.items()
        if key in values
    ]
    if LANGUAGE in values:
        names = {values[LANGUAGE]: values[LANGUAGE]} | {each.code: each.name for each in languages.usable()}
        switches.append((LANGUAGE, say("The language of the box's display"), names))
    return render("web/pages/settings.html", modes=mode_titles(), mode=mode, switches=switches, values=values)


def changes_in(form: Mapping[str, object], mode: str, values: Mapping[str, str]) -> Changes:
    """Only what differs from what was shown, since the box's own menu may have changed the rest."""
    changes: dict[str, str | int] = {
        key: str(form[key])
        for key, old in values.items()
        if key in LABELS and form.get(key, old) != old and form[key] in CHOICES[key]
    }
    if NAME in values and form.get(NAME, values[NAME]) != values[NAME]:
        changes[NAME] = clean_text(str(form[NAME])[:LONGEST_NAME])
    if LANGUAGE in values and str(form.get(LANGUAGE)) in set(languages.codes()) - {values[LANGUAGE]}:
        changes[LANGUAGE] = str(form[LANGUAGE])
    if form.get("mode") in MODES and form["mode"] != mode:
        changes |= parse_changes([CHANGES[str(form["mode"])]])
    return changes
