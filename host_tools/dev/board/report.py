"""The report: a verdict for each check, in words that can be sent to a stranger."""

import platform
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.metadata import version
from pathlib import Path

from montybox.errors import MontyboxError
from montybox.views.printable import printable

PASSED, FAILED, NOT_RUN = "ok", "FAIL", "not run"
WIDTH = 100


class Check(StrEnum):
    FLASH = "Flash"
    PLAY = "Play"
    PULL = "Pull"
    RESTART = "Restart"
    START_UP = "Start-up"
    RESPONSE = "Response"
    HEAP = "Heap"
    BIAS = "Bias"
    DEPENDENCE = "Dependence"
    FRESH_DRAWS = "Fresh draws"
    WATCHDOG = "Watchdog"
    TIDY = "Tidy"


class Report:
    def __init__(self, port: str) -> None:
        self.board = "unknown"
        self._results: dict[Check, tuple[str, str]] = {}
        folders = (Path.cwd(), Path.home(), Path(tempfile.gettempdir()), Path(sys.prefix))
        self._private = {str(folder): "FOLDER" for folder in folders if folder.name} | {port: "PORT"}

    def judge(self, check: Check, is_sound: bool, finding: str) -> None:
        self._results[check] = (PASSED if is_sound else FAILED, finding)

    @contextmanager
    def attempting(self, check: Check) -> Iterator[None]:
        """Whatever goes wrong within this fails the check, and the next one goes ahead."""
        try:
            yield
        except Exception as error:  # A faulty board may answer anything.
            self.judge(check, False, f"The check broke off. {_cause(error)}")
            if isinstance(error.__context__, KeyboardInterrupt):  # `flash` words a Ctrl-C as an error.
                raise KeyboardInterrupt from None

    def has_passed(self) -> bool:
        return all(self._result(check)[0] == PASSED for check in Check)

    def text(self) -> str:
        lines = [
            f"Board test of Montybox {version('montybox')}",
            f"Board: {printable(self.board)}",
            f"Computer: {platform.system()}, Python {platform.python_version()}, "
            f"mpremote {version('mpremote')}",
            "",
        ]
        for check in Check:
            verdict, finding = self._result(check)
            start = f"{verdict:9}{check:13}"
            words = printable(" ".join(self._without_private_names(finding).split()))
            lines.append(textwrap.fill(start + words, WIDTH, subsequent_indent=" " * len(start)))
        passed = sum(self._result(check)[0] == PASSED for check in Check)
        return "\n".join([*lines, "", f"{passed} of {len(Check)} checks passed."])

    def _result(self, check: Check) -> tuple[str, str]:
        return self._results.get(check, (NOT_RUN, "It needs a step that did not finish."))

    def _without_private_names(self, text: str) -> str:
        for name in sorted(self._private, key=len, reverse=True):
            text = text.replace(name, self._private[name])
        return text


def _cause(error: Exception) -> str:
    if isinstance(error, MontyboxError):
        return str(error.notice.what)  # The rest names flags that this command does not have.
    if isinstance(error, OSError):
        return f"This computer said: {error.strerror}."  # The rest is a path.
    return f"{type(error).__name__}: {error}"
