"""VectorEnv against the text game, and what is built on it."""

import copy
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

from paizhuo import Game, Step, VectorEnv, evaluate

NO_BIDDING = {"bidding": "random"}


def first(step: Step) -> NDArray[np.int32]:
    return step.legal[step.offsets[:-1]]


def same(a: Step, b: Step) -> bool:
    return all(map(np.array_equal, astuple(a), astuple(b)))


def started(games: int = 3) -> VectorEnv:
    env = VectorEnv("doudizhu", games, seed=0, rules=NO_BIDDING)
    env.reset()
    return env


@pytest.mark.parametrize(("name", "rules"), [("doudizhu", {}), ("niuniu", {"odds": False})])
def test_hands_go_as_in_the_text_game(name: str, rules: dict[str, Any]) -> None:
    env = VectorEnv(name, 8, seed=1, rules=rules)
    step = env.reset()
    games = {i: Game(name, seed=int(seed), rules=rules) for i, seed in enumerate(env.deals())}
    while games:
        actions, mask = env.advise("random"), step.mask()
        for i, game in games.items():
            assert step.seats[i] == game.mover
            assert np.flatnonzero(mask[i]).tolist() == sorted(map(env.action_id, game.legal()))
            game.play(env.action_text(actions[i]))
        step = env.step(actions)
        for i, game in games.items():
            assert (step.done[i], step.rewards[i].tolist()) == (game.over, game.scores)
        games = {i: game for i, game in games.items() if not game.over}


def test_observations_and_features_count_cards_by_rank() -> None:
    env, game = started(1), Game(seed=9, rules=NO_BIDDING)
    ranks = [card[0] for card in game.view(game.mover)["cards"]]
    expected = [*map(ranks.count, "3456789TJQKA2BR"), 20]
    assert env.reset(deals=[9]).observations[0, :16].tolist() == expected
    assert env.action_features[env.action_id("play 33344"), :16].tolist() == [3, 2, *[0] * 13, 5]


def test_a_seed_fixes_a_run_and_each_reset_deals_anew() -> None:
    a, b = (VectorEnv("doudizhu", 4, seed=7) for _ in range(2))
    opening, second = a.reset(), a.reset()
    assert same(b.reset(), opening) and same(b.reset(), second) and not same(opening, second)
    assert same(a.reset(7), opening)


def test_a_step_outlives_later_steps_and_its_env() -> None:
    env = started(64)
    step = env.reset()
    kept = copy.deepcopy(step)
    for _ in range(50):
        env.step(env.advise("random"))
    del env
    assert same(step, kept)


@pytest.mark.parametrize("bad", [0, -1, 27480, 2**32 + 9])  # a leader cannot pass
def test_an_illegal_action_names_its_game_and_changes_none(bad: int) -> None:
    env, twin = started(), started()
    good = env.advise("easy")
    with pytest.raises(ValueError, match="game 2"):
        env.step([int(good[0]), int(good[1]), bad])
    strided = np.repeat(good.astype(">u8"), 2)[::2]
    assert same(env.step(strided), twin.step(good))


def test_where_leaves_the_other_games_alone() -> None:
    env, where = started(), np.array([True, False, True])
    before = env.reset()
    after = env.step(env.advise("easy", where), where)
    assert same(after.select(~where), before.select(~where))
    assert (after.seats != before.seats).tolist() == where.tolist()


def test_argmax_takes_the_first_best_of_each_game() -> None:
    step = started(20).reset()
    values = np.random.default_rng(0).integers(5, size=len(step.legal))
    parts = np.split(values, step.offsets[1:-1])
    assert (step.argmax(values) - step.offsets[:-1]).tolist() == [p.argmax() for p in parts]
    assert len(step.select(np.zeros(20, np.bool_)).argmax([])) == 0


def test_threads_that_share_an_env_get_whole_steps() -> None:
    env = started(256)

    def work(_: int) -> None:
        for _ in range(40):
            try:
                step = env.step(env.advise("random"))
            except ValueError:  # another thread has moved since the advice
                step = env.reset()
            played = env.action_features[step.legal, :15]
            assert (played <= step.observations[step.games(), :15]).all()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))


def test_stepping_lets_other_threads_run() -> None:
    env, go, ran = started(4096), threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: ran.set() if go.wait() else None)
    actions, nowhere = env.advise("random"), np.zeros(4096, np.bool_)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so the thread runs only if the lock is given up
    try:
        thread.start()
        go.set()
        assert any(env.step(actions, nowhere) and ran.is_set() for _ in range(10_000))
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: VectorEnv("doudizhu", 0), ValueError, "num_envs"),
        (lambda: VectorEnv(rules={"wild": "one"}), ValueError, "wild"),
        (lambda: VectorEnv().step([0]), RuntimeError, "reset"),
        (lambda: VectorEnv().advise(), RuntimeError, "reset"),
        (lambda: started().step([9, 9]), ValueError, r"shape \(3,\), not \(2,\)"),
        (lambda: started().step([[9], [9], [9]]), ValueError, "shape"),
        (lambda: started().step([9.0, 9.0, 9.0]), TypeError, "integers, not float64"),
        (lambda: started().step([9, 9, 9], [0, 1, 2]), TypeError, "where must be booleans"),
        (lambda: started().reset(deals=[1, -1, 1]), ValueError, "game 1"),
        (lambda: started().advise("best"), ValueError, "best"),
        (lambda: started().action_text(27480), ValueError, "action"),
        (lambda: started().action_id("play 34"), ValueError, "."),
        (lambda: pickle.dumps(started()), TypeError, "cannot be pickled"),
        (lambda: copy.copy(started()), TypeError, "or copied"),
        (lambda: evaluate("easy", deals=1), ValueError, "deals"),
        (lambda: evaluate(lambda step: [9], "easy", 5), ValueError, "agent's actions"),
    ],
)
def test_bad_arguments_name_their_cause(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize("name", ["doudizhu", "niuniu"])
def test_an_agent_is_exactly_level_with_itself(name: str) -> None:
    result = evaluate(first, first, 20, name=name)
    assert (result.win_rate.mean, result.points.mean, result.points.high) == (0.5, 0, 0)


def test_the_stronger_bot_wins_by_as_much_as_the_weaker_loses() -> None:
    strong, weak = evaluate("easy", "random", 200), evaluate("random", "easy", 200)
    assert 0.7 < strong.win_rate.low < strong.win_rate.mean < strong.win_rate.high <= 1
    assert strong.win_rate.mean == pytest.approx(1 - weak.win_rate.mean)
    assert strong.points.low == pytest.approx(-weak.points.high) and strong.points.low > 0


def test_the_agent_is_the_landlord_once_and_both_peasants_once() -> None:
    roles = []

    def agent(step: Step) -> NDArray[np.int32]:
        doubling = step.observations[:, 225] == 1
        roles.extend(step.observations[doubling, 227].tolist())
        return first(step)

    evaluate(agent, "random", 30, rules={"doubling": "together"})
    assert (roles.count(1), roles.count(0)) == (30, 60)


def test_the_intervals_cover_the_truth_about_19_times_in_20() -> None:
    rng = np.random.default_rng(0)

    def chance(step: Step) -> NDArray[np.int32]:
        return step.legal[step.argmax(rng.random(len(step.legal)))]

    rules = {"banker": "fixed"}
    runs = [
        evaluate(chance, chance, 200, name="niuniu", seats=2, rules=rules, seed=seed).points
        for seed in range(200)
    ]
    assert 180 <= sum(run.low <= 0 <= run.high for run in runs) <= 198
