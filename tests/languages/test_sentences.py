"""The mistakes that would leave a sentence untranslated with no sign of it."""

import ast
import re
import subprocess
import sys
from string import Formatter

import jinja2
import pytest

from dev import sentences

EAGER, LAZY = ("gettext", "ngettext"), ("lazy_gettext", "lazy_ngettext")
# What runs there may be far from any request, so it cannot know the reader's language.
BACKGROUND = (
    "actions",
    "archive",
    "computer",
    "device",
    "live",
    "played",
    "readers",
    "reports/statistics",
    "virtual",
)
NUMBERS = ("number", "fraction", "percent", "rounded_percent", "chance", "round_number")
SHOWN = ("MontyboxError", "InputError", "Notice", "NoBoard", "NoPlays", "LinkLost", "Unclear", "ArchiveBusy")
# A class's default name is stored in the language of the teacher who opens it.
MAY_TRANSLATE_AT_ONCE = ("live/whole_class.py",)
# The errors that these give in plain English are about flags, paths or Python, which no page can supply.
MAY_GIVE_ENGLISH = (
    "cli/",
    "actions/backup.py",
    "actions/blank_pico.py",
    "actions/envelope.py",
    "actions/reading.py",
    "actions/report.py",
    "actions/solve.py",
    "computer/paths.py",
    "device/changes.py",
    "device/pico.py",
    "device/source_folder.py",
    "device/uf2.py",
    "played/filters.py",
    "puzzles/monty/host_mix.py",
    "puzzles/monty/paths.py",
    "puzzles/monty/rows.py",
    "puzzles/monty/rows_file.py",
    "puzzles/monty/sweeps/run.py",
    "puzzles/results.py",
    "reports/plot.py",
    "views/style.py",
    "web/server/listening.py",
)
FUNCTION = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def name_of(node):
    """Of the function that is called, if this is a call."""
    if not isinstance(node, ast.Call):
        return ""
    if getattr(getattr(node.func, "value", None), "id", "") == "messages":
        return node.func.attr
    return getattr(node.func, "id", "")


def faults_of_call(name, arguments, given, known, may_fill_later=False):
    """`arguments` has None for what is no literal, and `given` has None for **gaps."""
    is_plural = "ngettext" in name
    forms = tuple(arguments[:2] if is_plural else arguments[:1])
    if None in forms:
        yield "not a literal"
        return
    if forms[0] not in known:
        yield "not in montybox.pot"  # Babel does not look inside an f-string.
    gaps = {gap for form in forms for _, gap, _, _ in Formatter().parse(form) if gap}
    if is_plural:
        gaps.discard("count")
    if None not in given and gaps != given and not (may_fill_later and not given):
        yield "gaps differ"


def runs_once(around):
    """As a constant, a default argument or a cached function does."""
    functions = [each for each in around if isinstance(each, FUNCTION)]
    decorators = [ast.unparse(it) for each in functions for it in getattr(each, "decorator_list", ())]
    is_default = any(isinstance(each, ast.arguments) for each in around)
    return not functions or is_default or any("cache" in each for each in decorators)


def has_words(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return any(re.search("[a-z]", str(each.value)) for each in parts if isinstance(each, ast.Constant))


def faults_at(call, around, path, known):
    """`around` holds the nodes that enclose the call, innermost first."""
    name, callers = name_of(call), [name_of(each) for each in around]
    is_in_a_message = any(each in LAZY for each in callers)
    if name in EAGER + LAZY:
        arguments = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
        may_fill_later = name in LAZY and (runs_once(around) or "CheckWords" in callers)
        yield from faults_of_call(
            name, arguments, {each.arg for each in call.keywords}, known, may_fill_later
        )
    if name in EAGER or (name in LAZY and callers[0] == "str"):
        is_background = path.startswith(BACKGROUND) and path not in MAY_TRANSLATE_AT_ONCE
        if is_background or runs_once(around) or any(each.endswith("Error") for each in callers):
            yield "translated too early"
    if name in EAGER + NUMBERS and is_in_a_message:
        yield "this gap is translated too early"
    if name == "Flag" and not is_in_a_message:
        yield "a Flag belongs in a gap of a Message"
    if name == "from_firmware" and has_words(call.args[0]):
        yield "not the firmware's"
    if name in SHOWN and call.args and has_words(call.args[0]) and not path.startswith(MAY_GIVE_ENGLISH):
        yield "a page would show this in English"


def faults_in_python(source, path, known):
    def search(node, around):
        if isinstance(node, ast.Call):
            yield from ((node.lineno, fault) for fault in faults_at(node, around, path, known))
        for child in ast.iter_child_nodes(node):
            yield from search(child, [node, *around])

    return search(ast.parse(source), [])


def faults_in_template(source, known):
    for call in jinja2.Environment().parse(source).find_all(jinja2.nodes.Call):
        if (name := getattr(call.node, "name", "")) in EAGER:
            arguments = [each.value if isinstance(each, jinja2.nodes.Const) else None for each in call.args]
            given = {None} if call.dyn_kwargs else {each.key for each in call.kwargs}
            for fault in faults_of_call(name, arguments, given, known):
                yield call.lineno, fault


def test_every_sentence_can_be_translated():
    known = {each.id[0] if each.pluralizable else each.id for each in sentences.read(sentences.TEMPLATE)}
    faults = []
    for file in sentences.TOOL.rglob("*"):
        path = file.relative_to(sentences.TOOL).as_posix()
        if file.suffix == ".py":
            faults += [(path, *each) for each in faults_in_python(file.read_text("utf-8"), path, known)]
        elif file.suffix == ".html":
            faults += [(path, *each) for each in faults_in_template(file.read_text("utf-8"), known)]
    assert not faults, "\n".join(map(str, faults))


@pytest.mark.parametrize(
    ("source", "path", "fault"),
    [
        ("def f(): gettext(f'Door {1}')", "web/a.py", "not a literal"),
        ("def f(): gettext('Yes' if a else 'No')", "web/a.py", "not a literal"),
        ("def f(): gettext('New')", "web/a.py", "not in montybox.pot"),
        ("def f(): gettext('Door {door}', dor=1)", "web/a.py", "gaps differ"),
        ("def f(): gettext('Door {door}')", "web/a.py", "gaps differ"),
        ("YES = gettext('Yes')", "web/a.py", "too early"),
        ("def f(): raise InputError(gettext('Yes'))", "web/a.py", "too early"),
        ("def f(): gettext('Yes')", "live/a.py", "too early"),
        ("def f(): raise InputError(lazy_gettext('Door {door}'))", "web/a.py", "gaps differ"),
        ("def f(): messages.gettext('New')", "web/a.py", "not in montybox.pot"),
        ("YES = str(lazy_gettext('Yes'))", "web/a.py", "too early"),
        ("def f(yes=gettext('Yes')): pass", "web/a.py", "too early"),
        ("@cache\ndef f(): gettext('Yes')", "web/a.py", "too early"),
        ("def f(): lazy_gettext('Door {door}', door=number(1.5))", "live/a.py", "too early"),
        ("def f(): from_firmware('New')", "web/a.py", "not the firmware's"),
        ("def f(): raise InputError(f'No door {door}')", "live/a.py", "in English"),
        ("def f(): Flag('doors')", "web/a.py", "belongs in a gap"),
    ],
)
def test_each_mistake_is_found(source, path, fault):
    [(_, found)] = faults_in_python(source, path, {"Yes", "Door {door}"})
    assert fault in found


def test_mypy_refuses_what_would_fix_a_messages_language(tmp_path):
    wrong = ['f"So: {yes}"', 'f"{either}"', '"So: " + yes', '" ".join([yes])', '"{}".format(yes)']
    right = ['f"So: {yes!s}"', "joined(yes, either)", 'lazy_gettext("So: {it}", it=yes)']
    head = [
        "from montybox.languages.messages import Message, Text, joined, lazy_gettext",
        "def show(yes: Message, either: Text) -> None:",
    ]
    (tmp_path / "a.py").write_text("\n".join(head + [f"    print({each})" for each in wrong + right]))
    command = [sys.executable, "-m", "mypy", "--cache-dir", tmp_path / "cache", tmp_path / "a.py"]
    output = subprocess.run(command, cwd=sentences.ROOT, capture_output=True, text=True).stdout
    lines = [
        int(line.partition("a.py:")[2].split(":")[0]) for line in output.splitlines() if "error:" in line
    ]
    assert lines == [3, 4, 5, 6, 7]
