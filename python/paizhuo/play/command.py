"""The command line."""

import argparse
import os
import sys

from paizhuo import Game
from paizhuo.online import Link
from paizhuo.play.app import PlayApp
from paizhuo.play.live import LiveSession
from paizhuo.play.local import LocalSession
from paizhuo.play.session import Session
from paizhuo.play.words import Words, plain


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="paizhuo-play",
        description="Dou Dizhu and Niu Niu in a terminal: against bots, or at a live table.",
    )
    parser.add_argument("link", nargs="?", help="a table's invite link, in quotes")
    parser.add_argument("--lang", choices=["en", "zh"], help="by default, the locale's")
    parser.add_argument("--name", help="your nickname; a server remembers it")
    bots = parser.add_argument_group("against bots")
    bots.add_argument("--game", choices=["doudizhu", "niuniu"])
    bots.add_argument("--seats", type=int, help="2 to 4 in Dou Dizhu, 2 to 10 in Niu Niu")
    bots.add_argument(
        "--rule", action="append", metavar="KEY=VALUE", help="such as wild=one or shuffle=light"
    )
    bots.add_argument("--level", choices=["random", "easy", "normal", "hard"], help="(normal)")
    bots.add_argument("--seed", type=int, help="fixes the deals")
    bots.add_argument("--pace", type=float, metavar="SECONDS", help="before a bot's move (0.8)")
    live = parser.add_argument_group("at a live table")
    live.add_argument("--password", help="for a link that has no invite key")
    live.add_argument("--player-file", metavar="FILE", help="where your player is kept")
    return parser


def _session(options: argparse.Namespace, words: Words) -> Session:
    for_bots = ("game", "seats", "rule", "level", "seed", "pace")
    for flag in for_bots if options.link is not None else ("password", "player_file"):
        if getattr(options, flag) is not None:
            where = "with a link" if options.link is not None else "without a link"
            raise ValueError(f"--{flag.replace('_', '-')} has no meaning {where}")
    if options.link is not None:
        link = Link.parse(options.link)
        return LiveSession(link, options.name, options.password, options.player_file)
    rules = {}
    for rule in options.rule or []:
        key, equals, value = rule.partition("=")
        if not equals:
            raise ValueError(f"a rule is written KEY=VALUE, not {rule}")
        rules[key.strip()] = value.strip()
    if options.pace is not None and not 0 <= options.pace <= 60:
        raise ValueError("--pace is from 0 to 60 seconds")
    game = Game(options.game or "doudizhu", seed=options.seed, seats=options.seats, rules=rules)
    pace = 0.8 if options.pace is None else options.pace
    return LocalSession(game, options.level or "normal", pace, options.name, words)


def run() -> None:
    parser = _parser()
    options = parser.parse_args()
    locale = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG") or ""
    words = Words(options.lang == "zh" if options.lang else locale.startswith("zh"))
    try:
        session = _session(options, words)
    except ValueError as error:
        parser.error(plain(str(error)))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        parser.error("it needs a terminal")
    app = PlayApp(session, words)
    if reason := app.run():
        sys.exit(f"paizhuo-play: {reason}")
    sys.exit(app.return_code)
