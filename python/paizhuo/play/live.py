"""A seat at a live table."""

import math

from paizhuo.online import Link, Table
from paizhuo.online.player import default_file
from paizhuo.play.session import Listener


class LiveSession(Table):
    is_live = True

    def __init__(self, link: Link, name: str | None, password: str | None, file: str | None):
        # One file whatever the name: a person who changes theirs is still the same player.
        kept = file or default_file(link.server, "\nterminal")
        super().__init__(link, name, password=password, player_file=kept)

    async def run(self, listener: Listener, patience: float = math.inf) -> None:
        await super().run(listener, patience)
