"""Checks on what goes to C, since ctypes would cut a string at a NUL and wrap a large number."""

import operator
import secrets
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Rules: TypeAlias = Mapping[str, Any]

INT_MAX = 2**31 - 1
SEED_MAX = 2**64 - 1


def text(name: str, value: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    if "\0" in value:
        raise ValueError(f"{name} contains a NUL character")
    return value.encode()


def integer(name: str, value: int, low: int, high: int = INT_MAX) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def seed(value: int | None) -> int:
    return secrets.randbits(64) if value is None else integer("seed", value, 0, SEED_MAX)


def seats(value: int | None) -> int:
    """The library takes 0 for a game's usual number."""
    return 0 if value is None else integer("seats", value, 2, 10)


def integers(name: str, values: ArrayLike, length: int, dtype: type[np.integer]) -> NDArray[Any]:
    """Always a copy, so that no other thread can change it after the library has checked it."""
    given = _row(name, values, length, "iu", "integers")
    copy = given.astype(dtype)
    if given.dtype != dtype and (wrapped := copy != given).any():
        game = wrapped.argmax()
        raise ValueError(f"game {game}: {given[game]} is out of range for {name}")
    return copy


def flags(name: str, values: ArrayLike, length: int) -> NDArray[np.bool_]:
    return _row(name, values, length, "b", "booleans").copy()


def _row(name: str, values: ArrayLike, length: int, kinds: str, noun: str) -> NDArray[Any]:
    row = np.asarray(values)
    if row.shape != (length,):
        raise ValueError(f"{name} must have the shape ({length},), not {row.shape}")
    if row.dtype.kind not in kinds:
        raise TypeError(f"{name} must be {noun}, not {row.dtype}")
    return row


def options(rules: Rules | None) -> bytes:
    """The library's key=value form of `rules`."""
    if rules is None:
        return b""
    if not isinstance(rules, Mapping):
        raise TypeError(f"rules must be a dict, not {type(rules).__name__}")
    pairs = [f"{key}={_option_value(value)}" for key, value in rules.items()]
    for pair in pairs:
        if pair.split() != [pair]:
            raise ValueError(f"the rule {pair!r} contains a space")
    return text("rules", " ".join(pairs))


def _option_value(value: object) -> str:
    if value is None or isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, Mapping):
        return ",".join(f"{key}={each}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value)
