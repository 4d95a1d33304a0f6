"""What the screen needs from a game, whether it is played here or at a server."""

from collections.abc import Callable
from typing import Any, Protocol

View = dict[str, Any]
Listener = Callable[[str, Any], None]


class Session(Protocol):
    """`view`, `game` and the events are shaped like the hub's, in docs/api.md."""

    @property
    def view(self) -> View | None: ...
    @property
    def game(self) -> View | None: ...
    @property
    def online(self) -> bool: ...
    @property
    def is_live(self) -> bool: ...

    async def run(self, listener: Listener) -> None: ...
    async def act(self, turn: int, move: str) -> None: ...
    async def call(self, method: str, *arguments: object) -> Any:
        """Hint, Readings and Ready; at a live table, any of the hub's calls."""
