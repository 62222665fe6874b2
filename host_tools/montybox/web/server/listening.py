"""Open a port."""

import errno
import socket
from typing import Any

from montybox.errors import MontyboxError
from montybox.languages.messages import lazy_gettext

LOOPBACK = "127.0.0.1"
ANY_FREE_PORT = 0
BACKLOG = 512  # A whole class may call at once.


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        try:
            return super().accept()
        except OSError as error:
            # Windows reports a caller who has already hung up in ways for which asyncio prints a traceback.
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def open_port(address: str, port: int) -> socket.socket:
    try:
        opened = socket.create_server((address, port), backlog=BACKLOG)
    except (OSError, UnicodeError, TypeError) as error:
        if port == ANY_FREE_PORT:  # So only the address can be at fault.
            raise MontyboxError(
                lazy_gettext("{address} is not an address of this computer.", address=address),
                "Leave out --listen.",
            ) from error
        raise MontyboxError(
            f"Port {port} is in use or not allowed.", "Choose another, or leave out --port."
        ) from error
    return _Listener(fileno=opened.detach())


def open_port_or_any(address: str, port: int) -> socket.socket:
    try:
        return open_port(address, port)
    except MontyboxError:
        return open_port(address, ANY_FREE_PORT)


def port_of(listener: socket.socket) -> int:
    _, port = listener.getsockname()
    return int(port)
