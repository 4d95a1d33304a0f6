"""A real server on loopback, and a host who sets its tables."""

import asyncio
import json
import os
import re
import subprocess
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self
from urllib.request import Request, urlopen

from paizhuo.online import Table

PATIENCE_SECONDS = 60


class Server:
    def __init__(self, folder: Path, *settings: str) -> None:
        self.host_file = folder / "host.json"
        self._address = "127.0.0.1:0"
        self._flags = ["--data", str(folder / "data")]
        for setting in ("table.pace_ms=0", "limits.rate=off", "server.threads=1", *settings):
            self._flags += ["--set", setting]

    def __enter__(self) -> Self:
        self.start()
        self._token = ""
        try:
            invite = re.search(r"invite=(\w+)", self.run("admin", "invite", *self._flags[:2]))
            body = {"name": "Host", "invite": invite and invite[1]}
            self._token = self.api("api/players", body)["token"]
        except BaseException:
            self.kill()
            raise
        self.host_file.write_text(json.dumps({self.url: self._token}))
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self._process = subprocess.Popen(
            [os.environ["PAIZHUO_BIN"], "serve", "--listen", self._address, *self._flags],
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self._process.stdout
        found = next(filter(None, (re.search(r"127.0.0.1:\d+", x) for x in self._process.stdout)))
        self._address = found[0]
        self.url = f"http://{self._address}/"

    def kill(self) -> None:
        self._process.kill()
        self._process.communicate()

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([os.environ["PAIZHUO_BIN"], *arguments], text=True)

    def api(self, path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        data = None if body is None else json.dumps(body).encode()
        with urlopen(Request(self.url + path, data, headers), timeout=PATIENCE_SECONDS) as answer:
            return json.load(answer)

    @asynccontextmanager
    async def table(self, **settings: object) -> AsyncIterator["Host"]:
        body = {"game": "doudizhu", "hands": 1, "turnSeconds": 300} | settings
        link = f"{self.url}#/table/{self.api('api/tables', body)['code']}"
        host = Host(link, player_file=self.host_file)
        host.chat = []
        running = asyncio.create_task(host.run(host.hear))
        try:
            await until(lambda: host.online)
            yield host
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


class Host(Table):
    chat: list[str]

    def hear(self, name: str, payload: Any) -> None:
        if name == "Chat":
            self.chat.append(payload["text"])

    @property
    def address(self) -> str:
        return f"{self.link.server}#/table/{self.link.code}"

    @property
    def seats(self) -> list[dict[str, Any]]:
        return [seat for seat in (self.view or {})["seats"] if seat]

    async def start(self, bots: int) -> None:
        await until(lambda: any(seat["ready"] and not seat["bot"] for seat in self.seats))
        for _ in range(bots):
            await self.call("AddBot", "easy")
        await self.call("Start")


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.01)
