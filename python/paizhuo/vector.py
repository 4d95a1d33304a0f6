"""Many games at once, with numbers for moves and views: include/paizhuo/batch.h."""

import ctypes
import functools
import random
import threading
import weakref
from ctypes import c_bool, c_char_p, c_int, c_int32, c_size_t, c_uint64, c_void_p
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paizhuo import _arguments as check
from paizhuo._library import declare, declare_checked
from paizhuo.step import Step

GAMES_MAX = 1 << 20
_Move = ctypes.c_char * 72


class _Sizes(ctypes.Structure):
    _fields_ = tuple(
        (name, c_int32) for name in ("games", "seats", "actions", "observation", "features")
    )


_Batch = _Array = c_void_p
_new = declare_checked("pz_batch_new", _Batch, c_char_p, c_char_p, c_int, c_size_t, c_uint64)
_free = declare("pz_batch_free", None, _Batch)
_sizes = declare("pz_batch_sizes_of", _Sizes, _Batch)
_reset = declare("pz_batch_reset", None, _Batch, c_uint64)
_deal = declare("pz_batch_deal", None, _Batch, _Array)
_seeds = declare("pz_batch_seeds", None, _Batch, _Array)
_movers = declare("pz_batch_movers", _Array, _Batch)
_legal = declare("pz_batch_legal", _Array, _Batch)
_offsets = declare("pz_batch_offsets", _Array, _Batch)
_observe = declare("pz_batch_observe", None, _Batch, _Array)
_step = declare_checked("pz_batch_step", c_bool, _Batch, _Array, _Array, _Array, _Array)
_advise = declare_checked("pz_batch_advise", c_bool, _Batch, c_char_p, c_uint64, _Array, _Array)
_action_text = declare_checked("pz_batch_action_text", c_bool, _Batch, c_int32, c_char_p)
_action_id = declare_checked("pz_batch_action_id", c_int32, _Batch, c_char_p)
_action_features = declare("pz_batch_action_features", None, _Batch, _Array)


def _pointer(array: NDArray[Any] | None) -> Any:
    # Several times quicker than array.ctypes, which counts when the games are few.
    return None if array is None else ctypes.byref(ctypes.c_char.from_buffer(array.data))


def _copy_of(address: int, length: int) -> NDArray[np.int32]:
    array = np.empty(length, np.int32)
    ctypes.memmove(_pointer(array), address, array.nbytes)
    return array


class VectorEnv:
    """`num_envs` games of Niu Niu, or of Dou Dizhu at three seats without wild cards.

    Threads that share one take turns; give each its own to use more cores.
    """

    def __init__(
        self,
        name: str = "doudizhu",
        num_envs: int = 1,
        *,
        seed: int | None = None,
        seats: int | None = None,
        rules: check.Rules | None = None,
    ) -> None:
        self._seed = check.seed(seed)
        self._handle: int = _new(
            check.text("name", name),
            check.options(rules),
            check.seats(seats),
            check.integer("num_envs", num_envs, 1, GAMES_MAX),
            self._seed,
        )
        # Not at exit, when a daemon thread may still be inside the library.
        weakref.finalize(self, _free, self._handle).atexit = False
        self._sizes = _sizes(self._handle)
        self._lock = threading.Lock()
        self._started = False
        self.name = name

    @property
    def num_envs(self) -> int:
        return int(self._sizes.games)

    @property
    def seats(self) -> int:
        return int(self._sizes.seats)

    @property
    def num_actions(self) -> int:
        return int(self._sizes.actions)

    @property
    def observation_size(self) -> int:
        return int(self._sizes.observation)

    def reset(self, seed: int | None = None, *, deals: ArrayLike | None = None) -> Step:
        """Starts every game afresh, from `seed` or else from one that follows from the last.

        `deals` has a seed for each game, which then gets the hand of Game(seed=that).
        """
        if deals is not None:
            deals = check.integers("deals", deals, self.num_envs, np.uint64)
        with self._lock:
            if seed is not None:
                self._seed = check.seed(seed)
            elif self._started:
                self._seed = random.Random(self._seed).getrandbits(64)
            if deals is None:
                _reset(self._handle, self._seed)
            else:
                _deal(self._handle, _pointer(deals))
            self._started = True
            return self._show(*self._no_results())

    def step(self, actions: ArrayLike, where: ArrayLike | None = None) -> Step:
        """Makes a move in each game, or in those for which `where` is true.

        An illegal action raises ValueError, and no game changes.
        """
        moves = check.integers("actions", actions, self._sizes.games, np.int32)
        only = self._only(where)
        rewards, done = self._no_results()
        with self._lock:
            self._check_started()
            _step(self._handle, _pointer(moves), _pointer(only), _pointer(rewards), _pointer(done))
            return self._show(rewards, done)

    def advise(self, level: str = "hard", where: ArrayLike | None = None) -> NDArray[np.int32]:
        """The action of the "random", "easy", "normal" or "hard" bot; -1 where `where` is false."""
        name, only = check.text("level", level), self._only(where)
        actions = np.full(self.num_envs, -1, np.int32)
        with self._lock:
            self._check_started()
            _advise(self._handle, name, self._seed, _pointer(only), _pointer(actions))
        return actions

    def deals(self) -> NDArray[np.uint64]:
        """The seed of the hand that each game is in, as Game takes it."""
        seeds = np.empty(self.num_envs, np.uint64)
        with self._lock:
            self._check_started()
            _seeds(self._handle, _pointer(seeds))
        return seeds

    def action_text(self, action: int) -> str:
        """An action as a move, such as "play 33344"."""
        move = _Move()
        _action_text(self._handle, check.integer("action", action, 0, self.num_actions - 1), move)
        return move.value.decode()

    def action_id(self, move: str) -> int:
        """The action for a move, with cards in any notation."""
        return int(_action_id(self._handle, check.text("move", move)))

    @functools.cached_property
    def action_features(self) -> NDArray[np.int8]:
        """A row for each action, for networks that score an action from its cards. Read-only."""
        features = np.empty((self._sizes.actions, self._sizes.features), np.int8)
        _action_features(self._handle, _pointer(features))
        features.flags.writeable = False
        return features

    def __reduce__(self) -> NoReturn:
        raise TypeError("a VectorEnv cannot be pickled or copied: make one in each process")

    def __repr__(self) -> str:
        return f"<VectorEnv {self.name}, {self.num_envs} games of {self.seats} seats>"

    def _check_started(self) -> None:
        if not self._started:
            raise RuntimeError("call reset() first")

    def _only(self, where: ArrayLike | None) -> NDArray[np.bool_] | None:
        return None if where is None else check.flags("where", where, self._sizes.games)

    def _no_results(self) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        sizes = self._sizes
        return np.zeros((sizes.games, sizes.seats), np.int64), np.zeros(sizes.games, np.bool_)

    def _show(self, rewards: NDArray[np.int64], done: NDArray[np.bool_]) -> Step:
        batch, sizes = self._handle, self._sizes
        observations = np.empty((sizes.games, sizes.observation), np.int8)
        _observe(batch, _pointer(observations))
        seats = _copy_of(_movers(batch), sizes.games)
        offsets = _copy_of(_offsets(batch), sizes.games + 1)
        legal = _copy_of(_legal(batch), int(offsets[-1]))
        return Step(seats, observations, legal, offsets, rewards, done, sizes.actions)
