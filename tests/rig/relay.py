"""A bad network on loopback, between a phone and the pupils' server."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """`link` leads through it to the link that it was given. Its attributes may be changed at any time."""

    def __init__(self, link):
        self.delay_s = 0  # of all that goes to the phone
        self.is_out_of_reach = False  # A new connection is taken, and then hangs.
        self.sockets = "pass"  # or "refuse" or "hang", as a school's filter may
        self.loses_cookies = False
        self._flowing = threading.Event()
        self._flowing.set()
        self._open, self._dead = [], set()
        self._server = ("127.0.0.1", urlsplit(link).port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.link = link.replace(f":{self._server[1]}/", f":{self._listener.getsockname()[1]}/")
        _in_background(self._accept)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self.drop()
        self.flow()

    def hold(self):
        """Nothing reaches the phone until `flow`, and then all of it does."""
        self._flowing.clear()

    def flow(self):
        self._flowing.set()

    def cut_silently(self):
        """The open connections pass nothing more, and neither end is told."""
        self._dead.update(self._open)

    def drop(self):
        for each in list(self._open):
            _hang_up(each)

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                self._open.append(phone)
                _in_background(self._serve, phone)

    def _serve(self, phone):
        with suppress(OSError):
            request = phone.recv(2**16)
            treatment = self.sockets if b"upgrade: websocket" in request.lower() else "pass"
            if self.is_out_of_reach or treatment == "hang":
                return
            if treatment == "pass":
                server = socket.create_connection(self._server, timeout=5)
                server.settimeout(None)
                self._open.append(server)
                server.sendall(request)
                _in_background(self._pass_on, phone, server, False)
                self._pass_on(server, phone, True)
                return
        _hang_up(phone)

    def _pass_on(self, source, target, is_to_phone):
        with suppress(OSError):
            while data := source.recv(2**16):
                if is_to_phone:
                    time.sleep(self.delay_s)
                    self._flowing.wait()
                    if self.loses_cookies:
                        data = data.replace(b"Set-Cookie:", b"Was-Cookie:")
                if source not in self._dead:
                    target.sendall(data)
        if source not in self._dead:
            _hang_up(target)


def _in_background(function, *arguments):
    threading.Thread(target=function, args=arguments, daemon=True).start()


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
