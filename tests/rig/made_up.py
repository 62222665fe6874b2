"""A made-up language, over a third longer than English and with no ASCII letter. Any English left shows."""

import re
import string

from babel.messages import Catalog

from dev.sentences import TEMPLATE, as_text, read

CODE = "eo"
_LOOK_ALIKES = str.maketrans(string.ascii_letters, "àƀçđéƒğĥíĵķĺɱñöþɋŕšţüʋŵχýžÀƁÇĐÉƑĞĤÍĴĶĹϺÑÖÞɊŔŠŢÜƲŴΧÝŽ")
_GAP_OR_WORD = re.compile(r"({\w+})|([A-Za-z]+)")
# Names, units, and what people type: hosts, moves, coins, pins and the roles of columns.
_KEPT = re.compile(
    r"Montybox|classic|lazy|ignorant|devil|angel|mystery|biased|random|likeliest|[GS]{2,}|B?[0-9a-f]{16}|plays"
    r"|none|sqlite|Deutsch|English|Español|Français|Esperanto|\bEO\b"
    r"|\bkaj\b"  # "and", which Babel knows
)


def install(folder):
    """As a teacher would: one file, made from the template."""
    catalogue = Catalog(locale=CODE, fuzzy=False)
    for message in read(TEMPLATE):
        if message.id:
            forms = [
                _made_up(each, not message.context)
                for each in ([message.id] if not message.pluralizable else message.id)
            ]
            catalogue.add(message.id, tuple(forms) if forms[1:] else forms[0], context=message.context)
    folder.mkdir(exist_ok=True)
    (folder / f"{CODE}.po").write_text(as_text(catalogue), "utf-8")


def english_in(text):
    return re.findall(r"[A-Za-z]{3,}", _KEPT.sub("", text))


def _made_up(sentence, may_grow):
    def word(found):
        return found[1] or found[2].translate(_LOOK_ALIKES) + "é" * round(0.4 * len(found[2])) * may_grow

    return _GAP_OR_WORD.sub(word, sentence)
