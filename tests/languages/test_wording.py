"""A page shows an error's first argument alone, so that must make sense with no terminal."""

import ast
import re

from tests.rig.paths import ROOT

PACKAGE = ROOT / "host_tools" / "montybox"
TYPED = re.compile(r"`montybox|(^|\s)--[a-z]")


def first_arguments(path):
    for call in ast.walk(ast.parse(path.read_text("utf-8"))):
        name = getattr(call.func, "id", "") if isinstance(call, ast.Call) and call.args else ""
        if name in (
            "gettext",
            "ngettext",
            "lazy_gettext",
            "lazy_ngettext",
            "joined",
            "Notice",
            "NoBoard",
            "NoPlays",
            "LinkLost",
        ) or name.endswith("Error"):
            yield from (
                part.value for part in ast.walk(call.args[0]) if isinstance(getattr(part, "value", None), str)
            )


def test_commands_and_flags_are_kept_apart_from_what_went_wrong():
    texts = [
        text for path in PACKAGE.rglob("*.py") if path.parent.name != "cli" for text in first_arguments(path)
    ]
    assert len(texts) > 500
    assert [text for text in texts if TYPED.search(text)] == []
