"""A Monty Hall game solved, simulated, and the two put side by side."""

from concurrent.futures import Executor

from montybox.puzzles.inputs import Chance, Weights, Whole
from montybox.puzzles.monty import RANDOM
from montybox.puzzles.monty.arguments import GivenPlans
from montybox.puzzles.monty.host_mix import GivenHosts
from montybox.puzzles.monty.question import DEFAULT_TRIALS, read_question
from montybox.puzzles.monty.result import MontyResult
from montybox.puzzles.monty.solved import solved
from montybox.puzzles.runner import Progress, Runner
from montybox_fw.games.hosts import CLASSIC


def simulate(
    trials: Whole = DEFAULT_TRIALS,
    *,
    doors: Whole | None = None,
    cars: Whole = 1,
    open: Whole | None = None,
    host: GivenHosts = CLASSIC,
    bias: Chance | None = None,
    priors: Weights | None = None,
    pick: Whole | None = None,
    offer_if_right: Chance | None = None,
    offer_if_wrong: Chance | None = None,
    switch_to: str = RANDOM,
    switch_chance: Chance | None = None,
    progressive: bool = False,
    plan: GivenPlans | None = None,
    repeat: Whole | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> MontyResult:
    """Play `trials` rounds of Monty Hall, and work out the exact answer beside them.

    The arguments are the flags of `montybox simulate`. One seed gives one result on any `workers` or
    `executor`. `progress(played, total)` is called now and then, and ends the run by returning True.
    """
    question = read_question(
        trials=trials,
        repeat=repeat,
        doors=doors,
        cars=cars,
        open=open,
        host=host,
        bias=bias,
        priors=priors,
        pick=pick,
        offer_if_right=offer_if_right,
        offer_if_wrong=offer_if_wrong,
        switch_to=switch_to,
        switch_chance=switch_chance,
        progressive=progressive,
        plan=plan,
    )
    runner = Runner(seed, workers, executor, progress)
    job = solved(question, runner.seed)
    return job.result(runner.run(job.simulator, job.stops))
