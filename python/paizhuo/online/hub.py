"""One SignalR connection, as JSON over a WebSocket."""

import asyncio
import itertools
import json
from collections.abc import AsyncIterator
from typing import Any, Self
from urllib.parse import quote

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from paizhuo.online.http import MESSAGE_BYTES_MAX, TIMEOUT_SECONDS, bearer, request
from paizhuo.online.refusal import Refusal

_END = "\x1e"
_INVOCATION, _COMPLETION, _CLOSE = 1, 3, 7
_REDIRECTS_MAX = 5


class Hub:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._ids = itertools.count()
        self._waiting: dict[str, asyncio.Future[dict[str, Any] | None]] = {}

    @classmethod
    async def open(cls, url: str, token: str, keys: dict[str, str]) -> Self:
        """Negotiates at `url`, and goes on to the node that runs the table."""
        for _ in range(_REDIRECTS_MAX):
            negotiate = url.replace("?", "/negotiate?negotiateVersion=1&", 1)
            answer = await request("POST", negotiate, bearer(token) | keys)
            if "error" in answer:
                raise Refusal.from_hub(answer["error"])
            if "url" not in answer:
                break
            if not answer["url"].startswith(("https://", url.partition("//")[0])):
                raise ConnectionError(f"the table is at {answer['url']}, which is not secure")
            url = answer["url"]
        else:
            raise ConnectionError("the server's nodes keep redirecting to one another")
        socket = await connect(
            f"ws{url.removeprefix('http')}&id={quote(answer['connectionToken'])}",
            additional_headers=bearer(token),
            max_size=MESSAGE_BYTES_MAX,
            ping_interval=5,
            ping_timeout=TIMEOUT_SECONDS,
            close_timeout=1,
        )
        hub = cls(socket)
        await hub._send({"protocol": "json", "version": 1})
        return hub

    async def events(self) -> AsyncIterator[tuple[str, Any]]:
        """Yields events and answers calls, until it raises the reason that the connection ended."""
        while True:
            data = await self._socket.recv(decode=True)
            for message in map(json.loads, str(data).split(_END)[:-1]):
                kind = message.get("type")
                if kind == _INVOCATION:
                    yield message["target"], next(iter(message["arguments"]), None)
                elif kind == _COMPLETION:
                    answer = self._waiting.get(message["invocationId"])
                    if answer and not answer.done():
                        answer.set_result(message)
                elif kind == _CLOSE or "error" in message:
                    raise Refusal.from_hub(message.get("error") or "the server hung up")

    async def tell(self, method: str, *arguments: object) -> None:
        """A call whose answer does not matter."""
        await self._invoke(method, arguments)

    async def call(self, method: str, *arguments: object) -> Any:
        answer = asyncio.get_running_loop().create_future()
        number = str(next(self._ids))
        self._waiting[number] = answer
        try:
            await self._invoke(method, arguments, number)
            async with asyncio.timeout(TIMEOUT_SECONDS):
                message = await answer
        except TimeoutError:
            await self.close()
            message = None
        finally:
            del self._waiting[number]
        if message is None:
            raise ConnectionError(f"the connection was lost before {method} was answered")
        if "error" in message:
            raise Refusal.from_hub(message["error"])
        return message.get("result")

    async def close(self) -> None:
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_result(None)
        await self._socket.close()

    async def _invoke(self, method: str, arguments: object, number: str = "untold") -> None:
        await self._send(
            {"type": _INVOCATION, "invocationId": number, "target": method, "arguments": arguments}
        )

    async def _send(self, message: dict[str, object]) -> None:
        try:
            await self._socket.send(json.dumps(message) + _END)
        except WebSocketException as error:
            raise ConnectionError("the connection was lost") from error
