import multiprocessing
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import montybox
from montybox.puzzles import bits, draws
from montybox.puzzles.batches import PackedBatch, PlainBatch
from montybox.puzzles.monty.arguments import make_game
from montybox.puzzles.monty.three_doors import ThreeDoors
from montybox.puzzles.runner import play_chunk

LONG_GAMES = [
    {"trials": 2 * bits.CHUNK_ROUNDS + 7},
    {"trials": 3 * draws.CHUNK_ROUNDS + 7, "doors": 5, "open": 1, "pick": 2},
]


@given(st.lists(st.tuples(st.integers(0, 2**64 - 1), st.integers(0, 2**64 - 1)), min_size=1, max_size=5))
def test_packed_rounds_are_counted_up_to_any_stop(words):
    rounds, event = np.array(words, np.uint64).T.copy()
    event &= rounds
    live, happened = (np.unpackbits(plane.view(np.uint8)).astype(int) for plane in (rounds, event))
    batch, stops = PackedBatch(rounds, [rounds, event]), np.arange(1, live.sum() + 1)
    assert batch.totals().tolist() == [batch.size, happened.sum()] == [live.sum(), happened.sum()]
    if stops.size:
        assert batch.totals_at(stops).T.tolist() == [stops.tolist(), happened[live == 1].cumsum().tolist()]


def test_plain_rounds_are_counted_by_group_up_to_any_stop():
    events = [np.array([1, 1, 0, 1], bool), np.array([0, 1, 0, 1], bool)]
    batch = PlainBatch(events, np.array([0, 1, 1, 0]), 2)
    assert batch.totals().tolist() == [2, 1, 1, 1]
    assert batch.totals_at(np.array([1, 3])).tolist() == [[1, 0, 0, 0], [1, 0, 1, 1]]


@pytest.mark.parametrize(
    ("doors", "trials"),
    [
        *((3, trials) for trials in (1, 2, 10, 63, 64, 65, 1000, 6_000_000)),
        *((3, bits.CHUNK_ROUNDS + step) for step in (-1, 0, 1)),
        *((9, edge + step) for edge in (2, draws.BATCH_ROUNDS, draws.CHUNK_ROUNDS) for step in (-1, 0, 1)),
    ],
)
def test_exactly_the_rounds_asked_for_are_played(doors, trials):
    result = montybox.simulate(trials, doors=doors, seed=trials)
    assert result.stick.wins + result.switch.wins == result.stick.played == result.trials == trials


def test_the_curve_passes_through_the_results_of_shorter_runs():
    curve = montybox.simulate(2e8, seed=5).switch.curve
    assert curve.played[:10] == tuple(range(1, 11))
    assert len(curve.played) < 500
    assert all(before < after <= before * 1.1 + 1 for before, after in pairwise(curve.played))
    for index in (0, 30, 200, -20, -2):
        assert montybox.simulate(curve.played[index], seed=5).switch.wins == curve.wins[index]


@pytest.mark.parametrize("game", LONG_GAMES)
def test_one_seed_gives_one_result_on_any_workers(game):
    one, *others = (montybox.simulate(seed=9, workers=workers, **game) for workers in (1, 2, 7))
    assert others == [one, one]
    assert montybox.simulate(seed=10, **game).stick.wins != one.stick.wins


def test_a_new_seed_repeats_its_run():
    first, second = montybox.simulate(), montybox.simulate()
    assert first.seed != second.seed
    assert montybox.simulate(seed=first.seed) == first


def test_seeds_keep_their_results():
    """Lessons and scripts quote seeds, so a change to the draws must be a deliberate one."""
    assert montybox.simulate(seed=1).switch.wins == 6617
    assert montybox.bertrand(seed=1).score.wins == 33290


def test_chunks_and_neighbouring_seeds_do_not_replay_each_other():
    simulator, rounds = ThreeDoors(make_game()), np.arange(1, 20_001)
    wins = [
        np.diff(play_chunk(simulator, seed, index, index * simulator.chunk_rounds + rounds)[:, 2])
        for seed in (0, 1)
        for index in (0, 1, 2)
    ]
    assert np.abs(np.corrcoef(wins) - np.eye(6)).max() < 0.03


def test_processes_give_the_same_counts():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert montybox.bertrand("GG GSS", seed=2, executor=pool) == montybox.bertrand("GG GSS", seed=2)
        challenge = {"target": 1, "min": 1, "max": 6, "attempts": 4, "runs": 1000, "seed": 2}
        assert montybox.guess(**challenge, executor=pool) == montybox.guess(**challenge)


def test_a_dask_cluster_gives_the_same_counts(tmp_path, monkeypatch):
    from distributed import Client, Scheduler, SpecCluster, Worker

    # Dask would otherwise learn this machine's address by asking for a route to a public server.
    monkeypatch.setattr("distributed.utils._get_ip", lambda *_, **__: "127.0.0.1")
    # LocalCluster serves status pages even with its dashboard off, so each address is given here.
    local = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    worker = {"cls": Worker, "options": {**local, "nthreads": 1, "local_directory": str(tmp_path)}}
    scheduler = {"cls": Scheduler, "options": {**local, "port": 0}}
    with SpecCluster({"a": worker, "b": worker}, scheduler) as cluster, Client(cluster) as client:
        for game in LONG_GAMES:
            expected = montybox.simulate(seed=4, **game)
            assert montybox.simulate(seed=4, executor=client.get_executor(), **game) == expected
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 3 + 4
        swept = {"doors": [3, 5], "host": ["classic", "mystery"], "switch_chance": 0.3, "seed": 4}
        assert montybox.sweep(executor=client.get_executor(), **swept) == montybox.sweep(**swept)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_run_that_is_stopped_is_a_shorter_run(workers):
    told = []

    def progress(played, total):
        told.append((played, total))
        return len(told) == 2

    stopped = montybox.simulate(1e13, doors=4, seed=1, workers=workers, progress=progress)
    assert told == [(draws.CHUNK_ROUNDS, 10**13), (2 * draws.CHUNK_ROUNDS, 10**13)]
    assert stopped.stopped_early
    assert stopped.switch == montybox.simulate(2 * draws.CHUNK_ROUNDS, doors=4, seed=1).switch


@pytest.mark.parametrize(("trials", "runs"), [(1e6, 2), (1e7, None)])
def test_stopped_repeats_keep_only_whole_runs(trials, runs):
    result = montybox.simulate(trials, doors=4, repeat=1000, progress=lambda *_: True)
    assert result.stopped_early
    assert (result.repeats and result.repeats.runs) == runs


def test_the_callers_executor_stays_open():
    with ThreadPoolExecutor(1) as pool:
        montybox.simulate(1e12, doors=4, executor=pool, progress=lambda *_: True)
        assert pool.submit(sum, [1, 2]).result() == 3


def test_memory_does_not_grow_with_the_rounds():
    def peak(trials):
        tracemalloc.start()
        montybox.simulate(trials, workers=1)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(5e8) < 1.2 * peak(2e7) < 40e6
