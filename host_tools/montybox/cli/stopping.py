"""What the terminal says when a command that serves the page is stopped."""

import time
from collections import Counter

from montybox.archive.sources import BOX, VIRTUAL
from montybox.cli.terminal import TERMINAL
from montybox.errors import MontyboxError
from montybox.languages.messages import in_english, ngettext
from montybox.languages.numbers import so_many_rounds
from montybox.live.classroom import VOTE_WRITE
from montybox.live.register import LESSON_WRITE
from montybox.live.running import Running
from montybox.virtual.box import folder_for
from montybox_fw.formats.lesson import IDLE_S


def say_what_is_left(live: Running, unstored: Counter[str]) -> None:
    """Say what carries on at the next start, and raise if anything could not be stored."""
    _tell_of_class(live, unstored)
    losses = _unstored_plays(live, unstored)
    for box in live.boxes:
        if not box.orders.changes:
            continue
        changes = ngettext("{count} change", "{count} changes", len(box.orders.changes))
        if box.orders.are_saved:
            TERMINAL.tell(f"Still waiting for the box, until Montybox is started again: {changes}.")
        else:
            losses.append(f"Waiting for the box, and lost since the disk would not take them: {changes}.")
    if losses:
        raise MontyboxError("\n".join(losses))


def _tell_of_class(live: Running, unstored: Counter[str]) -> None:
    lesson = live.register.running
    can_carry_on = False
    if lesson and not unstored[LESSON_WRITE]:
        can_carry_on = True
        until = time.strftime("%H:%M", time.localtime(lesson.active + IDLE_S))
        TERMINAL.tell(f'The class "{lesson.name}" can carry on if you start Montybox again by {until}.')
    if lesson and live.real and live.real.has_old_firmware:
        TERMINAL.tell("The box has older firmware, and was not told of this class. Run `montybox flash`.")
        return
    if not (live.real and live.real.id):
        return  # No real box was ever heard.
    if live.real.is_out_of_step() and lesson:
        TERMINAL.tell(
            "The box has not been told of this class. Start Montybox again before anyone plays on it."
        )
    elif live.real.is_out_of_step():
        TERMINAL.tell(
            "The box has not been told that the class has ended. "
            "Switch it off and on, or run `montybox pull`."
        )
    elif can_carry_on:
        TERMINAL.tell("The box stays in that class, until it is switched off or nobody plays for two hours.")


def _unstored_plays(live: Running, unstored: Counter[str]) -> list[str]:
    recorder = live.register.recorder
    lines = []
    if unstored:
        cause = in_english(recorder.trouble)
        lines.append(f"Stopped, but {recorder.db} could not take the latest plays. {cause}")
    if live.virtual and live.virtual.rounds_lost:
        rounds = so_many_rounds(live.virtual.rounds_lost)
        lines.append(f"The disk would not take {rounds}. They are lost.")
    if unstored[VIRTUAL]:
        lines.append(
            f"Any rounds that the virtual box could log are in {folder_for(recorder.db)}, and are stored the "
            "next time that the game is opened."
        )
    if unstored[BOX]:
        lines.append("The real box still has its rounds. `montybox pull` fetches them.")
    if unstored[VOTE_WRITE]:
        votes = ngettext("{count} vote", "{count} votes", unstored[VOTE_WRITE])
        lines.append(f"{votes} could not be saved, and will not be in the report.")
    return lines
