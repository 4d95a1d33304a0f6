"""Steps of random Dou Dizhu a second from Python: VectorEnv, RLCard, OpenSpiel and DouZero.

A step is a random choice among the legal actions, the move, and the next seat's observation and
legal actions. The engines take turns, and the median of the rounds counts, in CPU time. Only the
comparison of one thread with two is by the clock, so that needs two idle cores.
"""

import functools
import random
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import paizhuo

ROUNDS, SECONDS = 3, 0.5
Steps = Iterator[int]  # each item is the number of steps just made


def vector_env(games: int) -> Steps:
    env = paizhuo.VectorEnv("doudizhu", games, seed=0, rules={"bidding": "random"})
    rng, step = np.random.default_rng(0), env.reset()
    while True:
        starts = step.offsets[:-1]
        picks = (rng.random(games) * (step.offsets[1:] - starts)).astype(np.intp)
        step = env.step(step.legal[starts + picks])
        yield games


def rlcard() -> Steps:
    import rlcard

    env = rlcard.make("doudizhu", config={"seed": 0})
    while True:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            yield 1


def open_spiel() -> Steps:
    from open_spiel.python import rl_environment

    env = rl_environment.Environment("dou_dizhu")
    while True:
        step = env.reset()
        while not step.last():
            seen = step.observations
            step = env.step([random.choice(seen["legal_actions"][seen["current_player"]])])
            yield 1


def douzero() -> Steps:
    from douzero.env.env import Env

    env = Env("adp")
    while True:
        seen, done = env.reset(), False
        while not done:
            seen, _, done, _ = env.step(random.choice(seen["legal_actions"]))
            yield 1


def rate(steps: Steps, clock: Callable[[], float] = time.process_time) -> float:
    count, began = 0, clock()
    while (spent := clock() - began) < SECONDS:
        count += sum(next(steps) for _ in range(20))
    return count / spent


def threads_rate(threads: int, games: int) -> float:
    by_the_clock = functools.partial(rate, clock=time.perf_counter)
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(by_the_clock, [warm(vector_env(games)) for _ in range(threads)]))


def warm(steps: Steps) -> Steps:
    """Past imports, and past the first hand, in which all games are at the same stage."""
    for _ in range(150):
        next(steps)
    return steps


def main() -> None:
    engines = {f"VectorEnv, {4**n} games": vector_env(4**n) for n in range(8)}
    engines |= {"RLCard": rlcard(), "OpenSpiel": open_spiel(), "DouZero": douzero()}
    engines = {name: warm(steps) for name, steps in engines.items()}
    rounds = [{name: rate(steps) for name, steps in engines.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in engines}
    for name, median in medians.items():
        print(f"{name:24}{median:12,.0f}{median / medians['RLCard']:9.1f} x RLCard")
    for threads in (1, 2):
        median = statistics.median(threads_rate(threads, 4096) for _ in range(ROUNDS))
        print(f"{threads} x 4096 games, by the clock {median:12,.0f}")


if __name__ == "__main__":
    main()
