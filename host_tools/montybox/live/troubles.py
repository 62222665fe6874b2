"""Tell the staff what is wrong with a box that has no page of theirs to say it on."""

import asyncio
import time

from montybox.actions.user_interface import UserInterface
from montybox.languages.messages import in_english
from montybox.live.box import LiveBox

LOOK_S = 0.1
ALL_IS_WELL = "The box is running."


async def tell_of_troubles(box: LiveBox, staff: UserInterface) -> None:
    """Until cancelled. Each is told when it begins, with the time, since it may be read weeks later."""
    told: list[str] = []
    while True:
        current = _troubles(box) or [ALL_IS_WELL]
        for news in current:
            if news not in told:
                staff.tell(f"{time.strftime('%Y-%m-%d %H:%M')} {news}")
        told = current
        await asyncio.sleep(LOOK_S)


def _troubles(box: LiveBox) -> list[str]:
    troubles = [in_english(each) for each in (box.notice, *box.refusals) if each]
    if cause := box.register.recorder.trouble:
        troubles.append(f"The plays cannot be stored, and stay on the box. {in_english(cause)}")
    return troubles
