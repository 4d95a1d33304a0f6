"""What a VectorEnv shows after a step."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paizhuo import _arguments as check


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """N games, each waiting for one seat. The arrays are the caller's to keep or change."""

    seats: NDArray[np.int32]  # N: who moves
    observations: NDArray[np.int8]  # N x F: what that seat may know
    legal: NDArray[np.int32]  # game i's actions are legal[offsets[i]:offsets[i + 1]]
    offsets: NDArray[np.int32]  # N + 1
    rewards: NDArray[np.int64]  # N x seats: the scores of a hand that just ended, else zeros
    done: NDArray[np.bool_]  # N: that hand ended, and the game has been dealt anew
    num_actions: int

    def games(self) -> NDArray[np.intp]:
        """For each entry of `legal`, the game that it belongs to."""
        return np.repeat(np.arange(len(self.seats)), np.diff(self.offsets))

    def mask(self) -> NDArray[np.bool_]:
        """N x num_actions: which actions are legal."""
        mask = np.zeros((len(self.seats), self.num_actions), np.bool_)
        mask[self.games(), self.legal] = True
        return mask

    def argmax(self, values: ArrayLike) -> NDArray[np.intp]:
        """Given a value for each entry of `legal`, the index in `legal` of each game's best."""
        values = np.asarray(values)
        if values.shape != self.legal.shape:
            raise ValueError(f"values must have the shape {self.legal.shape}, not {values.shape}")
        if np.isnan(values).any():
            raise ValueError("values contain NaN")
        starts = self.offsets[:-1]
        best = np.flatnonzero(values == np.maximum.reduceat(values, starts)[self.games()])
        return best[np.searchsorted(best, starts)]

    def select(self, where: ArrayLike) -> "Step":
        """The step of just those games for which `where` is true."""
        where = check.flags("where", where, len(self.seats))
        counts = np.diff(self.offsets)
        return Step(
            self.seats[where],
            self.observations[where],
            self.legal[np.repeat(where, counts)],
            np.append(0, np.cumsum(counts[where])).astype(np.int32),
            self.rewards[where],
            self.done[where],
            self.num_actions,
        )
