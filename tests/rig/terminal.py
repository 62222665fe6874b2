"""The real command in a real terminal, for those that ask questions."""

import os
import select
import subprocess
import sys
import termios
import time

PATIENCE_S = 60


class Terminal:
    def __init__(self, *arguments):
        self._master, self._slave = os.openpty()
        command = [sys.executable, "-m", "montybox", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=self._slave, stdout=self._slave, stderr=self._slave)
        self.text = ""
        self._read_to = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def expect(self, words):
        self._wait(lambda: words in self.text[self._read_to :])
        self._read_to = self.text.index(words, self._read_to) + len(words)

    def answer(self, question, line):
        self.expect(question)
        os.write(self._master, f"{line}\n".encode())

    def key(self, key):
        """Wait until a key is being read, since the switch to raw mode drops earlier ones."""
        self._wait(lambda: not termios.tcgetattr(self._slave)[3] & termios.ICANON)
        os.write(self._master, key.encode())

    def exit_code(self):
        self._wait(
            lambda: self.process.poll() is not None and not select.select([self._master], [], [], 0)[0]
        )
        assert "Traceback" not in self.text
        return self.process.returncode

    def _wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline, self.text
            if select.select([self._master], [], [], 0.005)[0]:
                self.text += os.read(self._master, 4096).decode(errors="replace")
