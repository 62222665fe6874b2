"""Blocks as HTML, which needs `blocks.css` and nothing else. Every piece of text is escaped."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from montybox.languages import spoken
from montybox.languages.messages import Text, from_firmware, gettext, ngettext
from montybox.languages.numbers import rounded_percent
from montybox.views import charts
from montybox.views.blocks import Block, Picture
from montybox.views.data_address import SVG, data_address

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # of Hebrew, Arabic or a script like them
# A name in those letters. A number at its end is part of it, unless other words follow, as in "30 rounds".
_RIGHT_TO_LEFT = re.compile(rf"{_LETTER}(?:[\d /-]*(?:{_LETTER}|\({_LETTER}+\)))*(?: \d+(?!\d| \w))?")


@cache
def templates() -> Environment:
    """A template is named by its path in the package, such as views/blocks.html."""
    jinja = Environment(
        loader=PackageLoader("montybox", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"isolated": isolated, "image": _image, "kind": lambda block: type(block).__name__}
    jinja.tests["text"] = lambda block: isinstance(block, Text)
    jinja.globals |= {
        "gettext": gettext,
        "ngettext": ngettext,
        "from_firmware": from_firmware,
        "spoken": spoken,
        "rounded_percent": rounded_percent,
        "charts": charts,
        "render_blocks": render_blocks,
    }
    return jinja


def render(template: str, /, **values: object) -> Markup:
    return Markup(templates().get_template(template).render(values))


def render_blocks(blocks: Iterable[Block], heading_level: int = 2) -> Markup:
    return render("views/blocks.html", blocks=blocks, level=heading_level)


def stylesheet(name: str = "blocks.css") -> Markup:
    return Markup(files(__package__).joinpath(name).read_text("utf-8"))


def render_page(title: str, blocks: Iterable[Block]) -> str:
    """One file that needs no other, and no network."""
    page = templates().get_template("views/page.html")
    return page.render(title=title, style=stylesheet(), content=render_blocks(blocks))


def isolated(text: Text) -> Markup:
    """A browser would draw the numbers after a class's Arabic name into it, and so to its other side."""
    if spoken().direction == "rtl":
        return escape(text)
    return Markup(_RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text))))


def _image(picture: Picture) -> str:
    """An address that holds the picture itself, so that the page needs no other file."""
    from montybox.views.style import render_figure

    return data_address(SVG, render_figure(picture.draw(), "svg"))
