import json
import shlex

import pytest

from tests.plays.samples import resaved


@pytest.fixture
def save(tmp_path):
    """Writes rows as a spreadsheet saves them, or bytes as they are."""

    def save(rows, name="class.csv", **how):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(rows if isinstance(rows, bytes) else resaved(rows, **how))
        return tmp_path / name

    return save


@pytest.fixture
def answer(run):
    """Expects a question, and pastes the command that it ends in. Returns the question and the groups."""

    def answer(*arguments, exit_code=1):
        question = run("report", *arguments, "--json", exit_code=exit_code).stderr
        program, *command = shlex.split(question.splitlines()[-1])
        assert program == "montybox"
        result = run(*command)
        assert "Left out" not in result.stderr
        return question, json.loads(result.stdout)["groups"]

    return answer


@pytest.fixture
def other(tmp_path):
    """Where a second archive can be made."""
    return tmp_path / "other.sqlite"
