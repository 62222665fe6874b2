"""Read a gettext catalogue with Babel. What is missing, fuzzy or faulty in it stays in English."""

import codecs
import io
import re
import unicodedata
from collections import defaultdict
from gettext import GNUTranslations
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError, numbers
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from montybox.languages.language import DISPLAY, Language
from montybox_fw.engine.screens import COLUMNS
from montybox_fw.formats.envelope import MOST_ROUNDS
from montybox_fw.formats.settings import LONGEST_PRIZE

LARGEST_FILE_MB = 5
# The rest hold a door.
_WIDEST_GAPS: dict[str, object] = {
    "percent": 99,
    "number": MOST_ROUNDS,
    "rounds": MOST_ROUNDS,
    "prize": "x" * LONGEST_PRIZE,
    "choice": "x" * (COLUMNS // 2),  # With a longer name, the box carries a word over to the next row.
}


def read_catalogue(code: str, file: Path) -> Language:
    try:
        locale = Locale.parse(code)
    except (ValueError, UnknownLocaleError):
        raise LookupError(f"Name {file} by its language's code, such as it.po or pt_BR.po.") from None
    try:
        catalogue = read_po(
            io.StringIO(_with_todays_gaps(_without_old_notes(_text(file)))), locale, abort_invalid=True
        )
        faults = _remove_faulty(catalogue, file.name)
        sentences = _compiled(catalogue)
    except (OSError, ValueError, LookupError, PoFileError) as error:
        raise LookupError(
            f"{file} cannot be read as a catalogue ({error}). Save it again, as UTF-8."
        ) from None
    if not len(catalogue):
        raise LookupError(f"{file} holds no sentences. Start from montybox.pot.")
    shown = [str(message.id) for message in catalogue if message.context == DISPLAY]
    return Language(
        code=code,
        name=(locale.display_name or code).title(),
        sentences=sentences,
        display={sentence: sentences.pgettext(DISPLAY, sentence) for sentence in shown},
        thousands=numbers.get_group_symbol(locale),
        point=numbers.get_decimal_symbol(locale),
        percent=numbers.format_percent(0, locale=locale).replace("0", "{}"),
        direction=locale.text_direction,
        faults=tuple(faults),
    )


def fault_in(message: Message) -> str:
    """Why a translation cannot be used, or ""."""
    sources = _forms(message.id)
    allowed = set().union(*map(_gaps, sources))
    for place, translated in enumerate(_forms(message.string)):
        source = sources[min(place, len(sources) - 1)]
        if not translated:
            return "a plural form is empty"
        try:
            gaps = _gaps(translated)
        except ValueError:
            return "a brace is not closed"
        # A plural form may spell its number out.
        needed = _gaps(source) - ({"{count}"} if message.pluralizable else set())
        if wrong := (gaps - allowed) | (needed - gaps):
            return f"{min(wrong)} is lost or misspelt"
        if message.context == DISPLAY and translated.count("\n") != source.count("\n"):
            return "the display needs as many rows as in English"
        if message.context == DISPLAY and _width(translated) > COLUMNS:
            return f"a row of the display has only {COLUMNS} letters"
    return ""


def _remove_faulty(catalogue: Catalog, file_name: str) -> list[str]:
    """Gives a sentence on each translation that was removed."""
    faults = []
    for message in list(catalogue):
        is_translated = message.id and not message.fuzzy and any(_forms(message.string))
        if is_translated and (fault := fault_in(message)):
            english = _forms(message.id)[0]
            faults.append(f'{file_name}, line {message.lineno}: {fault}, so "{english}" stays.')
            catalogue.delete(english, message.context)
    return faults


def _compiled(catalogue: Catalog) -> GNUTranslations:
    catalogue.charset = "utf-8"
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return GNUTranslations(io.BytesIO(compiled.getvalue()))


def _text(file: Path) -> str:
    """A catalogue declares its own charset, so nothing is guessed. Notepad may add a byte-order mark."""
    if file.stat().st_size > LARGEST_FILE_MB * 10**6:
        raise ValueError(f"it is over {LARGEST_FILE_MB} MB")
    content = file.read_bytes()
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16")
    else:
        declared = re.search(rb"charset=(?!CHARSET)([\w-]+)", content)
        text = content.removeprefix(codecs.BOM_UTF8).decode(declared[1].decode() if declared else "utf-8")
    return re.sub(r"\r\n?", "\n", text)


def _without_old_notes(catalogue: str) -> str:
    """Poedit notes what an obsolete sentence used to be in lines that Babel takes for a fault."""
    return re.sub(r"(?m)^#~\|.*", "#", catalogue)


def _with_todays_gaps(catalogue: str) -> str:
    """A catalogue that a user made for release 1 names arguments as <doors> and <{name}>."""
    catalogue = re.sub(r"<(\{\w+\})>", r"\1", catalogue)
    return re.sub(r"<([a-z_]+)>", r"{\1_flag}", catalogue)


def _gaps(sentence: str) -> set[str]:
    """Each in its braces, with any format. So {door:9} is not taken for {door}."""
    parts = Formatter().parse(sentence)
    return {f"{{{name}{how or ''}{style or ''}}}" for _, name, style, how in parts if name is not None}


def _width(sentence: str) -> int:
    filled = unicodedata.normalize("NFC", sentence).format_map(defaultdict(int, _WIDEST_GAPS))
    return max(map(len, filled.split("\n")))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Babel holds a plain sentence as a str, and one with plurals as a sequence."""
    return [text] if isinstance(text, str) else list(text or ())
