"""paizhuo-play: how it reads moves, what it draws, and whole hands in a pseudo-terminal."""

import asyncio
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pexpect
import pyte
import pytest
from live_server import PATIENCE_SECONDS, Server, until
from rich.console import Console

from paizhuo import Game
from paizhuo.play.board import Board
from paizhuo.play.local import LocalSession
from paizhuo.play.typed import Mistyped, read_play, read_word
from paizhuo.play.words import Words, plain

HAND = "33344TTJQKA2BR"


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("10 j q k a", "TJQKA"),
        ("0JqKa", "TJQKA"),
        ("１０，Ｊ　ｑｋＡ", "TJQKA"),
        ("1010", "TT"),
        ("t0", "TT"),
        ("44带333", "33344"),
        ("play 3s 3H", "33"),
        ("ks as 2s", "KA2"),
        ("王炸", "BR"),
        ("王王", "BR"),
        ("大王", "R"),
    ],
)
def test_plays_are_read_as_people_type_them(text: str, ranks: str) -> None:
    assert read_play(text, HAND, decks=1) == (ranks, None)


def test_readings_and_a_second_deck() -> None:
    for text in ("3334 as 4444", "3334as4444", "3334当4444", "3334＝4444"):
        assert read_play(text, HAND, decks=1) == ("3334", "4444")
    assert read_play("王炸", "BBRR", decks=2) == ("BBRR", None)
    assert read_play("王", "3R", decks=1) == ("R", None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("王", ("which_joker",)),
        ("1", ("lone_one",)),
        ("3x", ("no_card", "X")),
        ("444", ("not_held", "444")),
        ("", ("no_cards",)),
    ],
)
def test_what_cannot_be_read_says_why(text: str, why: tuple[str, ...]) -> None:
    with pytest.raises(Mistyped) as caught:
        read_play(text, HAND, decks=1)
    assert caught.value.args == why


def test_words_name_only_legal_moves() -> None:
    assert read_word("ｐ", ["pass", "play 3"]) == "pass"
    assert read_word("y", ["pass", "rob"]) == "rob"
    assert read_word("y", ["pass", "bid 1", "bid 2"]) is None
    assert read_word("１０", ["bet 1", "bet 10"]) == "bet 10"
    assert read_word("3", ["pass", "play 3"]) is None
    with pytest.raises(Mistyped, match="must_lead"):
        read_word("不出", ["open", "play 3"])


def test_what_is_shown_can_be_typed() -> None:
    for words in (Words(chinese=False), Words(chinese=True)):
        assert read_play(words.ranks(HAND), HAND, decks=1) == (HAND, None)


def test_text_cannot_steer_the_terminal() -> None:
    assert plain("a\x1b[2Jb\x9b\u202ec\n") == "a [2Jb c "


@pytest.mark.parametrize(
    ("name", "seats", "rules"),
    [
        ("doudizhu", 2, {"doubling": "together"}),
        ("doudizhu", 3, {"wild": "two", "bidding": "points", "doubling": "competitive"}),
        ("doudizhu", 4, {"shuffle": "light", "openHand": True, "bidding": "random"}),
        ("niuniu", 10, {"ranking": "full"}),
        ("niuniu", 2, {"banker": "none"}),
    ],
)
def test_every_form_fits_a_small_screen(name: str, seats: int, rules: dict[str, Any]) -> None:
    game, console = Game(name, seed=1, seats=seats, rules=rules), Console(width=78)
    words = Words(chinese=False)
    table = LocalSession(game, "easy", 0, None, words).view
    while True:
        words.chinese = not words.chinese
        legal = game.legal(0)
        board = Board(table, game.view(0) | {"prompt": {"legal": legal}}, words)
        # Of 24 lines, five are for the title, the messages and typing, and three for the log.
        assert len(console.render_lines(board.draw(78))) <= 16
        assert not legal or len(console.render_lines(board.question())) == 1
        if game.over:
            break
        game.play(game.advise("easy"))
    assert any(game.scores)


class Terminal:
    """The program in a pseudo-terminal of 80x24, and what a person would see there."""

    def __init__(self, home: Path, *arguments: str) -> None:
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self._screen)
        env: Any = os.environ | {"TERM": "xterm", "LC_ALL": "C.UTF-8", "XDG_STATE_HOME": str(home)}
        command = ["-m", "paizhuo.play", *arguments]
        self.child = pexpect.spawn(
            sys.executable, command, env=env, dimensions=(24, 80), encoding="utf-8"
        )
        self.child.delaybeforesend = None

    @property
    def text(self) -> str:
        lines = (self._screen.buffer[y] for y in range(24))
        return "\n".join("".join(line[x].data for x in range(80)) for line in lines)

    def see(self, pattern: str) -> re.Match[str]:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(pattern, self.text)):
            assert time.monotonic() < deadline, f"no {pattern} in\n{self.text}"
            try:
                self._stream.feed(self.child.read_nonblocking(1 << 16, timeout=0.1))
            except pexpect.TIMEOUT:
                continue
            except pexpect.EOF:
                pytest.fail(f"it ended with no {pattern} in\n{self.text}")
        return found

    def type(self, keys: str, expected: str) -> re.Match[str]:
        self.child.send(keys)
        return self.see(expected)


@contextmanager
def terminal(home: Path, *arguments: str) -> Iterator[Terminal]:
    opened = Terminal(home, *arguments)
    try:
        yield opened
    finally:
        opened.child.close(force=True)


def test_with_no_argument_a_hand_starts_at_once(tmp_path: Path) -> None:
    with terminal(tmp_path) as screen:
        screen.see(r"Dou Dizhu · Hand 1[\s\S]*You .*17 left[\s\S]*Unseen")
        screen.type("/lang\r", "斗地主 · 第 1 局")
        screen.child.send("\x11")
        screen.child.expect(pexpect.EOF, timeout=PATIENCE_SECONDS)
        assert screen.child.wait() == 0


def test_a_hand_with_wild_cards_by_typing_and_hints(tmp_path: Path) -> None:
    rules = {"wild": "one", "bidding": "random", "shuffle": "light"}
    flags = [f"--rule={key}={value}" for key, value in rules.items()]
    games = ((seed, Game(seed=seed, rules=rules)) for seed in range(200))

    def wild_four(game: Game) -> str:
        view = game.view(0)
        plain_rank = next(card[0] for card in view["cards"] if card[0] not in view["wild"])
        return str(view["wild"][0] * 3 + plain_rank)

    seed, twin = next((s, g) for s, g in games if len(g.readings(wild_four(g), 0)) > 2)
    readings = twin.readings(wild_four(twin))
    with terminal(tmp_path, f"--seed={seed}", "--pace=0", "--level=easy", *flags) as screen:
        screen.see("Your lead")
        screen.type("ｐ\r", "You lead, so you cannot pass")
        screen.type("1\r", "Is 1 an ace or a ten")
        screen.type(f"{wild_four(twin).lower()}\r", f"Reading 1 of {len(readings)}")
        screen.type("\t", "Reading 2 of")
        screen.child.send("\r")
        twin.play(readings[1])
        while not twin.over:
            if twin.mover != 0:
                twin.play(twin.advise("easy"))
                continue
            counts = [seat["count"] for seat in twin.view(0)["seats"]]
            screen.see(r"[\s\S]*".join(["▶ You", *(f" {count} left" for count in counts)]))
            move = twin.advise("hard")
            if move == "pass":
                screen.child.send("p\r")
            else:
                screen.type("\t", "Hint 1 of")
                screen.child.send("\r")
            twin.play(move)
        points = twin.scores[0]
        screen.see(rf"You +{points} \({re.escape(f'{points:+}')}\)[\s\S]*Enter deals")
        screen.type("\r", rf"Hand 2[\s\S]*You +{points} ")


def test_a_live_table_with_chat_a_restart_and_a_removal(tmp_path: Path) -> None:
    async def scenario(server: Server, screen: Terminal, host: Any) -> None:
        async def press(keys: str, expected: str) -> re.Match[str]:
            return await asyncio.to_thread(screen.type, keys, expected)

        await press("", "按回车准备")
        await host.call("Say", "[red]hi[/] [@click=app.quit]x")
        await press("", re.escape("Host: [red]hi[/] [@click=app.quit]x"))
        await press("/say 你好，Ａb\r", r"\[b\]小明: 你好，Ａb")
        await press("\r", "等房主开始")
        await host.start(bots=1)
        await press("", r"轮到你： \[1\] 1倍")
        server.kill()
        await press("", "正在重连")
        server.start()
        await press("", r"轮到你： \[1\] 1倍")
        await press("3\r", "没有这个选项")
        await press("５\r", r"5倍[\s\S]*\[Enter\] 亮牌")
        await press("\r", r"── 本局结束 ──.*\n 总分")
        await until(lambda: host.online and host.view["state"] == "waiting")
        record = server.api(f"api/hands/{host.game['id']}")
        assert {"seat": 1, "move": "bet 5"} in record["moves"]
        await press("", rf"小明 +{record['scores'][1]} \(")
        assert host.chat == ["[red]hi[/] [@click=app.quit]x", "你好，Ａb"]
        await host.call("Remove", host.seats[1]["id"])
        await press("", "你已被移出这张牌桌")
        assert screen.child.wait() == 1

    async def at_a_table(server: Server) -> None:
        async with server.table(game="niuniu", rules={"banker": "fixed"}) as host:
            await host.call("AddBot", "easy")  # in seat 0, which has the bank
            with terminal(tmp_path, host.address, "--lang=zh", "--name=[b]小明") as screen:
                await scenario(server, screen, host)

    with Server(tmp_path) as server:
        asyncio.run(at_a_table(server))
