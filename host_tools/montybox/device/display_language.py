"""The language of a box's display. It is a file of its own on the box, which holds the translated words."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from montybox import languages
from montybox.archive.box.files import BoxFiles, salvage, too_new
from montybox.archive.labels import clean_text
from montybox.device.settings import read_settings
from montybox.errors import InputError, MontyboxError
from montybox.languages.display import file_for_the_box, letters
from montybox.languages.messages import lazy_gettext
from montybox_fw.formats import language
from montybox_fw.formats.settings import LONGEST_PRIZE


def read_language(files: BoxFiles) -> str:
    """Its code, such as "de"."""
    return language.Language(salvage(files, language.FILE)).code


def write_language(files: BoxFiles, code: str) -> None:
    if language.Language(salvage(files, language.FILE)).too_new:
        raise too_new(language.FILE)
    files.replace(language.FILE, language_file(code))


def renew_language(files: BoxFiles) -> None:
    """New firmware may have new sentences. A language that this computer lacks stays as it is."""
    with suppress(MontyboxError):
        code = read_language(files)
        if code != language.ENGLISH:
            files.replace(language.FILE, language_file(code))
    with suppress(MontyboxError):
        add_letters_of(files, read_settings(files).prize_names().values())


def prize_name(typed: str) -> str:
    """As it is stored, if the display can show it."""
    name = unicodedata.normalize("NFC", clean_text(typed))
    drawable = letters().keys() | set(map(chr, range(ord(" "), ord("~") + 1))) - set('"\\')
    if unfit := sorted(set(name) - drawable):
        what = lazy_gettext(
            "The box's display cannot show {letters} in a prize's name.", letters=" ".join(unfit)
        )
        raise InputError(what)
    if len(name) > LONGEST_PRIZE:
        raise InputError(
            lazy_gettext("A prize's name can have at most {count} letters.", count=LONGEST_PRIZE)
        )
    return name


def add_letters_of(files: BoxFiles, names: Iterable[str]) -> None:
    """The box can draw only ASCII by itself. The pixels of any other letter come with its language."""
    needed = {letter for name in names for letter in name if not letter.isascii()}
    if not needed:
        return
    held = language.Language(salvage(files, language.FILE))
    if held.too_new:
        raise too_new(language.FILE)
    held.letters |= {letter: pixels for letter, pixels in letters().items() if letter in needed}
    if len(held.text()) > language.LONGEST_FILE:
        raise InputError(lazy_gettext("The box has no room for the letters of that name."))
    files.replace(language.FILE, held.text())


def language_file(code: str) -> bytes:
    try:
        return file_for_the_box(languages.named(code))
    except LookupError as error:
        raise InputError(str(error)) from None
