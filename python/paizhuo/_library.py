"""libpaizhuo through ctypes, which releases the interpreter's lock for every call."""

import ctypes
import os
from collections.abc import Callable
from importlib import resources
from typing import Any

NO_MEMORY = 4

# A checkout that is not installed, as in the tests, names the library that it built.
_library = ctypes.CDLL(
    os.environ.get("PAIZHUO_LIBRARY") or str(resources.files("paizhuo") / "libpaizhuo.so")
)


class _Error(ctypes.Structure):
    _fields_ = (("status", ctypes.c_int), ("message", ctypes.c_char * 252))


def declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    """A function of the library that cannot fail."""
    function = _library[name]
    function.restype, function.argtypes = result, parameters
    return function


def declare_checked(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    """A function whose last parameter, a pz_error, is supplied here and raised."""
    function = declare(name, result, *parameters, ctypes.POINTER(_Error))

    def call(*arguments: Any) -> Any:
        error = _Error()
        value = function(*arguments, error)
        if error.status:
            kind = MemoryError if error.status == NO_MEMORY else ValueError
            raise kind(error.message.decode())
        return value

    return call


def version() -> str:
    return str(declare("pz_version", ctypes.c_char_p)().decode())
