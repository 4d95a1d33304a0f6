"""Random whole games of Dou Dizhu a second: paizhuo, OpenSpiel and RLCard, in one run.

Each deals, lists all legal moves at every turn and picks one at random, on one thread, in CPU
time. They take turns, and the median of the rounds counts. OpenSpiel is driven by its own C++ bots
and game loop, so Python costs it one call a game.

    scripts/build release paizhuo_cli bench_doudizhu && python bench/doudizhu_peers.py
"""

import random
import resource
import statistics
import subprocess
import time
from pathlib import Path

ROUNDS = 3
BUILD = Path(__file__).parents[1] / "build"


def arena(deals: int = 100_000) -> float:
    """The whole command counts, with its start. It plays each deal twice."""
    flags = ["--bots", "random,random", "--threads", "1", "--deals", str(deals)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.check_output([BUILD / "paizhuo", "doudizhu", "arena", *flags])
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 2 * deals / (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def paizhuo() -> dict[str, float]:
    lines = subprocess.check_output([BUILD / "bench/doudizhu", "100000"], text=True).splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def open_spiel(games: int = 8_000) -> float:
    import pyspiel

    game = pyspiel.load_game("dou_dizhu")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(3)]
    began = time.process_time()
    for seed in range(games):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
    return games / (time.process_time() - began)


def rlcard(games: int = 100) -> float:
    from rlcard.games.doudizhu.game import DoudizhuGame

    game = DoudizhuGame()
    began = time.process_time()
    for _ in range(games):
        state, _seat = game.init_game()
        while not game.is_over():
            state, _seat = game.step(random.choice(state["actions"]))
    return games / (time.process_time() - began)


def main() -> None:
    rounds = [
        {
            **paizhuo(),
            "arena_games_a_second": arena(),
            "open_spiel_games_a_second": open_spiel(),
            "rlcard_games_a_second": rlcard(),
        }
        for _ in range(ROUNDS)
    ]
    medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    for name, value in medians.items():
        ratio = value / medians["open_spiel_games_a_second"]
        print(name, f"{value:g}", f"({ratio:.2f} x OpenSpiel)" if name.endswith("second") else "")


if __name__ == "__main__":
    main()
