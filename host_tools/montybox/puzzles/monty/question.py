"""What `simulate` is asked: a game, and how much of it to play."""

from typing import Any, NamedTuple

from montybox.errors import ArgumentError, Flag
from montybox.languages.messages import lazy_gettext
from montybox.puzzles.inputs import Whole, whole
from montybox.puzzles.monty.arguments import make_game
from montybox.puzzles.monty.game import GameVariant
from montybox.puzzles.runner import MOST_TRIALS

DEFAULT_TRIALS = 10_000
MOST_REPEATS = 100_000
MOST_SCORES = 500_000  # that are kept in memory


class Question(NamedTuple):
    game: GameVariant
    trials: int
    runs: int | None  # None unless their spread is wanted

    @property
    def rounds(self) -> int:
        return self.trials * (self.runs or 1)

    @property
    def scores(self) -> int:
        """Each run keeps one for every host and scored door, or plan."""
        return (
            (self.runs or 1) * len(self.game.mix) * (len(self.game.scored_doors) or len(self.game.plans) or 1)
        )


def read_question(
    trials: Whole = DEFAULT_TRIALS, repeat: Whole | None = None, **of_the_game: Any
) -> Question:
    one_run = Question(make_game(**of_the_game), whole("trials", trials, 1, MOST_TRIALS), None)
    if repeat is None:
        return one_run
    question = one_run._replace(
        runs=whole("repeat", repeat, 1, min(MOST_REPEATS, MOST_SCORES // one_run.scores))
    )
    if question.rounds > MOST_TRIALS:
        raise ArgumentError(
            lazy_gettext(
                "{trials_flag} times {repeat_flag} can be at most {most_trials}, not {runs}.",
                trials_flag=Flag("trials"),
                repeat_flag=Flag("repeat"),
                most_trials=MOST_TRIALS,
                runs=question.rounds,
            )
        )
    return question
