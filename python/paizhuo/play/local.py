"""Hands against bots, with no server. The person has seat 0."""

import asyncio
from typing import Any

from paizhuo import Game
from paizhuo.online import Refusal
from paizhuo.play.session import Listener, View
from paizhuo.play.words import Words


class LocalSession:
    is_live = False
    online = True

    def __init__(self, game: Game, level: str, pace: float, name: str | None, words: Words):
        self.game: View | None = None
        self._engine = game
        self._level = level
        self._pace = pace
        self._name = name
        self._words = words
        self._totals = [0] * game.seats
        self._deals = self._hands = self._turn = 0
        self._wake = asyncio.Event()
        self._listener: Listener = lambda name, payload: None

    @property
    def view(self) -> View:
        names = [self._words("bot", seat) for seat in range(self._engine.seats)]
        names[0] = self._name or self._words("you")
        seats = [
            {"id": seat, "name": name, "score": self._totals[seat]}
            for seat, name in enumerate(names)
        ]
        return {
            "game": self._engine.name,
            "rules": self._engine.rules,
            "state": "playing",
            "you": 0,
            "seats": seats,
            "dealt": seats,
            "standings": sorted(seats, key=lambda seat: -self._totals[seats.index(seat)]),
            "handsPlayed": self._hands,
        }

    async def run(self, listener: Listener) -> None:
        self._listener = listener
        self._publish()
        engine = self._engine
        while True:
            self._wake.clear()
            bot = next((seat for seat in range(1, engine.seats) if engine.legal(seat)), None)
            if bot is None:
                await self._wake.wait()
                continue
            # In Niu Niu all the bots move in each phase, so they share one pause.
            await asyncio.sleep(self._pace / (engine.seats if engine.name == "niuniu" else 1))
            engine.play(await asyncio.to_thread(engine.copy().advise, self._level, bot), bot)
            self._publish()

    async def act(self, turn: int, move: str) -> None:
        if turn != self._turn:
            raise Refusal("stale_turn", "that turn is over")
        try:
            self._engine.play(move, 0)
        except ValueError as error:
            raise Refusal("illegal_move", str(error)) from None
        self._turn += 1
        self._publish()

    async def call(self, method: str, *arguments: object) -> Any:
        engine = self._engine
        if method == "Hint":
            legal = engine.legal(0)
            best = await asyncio.to_thread(engine.copy().advise, "hard", 0)
            return [best, *(move for move in legal if move != best)]
        if method == "Readings":
            return engine.readings(str(arguments[0]), 0)
        if method != "Ready":
            raise Refusal("needs_link", "that is for a live table")
        if engine.over:
            engine.deal()
            self._deals += 1
            self._publish()
        return None

    def _publish(self) -> None:
        engine = self._engine
        if engine.over and any(engine.scores):
            self._totals = [sum(pair) for pair in zip(self._totals, engine.scores, strict=True)]
            self._hands += 1
        legal = engine.legal(0)
        prompt = {"turn": self._turn, "legal": legal} if legal else None
        self.game = engine.view(0) | {"id": self._deals, "prompt": prompt}
        self._listener("Game", self.game)
        self._wake.set()
