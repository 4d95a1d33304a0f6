"""Moves as people type them."""

import re
import unicodedata
from collections import Counter

RANKS = "3456789TJQKA2BR"

_PASS = {"P", "PASS", "N", "NO", "过", "不", "不出", "不要", "要不起", "不叫", "不抢", "不加倍"}
_YES = {"Y", "YES", "好", "要", "是"}
_WORDS = {
    "call": {"C", "CALL", "叫", "叫地主"},
    "rob": {"R", "ROB", "抢", "抢地主"},
    "double": {"D", "DOUBLE", "加倍"},
    "redouble": {"D", "R", "REDOUBLE", "加倍", "再加倍"},
    "open": {"O", "OPEN", "OPENHAND", "明牌"},
    "show": {"S", "SHOW", "亮", "亮牌"},
    "bid 1": {"一分"},
    "bid 2": {"两分", "二分"},
    "bid 3": {"三分"},
}
_NAMES = {"10": "T", "0": "T", "小王": "B", "大王": "R", "勾": "J", "钩": "J", "圈": "Q", "尖": "A"}
_CARD = re.compile(
    r"(?P<rocket>王炸|火箭|双王|ROCKET)|(?P<joker>JOKER|王|W)|"
    r"(?P<rank>10|小王|大王|[02-9TJQKABR勾钩圈尖])[SHCD♠♥♣♦]?|[\s,.、。+\-带]|(?P<other>.)"
)


class Mistyped(Exception):
    """Its arguments are a key in words.py, and the ranks that fill that text in."""


def tidy(text: str) -> str:
    """Full-width letters, digits and marks become plain ones."""
    return unicodedata.normalize("NFKC", text).strip().upper()


def ranks_in(cards: str) -> str:
    """The ranks of cards as the rules write them, with or without suits, from low to high."""
    return "".join(sorted((letter for letter in cards if letter in RANKS), key=RANKS.index))


def split_play(move: str) -> tuple[str, str]:
    """The ranks of a play, and those that they count as."""
    cards, _, reading = move.removeprefix("play ").partition(" as ")
    return ranks_in(cards), ranks_in(reading or cards)


def read_word(text: str, legal: list[str]) -> str | None:
    """The legal move, other than a play, that `text` names."""
    word = "".join(tidy(text).split())
    if word in _PASS:
        if "pass" not in legal and any(move.startswith("play") for move in legal):
            raise Mistyped("must_lead")
        return "pass" if "pass" in legal else None
    others = [move for move in legal if move != "pass"]
    if word in _YES and len(others) == 1 and not others[0].startswith("play"):
        return others[0]
    amount = re.fullmatch(r"(?:BID|BET|叫|抢)?[X×]?(\d+)[分倍]?", word)
    for move in others:
        if (
            word in _WORDS.get(move, ())
            or amount
            and move in (f"bid {amount[1]}", f"bet {amount[1]}")
        ):
            return move
    return None


def read_play(text: str, hand: str, decks: int) -> tuple[str, str | None]:
    """The ranks that `text` takes from `hand`, and what they should count as, if it says."""
    text = tidy(text).removeprefix("PLAY")
    # Among cards that are written with their suits, AS is the ace of spades.
    if not re.search(r"[HCD]|(?<!A)S", text):
        text = re.sub(r"(?<=.)AS(?=.)", "=", text)
    cards, *reading = re.split(r"=|当作?", text, maxsplit=1)
    ranks = _read_ranks(cards, hand, decks)
    if missing := Counter(ranks) - Counter(hand):
        short = "".join(rank for rank in ranks if rank in missing)
        raise Mistyped("not_held", short)
    return ranks, _read_ranks(reading[0], hand, decks) if reading else None


def _read_ranks(text: str, hand: str, decks: int) -> str:
    ranks, jokers = "", 0
    for match in _CARD.finditer(text):
        if other := match["other"]:
            raise Mistyped("lone_one") if other == "1" else Mistyped("no_card", other)
        if match["rocket"]:
            ranks += "BR" * decks
        elif match["joker"]:
            jokers += 1
        elif rank := match["rank"]:
            ranks += _NAMES.get(rank, rank)
    if jokers:
        spare = [rank for rank in (Counter(hand) - Counter(ranks)).elements() if rank in "BR"]
        if len(spare) < jokers:
            raise Mistyped("no_joker")
        if len(spare) > jokers and len(set(spare)) > 1:
            raise Mistyped("which_joker")
        ranks += "".join(spare[:jokers])
    if not ranks:
        raise Mistyped("no_cards")
    return ranks_in(ranks)
