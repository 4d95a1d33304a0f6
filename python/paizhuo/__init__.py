"""Dou Dizhu and Niu Niu: the rules and bots of the paizhuo server. See docs/python.md."""

from paizhuo._library import version
from paizhuo.game import Game

__version__ = version()
__all__ = ["Game"]
