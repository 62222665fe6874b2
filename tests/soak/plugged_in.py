"""A box with a tiny flash stays plugged into the page, which frees its log and never stops its game."""

from montybox.device.settings import read_memory
from tests.rig.boxes import (
    NO_ROOM_FOR_A_SEGMENT,
    archived,
    fill_log,
    fill_to_the_brim,
    small_pico,
)
from tests.rig.teacher import Computer, eventually, play_by_hand, settle


def stay_plugged_in(folder, rounds):
    """The log is full to begin with. Returns how many rounds that is."""
    db = folder / "plays.sqlite"
    with small_pico(folder, NO_ROOM_FOR_A_SEGMENT) as pico:
        fill_log(pico, rounds=5)
        room = fill_to_the_brim(pico.plug_in())
        with Computer("watch", "--device", pico.port, "--db", db, "--label", "Foyer") as computer:
            settle(computer.tab("box"), pico)
            pico.console = b""
            for total in range(room + 1, room + rounds + 1):
                play_by_hand(pico)
                eventually(lambda total=total: len(archived(db)) == total)
        assert b"KeyboardInterrupt" not in pico.console, "the game was stopped"
        assert read_memory(pico.image).unlogged[1] == 0
        assert read_memory(pico.image).held > room, "the box was not told what is stored"
    assert archived(db, "label") == [""] * room + ["Foyer"] * rounds
    return room
