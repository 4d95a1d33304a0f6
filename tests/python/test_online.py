"""paizhuo.online at a real server."""

import asyncio
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from live_server import Server, until

from paizhuo.online import Agent, Link, Refusal, Table, View, play_async
from paizhuo.online.hub import Hub


@pytest.fixture(scope="module")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(autouse=True)
def own_files(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))


def longest(view: View) -> str:
    return str(max(view["prompt"]["legal"], key=len))


def seat(link: str, agent: Agent = longest, **keys: Any) -> asyncio.Task[list[View]]:
    match = play_async(Table(link, "Agent", **keys), agent)
    return asyncio.create_task(asyncio.wait_for(match, 60))


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("http://h:81/#/table/012345", Link("http://h:81/", "012345")),
        ("来玩https://H/a/b#/table/123456?invite=k1。", Link("https://h/a/b/", "123456", "k1")),
        (" <http://h/p/index.html?from=x#/table/123456>.", Link("http://h/p/", "123456")),
        ("http://h/#/club/c1?invite=k&table=123456", Link("http://h/", "123456", "k", "c1")),
    ],
)
def test_a_link_is_read_as_chat_apps_pass_it_on(text: str, link: Link) -> None:
    assert Link.parse(text) == link


@pytest.mark.parametrize(
    ("text", "cause"),
    [("123456", "no table's"), ("http://h/#/club/c", "club's"), ("http://h/#/table/12", "six")],
)
def test_a_wrong_link_is_explained(text: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Link.parse(text)


def test_an_agent_plays_through_a_crash_and_seeds_the_deal(server: Server, tmp_path: Path) -> None:
    asked: list[str] = []

    def agent(view: View) -> str:
        asked.append(longest(view))
        if len(asked) == 1:
            server.kill()
            server.start()
        return asked[-1]

    async def scenario() -> None:
        async with server.table(rules={"bidding": "random"}) as host:
            match = seat(host.address, agent)
            await host.start(bots=2)
            standings = await match
            await until(lambda: host.game and host.game["result"])
            record = server.api(f"api/hands/{(host.game or {})['id']}")
        assert asked
        assert [move["seat"] for move in record["moves"]].count(0) == len(asked)
        assert {line["name"]: line["score"] for line in standings}["Agent"] == record["scores"][0]
        assert record["deal"]["playerSeeds"][0] is not None
        (tmp_path / "hand.json").write_text(json.dumps(record))
        server.run("verify", str(tmp_path / "hand.json"))

    asyncio.run(scenario())


def test_a_move_whose_answer_is_lost_is_repeated_and_played_once(
    server: Server, monkeypatch: pytest.MonkeyPatch
) -> None:
    acts: list[tuple[object, ...]] = []
    call = Hub.call

    async def lose_first_answer(hub: Hub, method: str, *arguments: object) -> Any:
        answer = await call(hub, method, *arguments)
        if method == "Act":
            acts.append(arguments)
            if len(acts) == 1:
                await hub.close()
                raise ConnectionError
        return answer

    async def scenario() -> None:
        async with server.table(game="niuniu", rules={"banker": "blind_bid"}) as host:
            match = seat(host.address)
            await host.start(bots=1)
            await match
            await until(lambda: host.game and host.game["result"])
            moves = server.api(f"api/hands/{(host.game or {})['id']}")["moves"]
        assert acts[0] == acts[1]
        assert [move["move"] for move in moves if move["seat"] == 0] == [m for _, m in acts[1:]]

    monkeypatch.setattr(Hub, "call", lose_first_answer)
    asyncio.run(scenario())


def test_an_agent_stays_one_player_and_says_why_it_stops(server: Server, tmp_path: Path) -> None:
    async def scenario() -> None:
        async with server.table(password="口令 +%") as host:
            with pytest.raises(Refusal, match="wrong_password"):
                await seat(host.address)
            match = seat(host.address, password="口令 +%")
            await until(lambda: host.seats)
            player = host.seats[0]["id"]
            await until(lambda: host.seats[0]["ready"])
            await host.call("Kick", 0)
            with pytest.raises(Refusal, match="unseated"):
                await match
            match = seat(host.address, password="口令 +%")
            await until(lambda: host.seats)
            await host.call("Remove", player)
            with pytest.raises(Refusal, match="removed"):
                await match

    asyncio.run(scenario())
    (file,) = (tmp_path / "paizhuo").iterdir()
    assert file.stat().st_mode & 0o777 == 0o600


def test_an_illegal_move_stops_the_agent(server: Server) -> None:
    async def scenario() -> None:
        async with server.table(game="niuniu") as host:
            match = seat(host.address, lambda view: "bid 9")
            await host.start(bots=1)
            with pytest.raises(Refusal, match="illegal_move"):
                await match

    asyncio.run(scenario())


def test_a_closed_server_lets_the_example_in_by_a_tables_or_clubs_link(tmp_path: Path) -> None:
    async def scenario(server: Server) -> None:
        async with server.table(game="niuniu", password="secret") as host:
            with pytest.raises(Refusal, match="invite_needed"):
                await seat(host.address)
            link = f"{host.address}?invite={(host.view or {})['invite']}"
            script = Path(__file__).parents[2] / "examples/live_agent.py"
            example = await asyncio.create_subprocess_exec(
                sys.executable, script, link, stdout=asyncio.subprocess.PIPE
            )
            await host.start(bots=1)
            assert b"Example agent" in (await example.communicate())[0]
        club = server.api("api/clubs", {"name": "Club"})
        async with server.table(game="niuniu", club=club["id"]) as host:
            query = f"invite={club['invite']}&table={host.link.code}"
            match = seat(f"{server.url}#/club/{club['id']}?{query}")
            await host.start(bots=1)
            assert len(await match) == 2

    with Server(tmp_path, "server.players=invited") as closed:
        asyncio.run(scenario(closed))


def test_a_path_prefix_and_a_redirect_lead_to_the_table(server: Server, tmp_path: Path) -> None:
    """The front is a stand-in for a node under /cards/ that does not run the table."""

    async def front(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
        body = {
            "/cards/api/players/me": {"name": "Agent"},
            "/cards/api/nodes": {"nodes": []},
            "/cards/hub/negotiate": {"url": f"{server.url}hub?table={path[-6:]}"},
        }[path.partition("?")[0]]
        writer.write(b"HTTP/1.0 200 OK\r\n\r\n" + json.dumps(body).encode())
        writer.close()

    async def scenario() -> None:
        async with (
            await asyncio.start_server(front, "127.0.0.1", 0) as node,
            server.table(game="niuniu", password="secret") as host,
        ):
            url = f"http://127.0.0.1:{node.sockets[0].getsockname()[1]}/cards/"
            file = tmp_path / "player.json"
            file.write_text(json.dumps({url: server.api("api/players", {"name": "A"})["token"]}))
            match = seat(f"{url}#/table/{host.link.code}", password="secret", player_file=file)
            await host.start(bots=1)
            assert len(await match) == 2

    asyncio.run(scenario())
