"""The USB serial link. The box speaks only when asked, and never waits for the PC."""

from ..formats import feed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..board import Usb

BYTES_A_STEP = 30


class Link:
    def __init__(self, usb: "Usb", status: "Callable[[], dict[str, object]]") -> None:
        self._usb = usb
        self._status = status
        self._line = b""
        self._sent = 0
        self._spelled = 0  # how many of feed.ORDER's bytes have just come, in a row
        self._begun = b""  # the bytes since then
        self._order = b""

    def take_order(self) -> bytes:
        order, self._order = self._order, b""
        return order

    def step(self) -> None:
        # Unread input would hide a later Ctrl-C, so all of it is read and most of it dropped.
        asked = False
        for _ in range(BYTES_A_STEP):
            byte = b"" if self._order else self._usb.read_byte()  # The next order must not replace this one.
            if not byte:
                break
            asked = asked or byte == feed.REQUEST
            if self._spelled == len(feed.ORDER):
                self._take_in(byte)
            elif byte[0] == feed.ORDER[self._spelled]:
                self._spelled += 1
            else:
                self._spelled = int(byte[0] == feed.ORDER[0])
        if self._sent < len(self._line):
            self._send_some()
        elif asked:
            self._line, self._sent = feed.encode(self._status()), 0

    def _take_in(self, byte: bytes) -> None:
        self._begun += byte
        if self._begun[:1] != feed.HELD or byte == b"\n" or len(self._begun) == feed.LONGEST_ORDER:
            self._order, self._begun, self._spelled = self._begun, b"", 0

    def _send_some(self) -> None:
        # A byte at a time: a writable port promises room for no more than that.
        end = min(len(self._line), self._sent + BYTES_A_STEP)
        while self._sent < end and self._usb.write_byte(self._line[self._sent : self._sent + 1]):
            self._sent += 1
