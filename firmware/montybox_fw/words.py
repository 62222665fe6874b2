"""What the display says in any game. Each game's own prompts are at the top of its file.

Each is whole, with named gaps, so that it can be translated. A row has room for 16 letters.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The chosen language, which `loop` loads from the flash: how to translate, and each accented letter's pixels.
translate: "Callable[[str], str]" = str
letters: dict[str, bytes] = {}


def shown(text: str) -> str:
    """Marks text that the display will `say`, so that it is listed for translators."""
    return text


def told(text: str) -> str:
    """The same for text that only the pages show, which may be of any length."""
    return text


def say(text: str, **gaps: object) -> str:
    """Everything on the display passes through here."""
    return translate(text).format(**gaps) if gaps else translate(text)


def later(text: str, **gaps: object) -> "Callable[[], str]":
    """Said only when it is shown, since each page has its own language. A gap may be for `later` too."""
    return lambda: say(text, **{name: gap() if callable(gap) else gap for name, gap in gaps.items()})


# The two rows are joined if they fit in one.
WOULD_WIN, WOULD_LOSE = shown("{choice} would\nwin"), shown("{choice} would\nlose")
WINS_SO_FAR = shown("Wins so far")
STICK, SWITCH = shown("Stick"), shown("Switch")
CAR, GOAT = shown("car"), shown("goat")
LOG_FULL, LOG_FILLING = shown("Log full: pull!"), shown("Log {percent}% full")
SETTINGS_DAMAGED, WIRING_DAMAGED = shown("Settings damaged"), shown("Wiring damaged")
ENVELOPE, ENVELOPE_USED = shown("Envelope {number}/{rounds}"), shown("Envelope used up")

MENU = shown("Settings\n\n1 {game}\n2 {action}\n3 {sound}\n\nStick:  save\nSwitch: cancel")
KEEP_TALLY, CLEAR_TALLY, NEW_MYSTERY = shown("Keep tally"), shown("Clear tally"), shown("New mystery")
SHOW_WHY = shown("Show why")
SOUND_ON, SOUND_OFF = shown("Sound on"), shown("Sound off")
