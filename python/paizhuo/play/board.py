"""Draws a table's views. It makes only Text, so no name is ever read as markup."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from paizhuo.play import cards
from paizhuo.play.session import View
from paizhuo.play.typed import RANKS, split_play
from paizhuo.play.words import Words, plain

_KEYS = {"pass": "p", "call": "y", "rob": "y", "double": "y", "redouble": "y", "open": "o"}


class Board:
    def __init__(self, table: View, game: View | None, words: Words) -> None:
        self.table, self.words = table, words
        self.game = game or {}
        self.is_niuniu = table["game"] == "niuniu"
        self.wild: list[str] = self.game.get("wild", [])

    def title(self) -> Text:
        table, words = self.table, self.words
        parts = [words(table["game"])]
        if table["rules"].get("shuffle") == "light":
            parts.append(words("light"))
        if self.game:
            counted = any((self.game["result"] or {}).get("scores", []))
            number = str(max(1, table["handsPlayed"] + (not counted)))
            parts.append(words("hand", number + (f"/{table['hands']}" if "hands" in table else "")))
        if "code" in table:
            parts += [words("table", table["code"]), plain(table["name"])]
        return Text(" · ".join(parts), "bold", no_wrap=True, overflow="ellipsis")

    def draw(self, width: int) -> RenderableType:
        # Between matches, new faces matter more than the last hand.
        if not self.game or self.table["state"] == "waiting" and self._seats_changed():
            return Group(Text(), self._seats(None))
        if self.is_niuniu:
            return Group(Text(), self._seats(self.game), Text(), self._niuniu_hand(width))
        hand = cards.fan(self.game["cards"][::-1], self.words, self.wild, width)
        return Group(self._facts(), Text(), self._seats(self.game), self._counter(), hand)

    def name(self, seat: int) -> str:
        person = (self.table["dealt"] or self.table["seats"])[seat]
        return self._name_of(person) if person else ""

    def last_move(self, before: View | None) -> Text | None:
        """A line for the log. `before` is the view in which the move was made."""
        last = self.game["last"]
        if not last or not last["move"]:
            return None
        return Text.assemble(
            (self.name(last["seat"]) + ": ", "dim"), self._move(last["move"], before or self.game)
        )

    def outcome(self) -> str:
        result, words = self.game["result"], self.words
        if self.is_niuniu:
            return words("hand_over")
        if not result["winner"]:
            return words("passed_out")
        spring = f" · {words('spring')}" if self.game["factors"]["spring"] else ""
        return words(f"won_{result['winner']}") + spring

    def standings(self) -> str:
        lines = (f"{self._name_of(line)} {line['score']:+}" for line in self.table["standings"])
        return f"{self.words('standings')}: {', '.join(lines)}"

    def to_beat(self) -> str | None:
        if not (to_beat := self.game.get("toBeat")):
            return None
        return split_play(self.game["seats"][to_beat["seat"]]["move"])[1]

    def question(self) -> str:
        """What the seat is asked, at its turn."""
        words, legal = self.words, self.game["prompt"]["legal"]
        if self.game["phase"] == "playing":
            if to_beat := self.to_beat():
                return words("cannot_beat" if legal == ["pass"] else "beat", words.ranks(to_beat))
            return words("lead") + (f"  [o] {words('open')}" if "open" in legal else "")
        choices = []
        for move in sorted(legal, key=lambda move: move == "pass"):
            key = "Enter" if move == "show" else _KEYS.get(move) or move.split()[-1]
            name = words.move(move, self.table["game"], self.game["phase"], "rob" in legal)
            choices.append(f"[{key}] {name}")
        return f"{words('choose')} {'  '.join(choices)}"

    def _seats_changed(self) -> bool:
        dealt, seated = self.table["dealt"] or [], self.table["seats"]
        return [each and each["id"] for each in dealt] != [each and each["id"] for each in seated]

    def _name_of(self, person: View) -> str:
        return plain(person["name"]) or "?"

    def _move(self, move: str, game: View) -> Text:
        if move.startswith("play"):
            return cards.play(move, self.words, self.wild)
        robbing = any(seat and seat.get("move") in ("call", "rob") for seat in game["seats"])
        return Text(self.words.move(move, self.table["game"], game["phase"], robbing))

    def _facts(self) -> Text:
        game, words = self.game, self.words
        facts = [Text(words("multiplier", game["multiplier"]), "#ffd75f")]
        for key in ("kitty", "wild"):
            if shown := game.get(key):
                facts.append(Text.assemble(words(key), " ", cards.row(shown, words, self.wild)))
        if game.get("letOff"):
            facts.append(Text(words("let_off", game["letOff"])))
        return Text("   ").join(facts)

    def _seats(self, game: View | None) -> Table:
        grid = Table.grid(padding=(0, 1), expand=True)
        grid.add_column(width=1)
        grid.add_column(max_width=12, no_wrap=True, overflow="ellipsis")
        grid.add_column(min_width=4, no_wrap=True, justify="right")
        grid.add_column(no_wrap=True)
        grid.add_column(no_wrap=True)
        grid.add_column(ratio=1, overflow="fold")
        totals = {line["id"]: line["score"] for line in self.table["standings"]}
        for seat, sitter in enumerate(self.table["seats"]):
            dealt = game and self.table["dealt"] and self.table["dealt"][seat]
            person = dealt or sitter
            if not person:
                if not game:
                    grid.add_row("", Text(self.words("empty"), "dim"))
                continue
            is_sitter = sitter and sitter["id"] == person["id"]
            role, facts, shown = "", "", Text()
            score = Text(str(totals.get(person["id"], 0)))
            if game and dealt:
                role, facts, shown = (self._niuniu if self.is_niuniu else self._doudizhu)(seat)
                if game["result"]:
                    points = game["result"]["scores"][seat]
                    score.append(f" ({points:+})", "#87ff87" if points > 0 else "#ff8787")
            if is_sitter and (note := self._note(sitter)):
                shown = Text.assemble((self.words(note) + " ", "italic #ffaf5f"), shown)
            is_mine = is_sitter and seat == self.table["you"]
            grid.add_row(
                Text("▶" if game and seat in game["movers"] else "", "#ffd75f"),
                Text(
                    self._name_of(sitter if is_sitter else person), "bold #87d7ff" * bool(is_mine)
                ),
                score,
                Text(role and self.words(role), "" if role == "farmer" else "bold #ffd75f"),
                Text(facts),
                shown,
            )
        return grid

    def _note(self, sitter: View) -> str | None:
        if sitter.get("online") is False and not sitter["bot"]:
            return "offline"
        if self.table["state"] == "waiting":
            return "ready" if sitter["ready"] and not sitter["bot"] else None
        return "auto" if sitter.get("autoPlay") else None

    def _doudizhu(self, seat: int) -> tuple[str, str, Text]:
        game, words = self.game, self.words
        place = game["seats"][seat]
        role = (
            "" if game["landlord"] is None else "landlord" if game["landlord"] == seat else "farmer"
        )
        parts = [self._move(place["move"], game)] if place["move"] else []
        if place["shown"] and place["shown"] != game["cards"]:
            held = cards.row(place["shown"][::-1], words, self.wild)
            parts.append(Text.assemble((words("holds") + " ", "dim"), held))
        facts = words("left", place["count"]) + (" ×2" if place["doubled"] else "")
        return role, facts, Text("  ").join(parts)

    def _niuniu(self, seat: int) -> tuple[str, str, Text]:
        words, place = self.words, self.game["seats"][seat]
        if not place:
            return "", "", Text()
        facts = ""
        if place["bet"] is not None:
            facts = words("bet", place["bet"])
        elif self.game["banker"] == seat:
            facts = f"×{self.game['bid']}"
        elif place["bid"] is not None:
            facts = words("bid_bank", place["bid"]) if place["bid"] else words("pass_rob")
        shown = Text()
        if hand := place["shown"]:
            shown = Text.assemble(
                cards.row(hand["cards"], words, suits=True), " ", self._class(hand)
            )
        return "banker" if self.game["banker"] == seat else "", facts, shown

    def _class(self, hand: View) -> str:
        return f"{self.words.niu(hand['class'])} ×{hand['multiplier']}"

    def _niuniu_hand(self, width: int) -> Text:
        best, odds = self.game["best"], self.game["odds"]
        hand = cards.fan((best or self.game)["cards"], self.words, [], width)
        note = self._class(best) if best else self.words("odds", odds["win"]) if odds else ""
        return hand.append(f"  {note}")

    def _counter(self) -> Text:
        if not (counts := self.game["counter"]):
            return Text()
        label = Text(self.words("counter") + " ", "dim")
        ranks, unseen = label.copy(), Text(" " * label.cell_len)
        for rank, count in reversed(list(zip(RANKS, counts, strict=True))):
            name = Text(cards.rank_name(rank, self.words))
            name.align("right", 3)
            ranks.append(name)
            unseen.append(f"{count or '·':>3}", "bold #ffd75f" if count >= 4 else "")
        return Text("\n").join([Text(), ranks, unseen, Text()])
