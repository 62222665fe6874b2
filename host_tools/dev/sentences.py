"""`make words`: list every sentence in montybox.pot, and bring each catalogue into line with it."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from montybox.languages import BUILT_IN
from montybox.languages.language import DISPLAY
from montybox_fw.games import MODES, game_of

ROOT = Path(__file__).parents[2]
TOOL, FIRMWARE = ROOT / "host_tools" / "montybox", ROOT / "firmware" / "montybox_fw"
TEMPLATE = BUILT_IN / "montybox.pot"
HEADER = "# Montybox's sentences. docs/languages.md says how to translate them.\n# Made by `make words`."
DISPLAY_NOTE = "The box's display: 16 letters a row, and as many rows."
COMMENT_TAGS = ["Translators:"]  # A comment that starts so, just above a sentence, goes into the catalogues.
KINDS_OF_FILE = [("**.py", "python"), ("**.html", "jinja2")]
# For each function that marks a sentence, which of its arguments are the sentence's forms.
Keywords = dict[str, tuple[int, ...]]
IN_THE_TOOL: Keywords = {"gettext": (1,), "lazy_gettext": (1,), "ngettext": (1, 2), "lazy_ngettext": (1, 2)}
FOR_PAGES: Keywords = {"told": (1,)}
FOR_THE_DISPLAY: Keywords = {"shown": (1,)}
# These lines would change the files at every run, or with Babel's version.
UNSTEADY_HEADERS = (
    '"POT-Creation-Date',
    '"PO-Revision-Date',
    '"Generated-By',
    '"Last-Translator',
    '"Language-Team',
    '"Report-Msgid-Bugs-To',
)


def template() -> Catalog:
    catalogue = Catalog(project="Montybox", version="1", header_comment=HEADER, fuzzy=False)
    _add_sentences(catalogue, FIRMWARE, FOR_THE_DISPLAY, DISPLAY)
    _add_sentences(catalogue, FIRMWARE, FOR_PAGES)
    for mode in MODES:  # A page has room for a longer translation of a game's title than the display has.
        catalogue.add(game_of(mode).title(mode), auto_comments=["A heading on a page."])
    _add_sentences(catalogue, TOOL, IN_THE_TOOL)
    return catalogue


def as_text(catalogue: Catalog) -> str:
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes "95% of" for a gap.
    file = io.BytesIO()
    write_po(file, catalogue, width=110, ignore_obsolete=True)
    lines = file.getvalue().decode().rstrip().splitlines()
    return "".join(f"{line}\n" for line in lines if not line.startswith(UNSTEADY_HEADERS))


def read(file: Path) -> Catalog:
    with file.open("rb") as content:
        return read_po(content, abort_invalid=True)


def _add_sentences(catalogue: Catalog, folder: Path, keywords: Keywords, context: str | None = None) -> None:
    strict = {"**.html": {"silent": "false"}}  # Otherwise a template with a fault would give no sentences.
    found = extract_from_dir(folder, KINDS_OF_FILE, strict, keywords, COMMENT_TAGS, strip_comment_tags=True)
    for file, _, sentence, comments, _ in found:
        notes = [DISPLAY_NOTE] if context == DISPLAY else comments
        catalogue.add(sentence, locations=[(Path(file).as_posix(), 0)], auto_comments=notes, context=context)


def main() -> None:
    sentences = template()
    TEMPLATE.write_text(as_text(sentences), "utf-8")
    for path in sorted(BUILT_IN.glob("*.po")):
        translated = read(path)
        translated.update(sentences, no_fuzzy_matching=True)
        path.write_text(as_text(translated), "utf-8")
        empty = sum(not any(each.string or "") for each in translated if each.id)
        print(f"{path.name}: {empty} to translate.")


if __name__ == "__main__":
    main()
