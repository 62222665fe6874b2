"""A board with plays that no computer has is no spare, so it is refused."""

from dev.board.link import connected
from montybox.archive.box.log import BoxLog
from montybox.device.pico import BoardError, LinkLost, Pico, patience_s
from montybox.device.pico_files import PicoFiles
from montybox.device.ports import find_port
from montybox.device.turns import turn_at
from montybox.device.visit import visit
from montybox.errors import MontyboxError


def refuse_unpulled_plays(device: str) -> None:
    if count := _look(device):
        plays = f"{count:,} play" if count == 1 else f"{count:,} plays"
        raise MontyboxError(
            f"This board holds {plays} that nobody has pulled, so it was not tested.",
            "Run `montybox pull` first, or use a spare board.",
        )


def _look(device: str) -> int:
    """It writes nothing, unless starting the game again would cost its rounds their dates."""
    with turn_at(find_port(device), 3 * patience_s()), connected(device) as pico:
        pico.stop()
        if not _would_forget_dates(pico):
            pico.forget()
            try:
                return _count_unpulled(BoxLog(PicoFiles(pico)))
            finally:
                pico.start()
    with visit(device) as box:  # This notes the dates on the box.
        return _count_unpulled(box.log)


def _would_forget_dates(pico: Pico) -> bool:
    """The first release's game does not write down when it was started."""
    memory = "sys.modules['montybox_fw.loop'].app.store.memory"
    try:
        return not pico.ask(f"hasattr({memory}, 'undated')", first="import sys")
    except (BoardError, LinkLost):  # It was another program, whose timers may still be printing.
        return False


def _count_unpulled(log: BoxLog) -> int:
    """By the marks that a pull leaves in the box's memory."""
    own_log = log.memory.written[0] or log.memory.pulled[0]
    count = 0
    for file in log.files:
        if not log.memory.is_pulled(file.log, file.first, file.path):
            held = log.memory.held if file.log == own_log else 0
            count += sum(played.seq > held for played in log.segment(file).rounds)
    return count
