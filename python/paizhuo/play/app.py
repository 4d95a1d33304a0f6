"""The screen and its keys."""

import time
import unicodedata
from collections.abc import Coroutine
from typing import Any

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, RichLog, Static

from paizhuo.online import Refusal
from paizhuo.play import typed
from paizhuo.play.board import Board
from paizhuo.play.session import Session, View
from paizhuo.play.typed import Mistyped, split_play
from paizhuo.play.words import Words, plain

_CHAT_MAX = 200


class Log(RichLog, can_focus=False):
    def __init__(self, name: str) -> None:
        super().__init__(id=name, max_lines=500, min_width=10, wrap=True)


class PlayApp(App[str]):
    """Its result is the reason that it had to stop, if there is one."""

    ENABLE_COMMAND_PALETTE = False
    CSS = """
    Screen { background: #0b3d2e; color: #eeeeee; overflow: hidden; }
    Static { padding: 0 1; }
    #title, #keys { height: 1; background: #06261c; }
    #keys { color: #9fbfb0; }
    #logs { height: 1fr; }
    Log { width: 1fr; padding: 0 1; background: #0b3d2e; border-top: solid #2f6b57;
          scrollbar-size: 0 0; }
    #chat { display: none; }
    #status { color: #ffd75f; text-style: bold; }
    #notice { color: #ffaf87; }
    Input, Input:focus { height: 1; border: none; padding: 0 1; background: #1c1c1c; }
    """
    BINDINGS = [
        Binding("tab,down", "suggest(1)", priority=True),
        Binding("shift+tab,up", "suggest(-1)", priority=True),
        Binding("escape", "clear"),
        Binding("f1", "help"),
        Binding("f2", "language"),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(self, session: Session, words: Words) -> None:
        super().__init__()
        self._session, self._words = session, words
        self._entry = Input(max_length=1000, select_on_focus=False)
        self._moves, self._chat = Log("moves"), Log("chat")
        self._parts = {
            name: Static(id=name) for name in ("title", "board", "status", "notice", "keys")
        }
        self._seen: View | None = None
        self._state: str | None = None
        self._owes_standings = False
        self._deadline: float | None = None
        self._notice = ""
        # Hints, or the readings of wild cards, which Tab goes through.
        self._offers: list[str] = []
        self._offer_kind, self._offer_at = "hint", 0

    def compose(self) -> ComposeResult:
        yield self._parts["title"]
        yield self._parts["board"]
        yield Horizontal(self._moves, self._chat, id="logs")
        yield self._parts["status"]
        yield self._parts["notice"]
        yield self._entry
        yield self._parts["keys"]

    def on_mount(self) -> None:
        self._chat.display = self._session.is_live
        self._entry.cursor_blink = False
        self._entry.focus()
        self._draw()
        self.set_interval(1, self._draw_status)
        self.run_worker(self._stay())

    def on_resize(self) -> None:
        self.call_after_refresh(self._draw)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._attempt(self._submit(event.value.strip()))

    def action_suggest(self, step: int) -> None:
        self._attempt(self._suggest(step))

    def action_clear(self) -> None:
        self._entry.value, self._notice, self._offers = "", "", []
        self._draw()

    def action_help(self) -> None:
        self._notice = self._words("help")
        self._draw()

    def action_language(self) -> None:
        self._words.chinese = not self._words.chinese
        self._notice = ""
        self._draw()

    def action_page(self, step: int) -> None:
        for log in (self._moves, self._chat):
            log.scroll_relative(y=step * max(1, log.size.height), animate=False)

    # What the table says

    async def _stay(self) -> None:
        try:
            await self._session.run(self._hear)
        except Refusal as refusal:
            self.exit(self._words.refusal(refusal))
        except ConnectionError as error:
            self.exit(self._words("unreachable", plain(str(error))))
        except (OSError, ValueError) as error:  # the player's file
            self.exit(plain(str(error)))

    def _hear(self, name: str, payload: Any) -> None:
        board = self._board()
        if name == "Chat":
            who = (plain(payload["name"]) + ": ", "bold #87d7ff")
            self._chat.write(Text.assemble(who, plain(payload["text"])))
        elif name == "Table" and board:
            if self._state is None and payload["you"] is None:
                self._attempt(self._session.call("Sit"))
            if (self._state, payload["state"]) == ("playing", "waiting"):
                self._owes_standings = True
            self._state = payload["state"]
        elif name == "Game" and board:
            self._follow(board, payload)
        # The Table that ends a match comes before the Game with its last move.
        if self._owes_standings and board and board.game.get("result"):
            self._owes_standings = False
            self._moves.write(Text(board.standings(), "bold"))
        self._draw()

    def _follow(self, board: Board, game: View) -> None:
        before = self._seen if self._seen and self._seen["id"] == game["id"] else None
        if not before or before["seq"] != game["seq"]:
            if line := board.last_move(before):
                self._moves.write(line)
            if game["result"]:
                self._moves.write(Text(f"── {board.outcome()} ──", "bold"))
        if _turn(self._seen) != _turn(game):
            if self._is_offering():
                self._entry.value = ""
            self._offers, self._notice = [], ""
        left = game.get("msLeft")
        self._deadline = None if left is None else time.monotonic() + left / 1000
        self._seen = game

    # What the person types

    def _attempt(self, work: Coroutine[Any, Any, object]) -> None:
        async def report() -> None:
            try:
                await work
            except Mistyped as mistake:
                key, *ranks = mistake.args
                self._notice = plain(self._words(key, *map(self._words.ranks, ranks)))
            except Refusal as refusal:
                self._notice = self._words.refusal(refusal)
            except ConnectionError:
                self._notice = self._words("not_sent")
            self._draw()

        self.run_worker(report())

    async def _submit(self, text: str) -> None:
        game, is_offer = self._session.game, self._is_offering()
        offer = self._offers[self._offer_at] if is_offer else None
        self._entry.value, self._notice, self._offers = "", "", []
        word = typed.tidy(text)
        if word.startswith(("/", "、")):  # a Chinese keyboard gives 、 for that key
            try:
                await self._command(text[1:].strip())
            except (Mistyped, ConnectionError, Refusal):
                if len(text.split()) > 1 and not self._entry.value:
                    self._fill(text)  # a message that did not go is not lost
                raise
        elif word in ("H", "HINT", "?", "提示"):
            await self._suggest(1)
        elif word in ("HELP", "帮助"):
            self.action_help()
        elif word in ("QUIT", "EXIT", "退出"):
            self.exit()
        elif game and game["prompt"]:
            if move := offer or await self._read_move(text, game):
                await self._session.act(game["prompt"]["turn"], move)
        elif text:
            raise Mistyped("error_not_your_turn")
        elif not self._session.is_live or self._state == "waiting":
            await self._session.call("Ready", True)

    async def _read_move(self, text: str, game: View) -> str | None:
        """None if the cards have several readings, which are then on offer."""
        legal: list[str] = game["prompt"]["legal"]
        if not text and legal in (["pass"], ["show"]):
            return legal[0]
        if move := typed.read_word(text, legal):
            return move
        if game["phase"] != "playing":
            raise Mistyped("no_choice")
        hand = typed.ranks_in("".join(game["cards"]))
        ranks, reading = typed.read_play(text, hand, decks=2 if len(game["seats"]) == 4 else 1)
        moves: list[str] = await self._session.call("Readings", ranks)
        if not moves:
            board = self._board()
            to_beat = board and board.to_beat()
            raise Mistyped("no_beat" if to_beat else "not_a_play", ranks, to_beat or "")
        if reading:
            moves = [move for move in moves if split_play(move)[1] == reading]
            if not moves:
                raise Mistyped("no_reading", ranks, reading)
        if len(moves) == 1 or reading:
            return moves[-1]
        self._offer("reading", moves, 0)
        return None

    async def _command(self, text: str) -> None:
        word, *rest = text.split(maxsplit=1) or [""]
        word, argument = unicodedata.normalize("NFKC", word).lower(), "".join(rest)
        session, board = self._session, self._board()
        if word in ("say", "s"):
            if not 1 <= len(argument) <= _CHAT_MAX:
                raise Mistyped("chat_length")
            await session.call("Say", argument)
        elif word in ("sit", "stand", "start"):
            await session.call(word.title())
        elif word == "bot":
            await session.call("AddBot", argument.lower() or "normal")
        elif word == "auto":
            await session.call("AutoPlay", not self._own_seat().get("autoPlay"))
        elif word == "scores":
            self._notice = board.standings() if board else ""
        elif word in ("help", "?"):
            self.action_help()
        elif word == "lang":
            self.action_language()
        elif word in ("quit", "q"):
            self.exit()
        else:
            raise Mistyped("no_command")

    async def _suggest(self, step: int) -> None:
        game = self._session.game
        if self._is_offering():
            self._offer(self._offer_kind, self._offers, self._offer_at + step)
        elif not game or not game["prompt"]:
            raise Mistyped("error_not_your_turn")
        elif (hints := await self._session.call("Hint")) and _turn(game) == _turn(self._seen):
            self._offer("hint", hints, 0)

    def _offer(self, kind: str, moves: list[str], at: int) -> None:
        self._offer_kind, self._offers, self._offer_at = kind, moves, at % len(moves)
        self._notice = self._words(kind, self._offer_at + 1, len(moves))
        self._fill(self._spell(moves[self._offer_at]))

    def _fill(self, text: str) -> None:
        self._entry.value = text
        self._entry.cursor_position = len(text)

    def _is_offering(self) -> bool:
        return bool(self._offers) and self._entry.value == self._spell(self._offers[self._offer_at])

    def _spell(self, move: str) -> str:
        """A move as it could be typed."""
        game, table = self._session.game or self._seen, self._session.view
        assert game and table
        if not move.startswith("play"):
            legal = (game["prompt"] or {}).get("legal", [])
            return self._words.move(move, table["game"], game["phase"], "rob" in legal)
        ranks, reading = split_play(move)
        if ranks == reading:
            return self._words.ranks(ranks)
        return f"{self._words.ranks(ranks)} {self._words('as')} {self._words.ranks(reading)}"

    # Drawing

    def _board(self) -> Board | None:
        table = self._session.view
        return Board(table, self._session.game, self._words) if table else None

    def _own_seat(self) -> View:
        table = self._session.view
        return table["seats"][table["you"]] if table and table["you"] is not None else {}

    def _draw(self) -> None:
        parts, words = self._parts, self._words
        if board := self._board():
            parts["title"].update(board.title())
            parts["board"].update(board.draw(self.size.width - 2))
        parts["notice"].update(Text(self._notice))
        parts["keys"].update(Text(words("keys") + words("chat_key") * self._session.is_live))
        self._entry.placeholder = words("type_here")
        self._draw_status()
        for log in (self._moves, self._chat):
            log.scroll_end(animate=False)

    def _draw_status(self) -> None:
        status, game = self._status(), self._session.game
        if self._deadline and self._session.online and game and game["movers"]:
            status += f"  ({max(0, round(self._deadline - time.monotonic()))}s)"
        self._parts["status"].update(Text(status))

    def _status(self) -> str:
        session, words, board, seat = self._session, self._words, self._board(), self._own_seat()
        if not board:
            return words("connecting")
        table, game = board.table, board.game
        if not session.online:
            return words("reconnecting")
        if table.get("paused"):
            return words("paused")
        if not seat:
            return words("watching")
        if table["state"] == "waiting":
            if table["youHost"] and not table["quick"]:
                return words("you_start")
            return words("wait_start" if seat["ready"] else "get_ready")
        if seat.get("autoPlay"):
            return words("on_auto")
        if table.get("waitingFor") is not None:
            return words("held_up")
        if game.get("result"):
            return board.outcome() + ("" if session.is_live else f" · {words('next')}")
        return board.question() if game.get("prompt") else words("waiting")


def _turn(game: View | None) -> object:
    return game and game["prompt"] and (game["id"], game["prompt"]["turn"])
