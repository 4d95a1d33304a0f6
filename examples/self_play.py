"""Learns Dou Dizhu from nothing by playing itself, with NumPy alone, until it beats `random`.

The method is DouZero's Deep Monte Carlo, in small: one network scores a seat's view together with
an action, and is trained towards who won the hand.

    OPENBLAS_NUM_THREADS=1 python examples/self_play.py
"""

import itertools
import time
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

import paizhuo

Floats: TypeAlias = NDArray[np.float32]
GAMES, BATCH, HIDDEN, RATE, EXPLORING, TARGET = 512, 256, 128, 1e-3, 0.05, 0.85

rng = np.random.default_rng(0)
env = paizhuo.VectorEnv("doudizhu", GAMES, seed=0, rules={"bidding": "random"})


def inputs(step: paizhuo.Step) -> Floats:
    """A row for each legal action. docs/python.md has the layout of observations and features."""
    seen, action = step.observations[step.games()], env.action_features[step.legal]
    kept = seen[:, :15] - action[:, :15]
    unseen, roles, held, owner = (
        seen[:, 16:31],
        seen[:, 227:230],
        seen[:, 230:233],
        seen[:, 233:236],
    )
    flags = [kept > 0, kept > 1, kept > 2, kept > 3, action[:, :15] > 0, action[:, 16:39]]
    flags += [roles, owner, held < 2, held < 3, held < 6]
    amounts = [unseen / 4, held / 10, kept.sum(axis=1, keepdims=True) / 10]
    return np.concatenate(flags + amounts, axis=1, dtype=np.float32)


class Network:
    """Two hidden layers, and Adam on the squared error."""

    def __init__(self, width: int) -> None:
        shapes = list(itertools.pairwise([width, HIDDEN, HIDDEN // 2, 1]))
        self.weights = [rng.normal(0, a**-0.5, (a, b)).astype(np.float32) for a, b in shapes]
        self.biases = [np.zeros(b, np.float32) for _, b in shapes]
        self.moments = [(0 * p, 0 * p) for p in self.weights + self.biases]

    def layers(self, rows: Floats) -> list[Floats]:
        layers = [rows]
        for weights, bias in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + bias, 0))
        return [*layers, layers[-1] @ self.weights[-1] + self.biases[-1]]

    def values(self, rows: Floats) -> Floats:
        return self.layers(rows)[-1][:, 0]

    def choose(self, step: paizhuo.Step) -> NDArray[np.int32]:
        return step.legal[step.argmax(self.values(inputs(step)))]

    def learn(self, rows: Floats, results: Floats) -> None:
        *layers, values = self.layers(rows)
        error = (values - results[:, None]) / len(rows)
        for_weights: list[Floats] = []
        for_biases: list[Floats] = []
        for layer, weights in zip(layers[::-1], self.weights[::-1], strict=True):
            for_weights.insert(0, layer.T @ error)
            for_biases.insert(0, error.sum(axis=0))
            error = error @ weights.T * (layer > 0)
        for parameter, slope, (mean, square) in zip(
            self.weights + self.biases, for_weights + for_biases, self.moments, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            parameter -= RATE * mean / (np.sqrt(square) + 1e-8)


def play_hands(network: Network) -> tuple[Floats, Floats]:
    """One hand in every game. Returns the choices made, and 1 or -1 for how each turned out."""
    step, playing = env.reset(), np.ones(GAMES, np.bool_)
    results = np.zeros((GAMES, env.seats), np.float32)
    choices = []
    while playing.any():
        actions = step.legal[step.offsets[:-1]]
        free = playing & (np.diff(step.offsets) > 1)  # a forced move needs no thought
        turn = step.select(free)
        rows = inputs(turn)
        exploring = (rng.random(len(turn.seats)) < EXPLORING)[turn.games()]
        best = turn.argmax(np.where(exploring, rng.random(len(rows)), network.values(rows)))
        actions[free] = turn.legal[best]
        choices.append((rows[best], np.flatnonzero(free), turn.seats))
        step = env.step(actions, where=playing)
        results += np.sign(step.rewards)
        playing &= ~step.done
    rows, games, seats = (np.concatenate(column) for column in zip(*choices, strict=True))
    return rows, results[games, seats]


def train(network: Network) -> None:
    rows, results = play_hands(network)
    for batch in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH):
        network.learn(rows[batch], results[batch])


def main() -> None:
    network = Network(inputs(env.reset()).shape[1])

    for turn in itertools.count(1):
        train(network)
        if turn % 10 == 0:
            rate = paizhuo.evaluate(network.choose, against="random", deals=1000).win_rate
            print(f"{time.process_time():.0f} s, {turn * GAMES} hands: {rate}", flush=True)
            if rate.low > TARGET:
                break
    print("On new deals:", paizhuo.evaluate(network.choose, against="random", deals=5000, seed=1))


if __name__ == "__main__":
    main()
