"""Why the server said no."""

import re
from typing import Self


class Refusal(Exception):
    """`code` is one of those in docs/api.md, or "unseated" when an agent has lost its seat."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"

    @classmethod
    def from_hub(cls, text: str) -> Self:
        match = re.fullmatch(r"([a-z_]+): (.*)", text, re.DOTALL)
        return cls(match[1], match[2]) if match else cls("unavailable", text)

    @property
    def is_passing(self) -> bool:
        """Whether the same request may succeed a little later."""
        return self.code in ("unavailable", "rate_limited", "wrong_node")
