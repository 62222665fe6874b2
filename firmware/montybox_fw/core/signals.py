"""What the lamps, the buzzer and the display say, from what the player already knows."""

from . import game, rules
from .game import Game
from .menu import KEEP_TALLY, MODES, Menu

COLUMNS = 16
ROWS = 8
SCREENSAVER_MS = 180_000
DRIFT_MS = 4000
ALL_LAMPS = 0b111

# Notes as (Hz, ms), played as a phase begins.
MENU = "menu"
CUES = {
    game.EARLY: ((660, 70),),
    game.HOST: ((660, 70),),
    game.PICK: ((784, 90),),
    game.OFFER: ((659, 90), (880, 130)),
    game.REVEAL: ((660, 70),),
    game.WON: ((523, 110), (659, 110), (784, 110), (1047, 350)),
    game.LOST: ((392, 200), (330, 200), (262, 400)),
    game.VOID: ((330, 140), (0, 70), (330, 140)),
    MENU: ((880, 60), (0, 60), (880, 60)),
}


def game_lamps(play: Game, log_nearly_full: bool) -> int:
    """One bit for each lamp, door 1 lowest."""
    phase, ms = play.phase, play.phase_ms
    if phase == game.READY:
        return _blink(ALL_LAMPS, ms, 700) if log_nearly_full else 1 << ms // 500 % 3
    if phase == game.EARLY:
        return ALL_LAMPS
    if phase == game.PICK:
        return ALL_LAMPS ^ _lamp(play.opened)
    if phase == game.WON:
        return _blink(ALL_LAMPS, ms, 200)
    if phase == game.LOST:
        return _blink(_lamp(play.held), ms, 600)
    if phase == game.VOID:
        return _lamp(play.held) ^ _blink(ALL_LAMPS, ms, 300)
    return _lamp(play.held)


def menu_lamps(menu: Menu) -> int:
    """The game's place in the list in binary, for a box with no display. They blink for a reset."""
    lamps = MODES.index(menu.mode) + 1
    if lamps > ALL_LAMPS:
        lamps = 0b010 ^ _blink(ALL_LAMPS, menu.idle_ms, 500)
    return lamps if menu.action == KEEP_TALLY else _blink(lamps, menu.idle_ms, 200)


def game_screen(play: Game, score: list[int], warning: str) -> "list[str | int]":
    """Eight rows. A number stands for a bar of that percentage."""
    rows: list[str | int] = [""] * ROWS
    drift = drift_of(play)
    if drift:
        row, indent = drift % (ROWS - 1), " " * (drift % 5)
        rows[row], rows[row + 1] = indent + "Press a door", warning or indent + "  to play"
        return rows
    rows[0], rows[3] = title(play.rule), warning
    prompt = _bertrand_prompt(play) if play.rule == rules.BERTRAND else _monty_prompt(play)
    rows[1 : 1 + len(prompt)] = list(prompt)
    for row, name, wins, played in ((4, "Stick", score[1], score[2]), (6, "Switch", score[3], score[4])):
        counts = f" {wins}/{played}"
        rows[row] = (name + " " * COLUMNS)[: max(0, COLUMNS - len(counts))] + counts
        rows[row + 1] = (200 * wins + played) // (2 * played) if played else ""
    return rows


def drift_of(play: Game) -> int:
    """0 while the box is in use. After that the words wander, so that they do not burn in."""
    idle = play.phase == game.READY and play.phase_ms > SCREENSAVER_MS
    return play.phase_ms // DRIFT_MS if idle else 0


def menu_screen(menu: Menu) -> "list[str | int]":
    sound = "on" if menu.sound else "off"
    choices: list[str | int] = ["1 " + title(menu.mode), "2 " + menu.action, "3 Sound " + sound]
    return ["Settings", ""] + choices + ["", "Stick:  save", "Switch: cancel"]


def title(rule: str) -> str:
    if rules.is_mystery(rule):
        return "Mystery " + rule
    return rule[0].upper() + rule[1:] + ("'s box" if rule == rules.BERTRAND else " host")


def _monty_prompt(play: Game) -> tuple[str, str]:
    phase = play.phase
    if phase == game.READY:
        return ("Press any door", "to start") if play.rule == rules.EARLY else ("Pick a door", "1, 2 or 3")
    if phase == game.EARLY:
        return "The host goes", "first..."
    if phase == game.PICK:
        return f"Door {play.opened} is a goat", "Pick another"
    if phase == game.HOST:
        return f"You picked {play.held}", "Host's turn..."
    if phase == game.OFFER:
        other = rules.final_door(play.held, play.opened, rules.SWITCH)
        return f"Stick with {play.held} or", f"switch to {other}?"
    if phase == game.REVEAL:
        return f"Door {play.held} hides...", ""
    if phase == game.VOID:
        return "Host found car!" if play.opened else "No offer!", "No choice here"
    return {game.WON: ("The car!", "You win"), game.LOST: ("A goat!", "You lose")}.get(phase, ("", ""))


def _bertrand_prompt(play: Game) -> "tuple[str, ...]":
    other = rules.GOAT if play.shown == rules.CAR else rules.CAR
    return {
        game.READY: ("Pick a door", "Each hides two"),
        game.HOST: (f"Door {play.held} shows", "one prize..."),
        game.OFFER: ("Its other prize?", f"Stick: {play.shown} too", "Switch: a " + other),
        game.REVEAL: ("The other is...", ""),
        game.WON: ("Right!", "You win"),
        game.LOST: ("Wrong!", "You lose"),
    }.get(play.phase, ("", ""))


def _lamp(door: int) -> int:
    return 1 << door >> 1


def _blink(lamps: int, ms: int, half_period_ms: int) -> int:
    return 0 if ms // half_period_ms % 2 else lamps
