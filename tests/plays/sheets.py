"""Rounds as a teacher would type them, and the answer to a question about sheets that repeat others."""

import json
import shlex

import montybox
from montybox.readers.copies.among_files import MayCountTwice
from tests.plays.samples import groups, play, score

YEAR = {name: play(60, seed=name) for name in ("7A", "7B", "7C")}


def result(played):
    return "win" if played.won() else "lose"


def bare(rounds):
    return [["Choice", "Result"], *([r.choice, result(r)] for r in rounds)]


def named(rounds):
    return [["Name", "Choice", "Result"], *([f"Kid {r.seq}", r.choice, result(r)] for r in rounds)]


def doors(rounds):
    return [["Car", "First pick", "Opened", "Choice"], *([r.car, r.pick, r.opened, r.choice] for r in rounds)]


def totals(rounds):
    return [["Stay wins", "Stay games", "Switch wins", "Switch games"], score(rounds)]


def by_the_best_guess(run, command, *arguments):
    """Expects a question, and gives the result of the command that it ends in."""
    question = run(command, *arguments, exit_code=1)
    assert ("may repeat rounds of" in question.stderr, question.stdout) == (True, "")
    _, *pasted = shlex.split(question.stderr.splitlines()[-1])
    return run(*pasted)


def guessed_groups(run, *paths):
    """Whether or not it takes a question."""
    try:
        montybox.report(*paths)
    except MayCountTwice:
        return json.loads(by_the_best_guess(run, "report", *paths, "--json").stdout)["groups"]
    return groups(run, *paths)
