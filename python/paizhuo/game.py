"""One game of any form, with moves as text: include/paizhuo/game.h."""

import json
import random
import threading
import weakref
from ctypes import c_bool, c_char, c_char_p, c_int, c_int64, c_size_t, c_uint64, c_void_p
from typing import Any, NoReturn, Self

from paizhuo import _arguments as check
from paizhuo._library import declare, declare_checked

_Move, _ExactMove, _Json = c_char * 72, c_char * 112, c_char * 8192
_WATCHER, _ALL_CARDS = -1, -2

_new = declare_checked("pz_game_new", c_void_p, c_char_p, c_char_p, c_int)
_copy = declare_checked("pz_game_copy", c_void_p, c_void_p)
_free = declare("pz_game_free", None, c_void_p)
_seats = declare("pz_game_seats", c_int, c_void_p)
_form = declare("pz_game_form", c_char_p, c_void_p)
_deal = declare_checked("pz_game_deal", c_bool, c_void_p, c_uint64)
_mover = declare("pz_game_mover", c_int, c_void_p)
_legal = declare("pz_game_legal", c_size_t, c_void_p, c_int, c_void_p, c_size_t)
_readings = declare("pz_game_readings", c_size_t, c_void_p, c_int, c_char_p, c_void_p, c_size_t)
_play = declare_checked("pz_game_play", c_bool, c_void_p, c_int, c_char_p)
_advise = declare_checked("pz_game_advise", c_bool, c_void_p, c_int, c_char_p, c_uint64, c_char_p)
_score = declare("pz_game_score", c_int64, c_void_p, c_int)
_view = declare_checked("pz_game_view", c_bool, c_void_p, c_int, c_char_p, c_size_t)
_rules = declare_checked("pz_game_rules", c_bool, c_void_p, c_char_p, c_size_t)


class Game:
    """A game of "doudizhu" or "niuniu", with its first hand dealt.

    Seats count from 0 in playing order. Where `seat` is optional it defaults to the mover.
    """

    def __init__(
        self,
        name: str = "doudizhu",
        *,
        seed: int | None = None,
        seats: int | None = None,
        rules: check.Rules | None = None,
    ) -> None:
        self._adopt(name, _new(check.text("name", name), check.options(rules), check.seats(seats)))
        self.deal(check.seed(seed))

    def _adopt(self, name: str, handle: int) -> None:
        # Not at exit, when a daemon thread may still be inside the library.
        weakref.finalize(self, _free, handle).atexit = False
        self._handle = handle
        self._lock = threading.RLock()
        self.name = name
        self.seats: int = _seats(handle)
        self.form: str = _form(handle).decode()

    def deal(self, seed: int | None = None) -> None:
        """Deals the next hand. Without a seed, it takes one that follows from the last."""
        with self._lock:
            if seed is None:
                seed = random.Random(self._seed).getrandbits(64)
            self._seed: int = check.seed(seed)
            self._moves_made = 0
            _deal(self._handle, self._seed)

    @property
    def mover(self) -> int | None:
        """The lowest seat that may move, or None once the hand is over."""
        with self._lock:
            seat: int = _mover(self._handle)
        return seat if seat >= 0 else None

    @property
    def over(self) -> bool:
        return self.mover is None

    @property
    def scores(self) -> list[int]:
        """What each seat won or lost in this hand; zeros until it is over."""
        with self._lock:
            return [_score(self._handle, seat) for seat in range(self.seats)]

    @property
    def rules(self) -> dict[str, Any]:
        """Every option, defaults included."""
        return self._read_json(_rules)

    def legal(self, seat: int | None = None) -> list[str]:
        """The seat's moves now. In some phases several seats have some."""
        return self._list_moves(_legal, _Move, seat)

    def readings(self, cards: str, seat: int | None = None) -> list[str]:
        """The legal plays of exactly these cards, weakest first. Only wild cards give several."""
        return self._list_moves(_readings, _ExactMove, seat, check.text("cards", cards))

    def play(self, move: str, seat: int | None = None) -> None:
        """Makes a move such as "play 33344", or raises ValueError and changes nothing."""
        with self._lock:
            _play(self._handle, self._acting(seat), check.text("move", move))
            self._moves_made += 1

    def advise(self, level: str = "hard", seat: int | None = None) -> str:
        """The move of the "random", "easy", "normal" or "hard" bot, from what the seat may know."""
        move = _Move()
        with self._lock:
            seat = self._acting(seat)
            seed = random.Random(f"{self._seed} {self._moves_made} {seat}").getrandbits(64)
            _advise(self._handle, seat, check.text("level", level), seed, move)
        return move.value.decode()

    def view(self, seat: int | None) -> dict[str, Any]:
        """What the seat may know, or a watcher for None: the Game view of docs/api.md."""
        return self._read_json(_view, _WATCHER if seat is None else self._checked(seat))

    def open_view(self) -> dict[str, Any]:
        """The view with every card face up."""
        return self._read_json(_view, _ALL_CARDS)

    def copy(self) -> Self:
        """A copy that goes its own way, for search or undo. It has the hidden cards too."""
        twin = object.__new__(type(self))
        with self._lock:
            twin.__dict__.update(self.__dict__)
            twin._adopt(self.name, _copy(self._handle))
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Game cannot be pickled: send its seed and moves, and play them again")

    def __repr__(self) -> str:
        return f"<Game {self.form}, {self.seats} seats, mover {self.mover}>"

    def _checked(self, seat: int) -> int:
        return check.integer("seat", seat, 0, self.seats - 1)

    def _acting(self, seat: int | None) -> int:
        if seat is not None:
            return self._checked(seat)
        if (mover := self.mover) is None:
            raise ValueError("the hand is over: call deal() for the next")
        return mover

    def _list_moves(self, lister: Any, move_type: Any, seat: int | None, *more: bytes) -> list[str]:
        with self._lock:
            seat = _mover(self._handle) if seat is None else self._checked(seat)
            count = lister(self._handle, seat, *more, None, 0)
            moves = (move_type * count)()
            lister(self._handle, seat, *more, moves, count)
        return [move.value.decode() for move in moves]

    def _read_json(self, writer: Any, *arguments: int) -> dict[str, Any]:
        text = _Json()
        with self._lock:
            writer(self._handle, *arguments, text, len(text))
        return dict(json.loads(text.value))
