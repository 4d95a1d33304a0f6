"""How strong an agent is: each deal is played from both sides, so that the cards cancel out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paizhuo import _arguments as check
from paizhuo.step import Step
from paizhuo.vector import VectorEnv

Agent: TypeAlias = Callable[[Step], ArrayLike]
"""Takes a step of the games in which it moves, and returns an action for each."""

_DEALS_AT_ONCE = 2048
_LANDLORD = slice(227, 230)  # PZ_DOUDIZHU_AT_LANDLORD
_Z_95 = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval."""

    mean: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.mean:.3f} ({self.low:.3f} to {self.high:.3f})"


@dataclass(frozen=True)
class Evaluation:
    deals: int
    win_rate: Estimate  # a hand without points counts as half a win
    points: Estimate  # a hand, for all the agent's seats together

    def __str__(self) -> str:
        return f"{self.deals} deals: win rate {self.win_rate}, points {self.points}"


def evaluate(
    agent: Agent | str,
    against: Agent | str = "hard",
    deals: int = 1000,
    *,
    name: str = "doudizhu",
    seed: int | None = 0,
    seats: int | None = None,
    rules: check.Rules | None = None,
) -> Evaluation:
    """Plays each deal twice, with `agent` first in one seat and then in all the others.

    That seat is the landlord's if the deal names one, and else the first mover's. Dou Dizhu has
    bidding="random" unless `rules` say otherwise. Either player may be the level of a bot.
    """
    deals = check.integer("deals", deals, 2)
    for role, player in (("agent", agent), ("against", against)):
        if not (callable(player) or isinstance(player, str)):
            raise TypeError(f"{role} must be a function or a level, not {type(player).__name__}")
    if name == "doudizhu":
        rules = {"bidding": "random", **(rules or {})}
    seed = check.seed(seed)
    seeds = np.random.default_rng(seed).integers(2**64, size=deals, dtype=np.uint64)
    parts = []
    for start in range(0, deals, _DEALS_AT_ONCE):
        some = seeds[start : start + _DEALS_AT_ONCE]
        env = VectorEnv(name, 2 * len(some), seed=seed, seats=seats, rules=rules)
        parts.append(_play_both_sides(env, some, agent, against))
    # The two hands of a deal are not independent, so the deal is the sample.
    points = np.concatenate(parts)
    wins = (np.sign(points) + 1) / 2
    return Evaluation(deals, _rate(wins.mean(axis=1)), _estimate(points.mean(axis=1)))


def _play_both_sides(
    env: VectorEnv, seeds: NDArray[np.uint64], agent: Agent | str, against: Agent | str
) -> NDArray[np.int64]:
    """The agent's points: a row for each deal, and a column for each side."""
    step = env.reset(deals=np.repeat(seeds, 2))
    games = np.arange(env.num_envs)
    lone = step.seats
    if env.name == "doudizhu":
        lone = (lone + step.observations[:, _LANDLORD].argmax(axis=1)) % env.seats
    owned = np.arange(env.seats) == lone[:, None]
    owned[1::2] ^= True

    points = np.zeros(env.num_envs, np.int64)
    playing = np.ones(env.num_envs, np.bool_)
    actions = np.zeros(env.num_envs, np.int32)
    while playing.any():
        ours = owned[games, step.seats]
        for player, turn in ((agent, playing & ours), (against, playing & ~ours)):
            if turn.any():
                actions[turn] = _choose(player, env, step, turn)
        step = env.step(actions, playing)
        points += (step.rewards * owned).sum(axis=1)
        playing &= ~step.done
    return points.reshape(-1, 2)


def _choose(
    player: Agent | str, env: VectorEnv, step: Step, turn: NDArray[np.bool_]
) -> NDArray[np.int32]:
    if isinstance(player, str):
        return env.advise(player, turn)[turn]
    actions = player(step.select(turn))
    return check.integers("the agent's actions", actions, int(turn.sum()), np.int32)


def _estimate(samples: NDArray[Any]) -> Estimate:
    mean = float(samples.mean())
    margin = float(_Z_95 * samples.std(ddof=1) / np.sqrt(len(samples)))
    return Estimate(mean, mean - margin, mean + margin)


def _rate(samples: NDArray[Any]) -> Estimate:
    # Two made-up wins and losses (Agresti and Coull) keep a clean sweep from looking certain.
    mean, padded = float(samples.mean()), _estimate(np.append(samples, [0, 0, 1, 1]))
    return Estimate(mean, max(0.0, min(mean, padded.low)), min(1.0, max(mean, padded.high)))
