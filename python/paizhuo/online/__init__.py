"""Seats a program at a live table, from an invite link. See docs/terminal.md."""

from paizhuo.online.agent import Agent, play, play_async
from paizhuo.online.link import Link
from paizhuo.online.refusal import Refusal
from paizhuo.online.table import Table, View

__all__ = ["Agent", "Link", "Refusal", "Table", "View", "play", "play_async"]
