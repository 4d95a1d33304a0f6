"""Turns a server's hands of classic Dou Dizhu into a data set, with a row for each play or pass.

paizhuo admin export > hands.jsonl
python examples/load_export.py hands.jsonl plays.npz
"""

import argparse
import json
from collections.abc import Iterator
from typing import Any

import numpy as np

import paizhuo

RANKS = "3456789TJQKA2BR"
COLUMNS = ("hand", "seat", "landlord", "bot", "cards", "action", "score")
env = paizhuo.VectorEnv("doudizhu")


def is_classic(record: dict[str, Any]) -> bool:
    wild = record["rules"].get("wild", "off")
    return record["game"] == "doudizhu" and len(record["players"]) == 3 and wild == "off"


def turns(record: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """The COLUMNS of each turn. `cards` counts what the seat held before it, by rank."""
    moves = record["moves"]
    first = next(i for i, each in enumerate(moves) if each["move"].startswith("play"))
    landlord = moves[first]["seat"]
    held = np.zeros((3, len(RANKS)), np.int8)
    for seat, cards in [*enumerate(record["dealt"]), (landlord, record["kitty"])]:
        for card in cards:
            held[seat, RANKS.index(card[0])] += 1
    for each in moves[first:]:
        seat, action = each["seat"], env.action_id(each["move"])
        bot, score = record["players"][seat]["bot"], record["scores"][seat]
        yield record["id"], seat, seat == landlord, bot, held[seat].copy(), action, score
        held[seat] -= env.action_features[action, : len(RANKS)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("export", type=argparse.FileType("rb"), help="from paizhuo admin export")
    parser.add_argument("output", help="the .npz file to write")
    arguments = parser.parse_args()
    records = (json.loads(line) for line in arguments.export if line.strip())
    rows = [row for record in records if is_classic(record) for row in turns(record)]
    if not rows:
        parser.error("the export has no hands of classic Dou Dizhu")
    data: dict[str, Any] = dict(zip(COLUMNS, map(np.array, zip(*rows, strict=True)), strict=True))
    np.savez_compressed(arguments.output, **data)
    print(f"{len(rows)} turns of {len(set(data['hand']))} hands, {sum(~data['bot'])} by people")


if __name__ == "__main__":
    main()
