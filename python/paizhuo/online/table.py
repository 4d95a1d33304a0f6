"""A connection to one table that comes back by itself, for as long as the table will have us."""

import asyncio
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from websockets.exceptions import WebSocketException

from paizhuo.online.http import bearer, request
from paizhuo.online.hub import Hub
from paizhuo.online.link import Link
from paizhuo.online.player import default_file, sign_in
from paizhuo.online.refusal import Refusal
from paizhuo.online.shuffle import Shuffle

View = dict[str, Any]
Listener = Callable[[str, Any], None]

_RETRY_SECONDS = (0.1, 0.3, 0.5, 1.0, 2.0, 3.0)
_PAUSE_SECONDS = 4


class Table:
    """Keep `run` going in one task, and make calls from others.

    `view` and `game` are the latest Table and Game events of docs/api.md.
    """

    def __init__(
        self,
        link: str | Link,
        name: str | None = None,
        *,
        password: str | None = None,
        player_file: str | Path | None = None,
    ) -> None:
        self.link = link if isinstance(link, Link) else Link.parse(link)
        self.view: View | None = None
        self.game: View | None = None
        self._name = name
        self._password = password
        self._file = Path(player_file or default_file(self.link.server, name or ""))
        self._nodes = [self.link.server]
        self._shuffle = Shuffle()
        self._hub: Hub | None = None
        self._ended = False

    @property
    def online(self) -> bool:
        return self._hub is not None

    async def run(self, listener: Listener, patience: float = 600) -> None:
        """Gives `listener` each of the hub's events, and ("Offline", error) for each drop.

        It ends only by raising: Refusal when the table turns us away, and ConnectionError when
        the first try fails or the server stays away for `patience` seconds.
        """
        try:
            token = await sign_in(self.link, self._name, self._file)
            if self.link.club:
                url = f"{self.link.server}api/clubs/{self.link.club}/members"
                await request("POST", url, bearer(token), {"invite": self.link.invite or ""})
            nodes = (await request("GET", f"{self.link.server}api/nodes", {}))["nodes"]
            self._nodes += [node.rstrip("/") + "/" for node in nodes if self._is_safe(node)]
            await self._stay(token, listener, patience)
        finally:
            self._ended = True

    async def call(self, method: str, *arguments: object) -> Any:
        """One call to the hub. After a ConnectionError it may or may not have happened."""
        if self._hub is None:
            raise ConnectionError("not connected to the table")
        return await self._hub.call(method, *arguments)

    async def act(self, turn: int, move: str) -> None:
        """Makes a move, repeating it until it is answered: a turn is never played twice."""
        while True:
            try:
                await self.call("Act", turn, move)
                return
            except (ConnectionError, Refusal) as error:
                if self._ended or isinstance(error, Refusal) and not error.is_passing:
                    raise
            await asyncio.sleep(0.25)

    def _is_safe(self, node: str) -> bool:
        return node.startswith(("https://", self.link.server.partition("//")[0]))

    async def _stay(self, token: str, listener: Listener, patience: float) -> None:
        failures, deadline = 0, 0.0
        while True:
            hub = None
            try:
                url = f"{self._nodes[0]}hub?table={self.link.code}"
                hub = await Hub.open(url, token, self._keys())
                await self._listen(hub, listener)
            except (OSError, WebSocketException, Refusal) as error:
                if isinstance(error, Refusal) and (not error.is_passing or self.view is None):
                    raise
                if self._hub:
                    self._hub, failures, deadline = None, 0, time.monotonic() + patience
                    listener("Offline", error)
                if time.monotonic() >= deadline:
                    raise ConnectionError(f"no connection to the table: {error}") from error
            finally:
                self._hub = None
                if hub:
                    await hub.close()
            self._nodes.append(self._nodes.pop(0))
            delay = _RETRY_SECONDS[min(failures, len(_RETRY_SECONDS) - 1)]
            failures += 1
            # Spread out, so that a restarted server is not met by everyone at once.
            await asyncio.sleep(delay * random.uniform(1, 1.5))

    def _keys(self) -> dict[str, str]:
        if self._password is not None:
            return {"Paizhuo-Password": quote(self._password, safe="")}
        if self.link.invite and not self.link.club:
            return {"Paizhuo-Invite": self.link.invite}
        return {}

    async def _listen(self, hub: Hub, listener: Listener) -> None:
        clock = asyncio.get_running_loop().time
        async with asyncio.timeout(15) as limit:
            async for name, payload in hub.events():
                if name == "Table":
                    # The first view, not the handshake, shows that the table has taken us in.
                    if self._hub is None:
                        await hub.tell("Contribute", True)
                        self._hub, self.game = hub, None
                    self.view = payload
                    if payload["dealt"] is None:
                        self.game = None
                    # A node that has lost its database cannot tell that its tables have moved.
                    stranded = payload["paused"] and len(self._nodes) > 1
                    limit.reschedule(clock() + _PAUSE_SECONDS if stranded else None)
                elif name == "Game":
                    self.game = payload
                elif name == "Deal" and (answer := self._shuffle.answer(payload)):
                    await hub.tell(*answer)
                listener(name, payload)
