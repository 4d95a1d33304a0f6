"""Cards as coloured text."""

from collections.abc import Sequence

from rich.cells import set_cell_size
from rich.text import Text

from paizhuo.play.typed import split_play
from paizhuo.play.words import Words

_SUITS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


def rank_name(rank: str, words: Words) -> str:
    return words(rank) if rank in "BR" else words.ranks(rank)


def _style(card: str, wild: Sequence[str]) -> str:
    ink = "#c00000" if card[-1] in "HDR" else "#000000"
    return f"bold {ink} on {'#ffd75f' if card[0] in wild else '#ffffff'}"


def row(cards: Sequence[str], words: Words, wild: Sequence[str] = (), suits: bool = False) -> Text:
    """Cards on one line. Without suits, those of a rank stand together, but for tens."""
    text = Text()
    for at, card in enumerate(cards):
        if at and (suits or card[0] == "T" or card[0] != cards[at - 1][0]):
            text.append(" ")
        face = rank_name(card[0], words)
        text.append(f"{face:>2}{_SUITS[card[1]]}" if suits else face, _style(card, wild))
    return text


def fan(cards: Sequence[str], words: Words, wild: Sequence[str], width: int) -> Text:
    """A hand on two lines, ranks above suits, with as many gaps as fit."""
    ranks = len({card[0] for card in cards})
    all_apart, ranks_apart = 3 * len(cards) <= width, 2 * len(cards) + ranks <= width
    top, bottom = Text(), Text()
    for at, card in enumerate(cards):
        gap = " " if at and (all_apart or ranks_apart and card[0] != cards[at - 1][0]) else ""
        suit = _SUITS.get(card[1:]) or words("joker")
        for line, face in ((top, rank_name(card[0], words)), (bottom, suit)):
            line.append(gap)
            line.append(set_cell_size(face, 2), _style(card, wild))
    return Text("\n").join([top, bottom])


def play(move: str, words: Words, wild: Sequence[str]) -> Text:
    """A play with its exact cards, and what any wild ones count as."""
    text = row(move.partition(" as ")[0].split()[1:], words, wild)
    ranks, reading = split_play(move)
    if reading != ranks:
        text.append(f" {words('as')} {words.ranks(reading)}")
    return text
