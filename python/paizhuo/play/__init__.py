"""paizhuo-play, the game in a terminal. See docs/terminal.md."""

import sys


def main() -> None:
    try:
        from paizhuo.play.command import run
    except ModuleNotFoundError as error:
        sys.exit(f"paizhuo-play needs {error.name}: install paizhuo with its [play] extra")
    run()
