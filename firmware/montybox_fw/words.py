"""What the display says in any game. Each game's own prompts are at the top of its file.

Each is whole, with named gaps, so that it can be translated. A row has room for 16 letters.
"""

PRESS_A_DOOR = "Press a door\n  to play"
STICK, SWITCH = "Stick", "Switch"
LOG_FULL, LOG_FILLING, SETTINGS_DAMAGED = "Log full: pull!", "Log {percent}% full", "Settings damaged"

MENU = "Settings\n\n1 {game}\n2 {action}\n3 {sound}\n\nStick:  save\nSwitch: cancel"
KEEP_TALLY, CLEAR_TALLY, NEW_MYSTERY = "Keep tally", "Clear tally", "New mystery"
SOUND_ON, SOUND_OFF = "Sound on", "Sound off"


def say(text: str, **gaps: object) -> str:
    """Everything on the display passes through here."""
    return text.format(**gaps) if gaps else text
