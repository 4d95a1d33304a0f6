"""A player's part in the fair deal: fairdeal-v1 in docs/reliability.md."""

import secrets
import struct
from hashlib import sha256
from typing import Any


class Shuffle:
    def __init__(self) -> None:
        self._promise: tuple[int, int, str, bytes] | None = None

    def answer(self, step: dict[str, Any]) -> tuple[str, int, str] | None:
        """The hub call that a Deal event asks for, if any."""
        number = step["number"]
        if step["step"] == "commit" and step["index"] is not None:
            # Always a new seed: the server could choose the deck around one that it has seen.
            seed = secrets.token_bytes(32)
            commitment = _commitment(step, seed)
            self._promise = (number, step["index"], commitment, seed)
            return "Commit", number, commitment
        if step["step"] == "reveal" and self._promise:
            promised, index, commitment, seed = self._promise
            if promised == number and step["commits"][index : index + 1] == [commitment]:
                return "Reveal", number, seed.hex()
        return None


def _commitment(step: dict[str, Any], seed: bytes) -> str:
    context = (
        b"fairdeal-v1\0"
        + bytes.fromhex(step["tableId"])
        + struct.pack(">IBB", step["number"], step["deckSize"], step["seats"])
        + sha256(step["rules"].encode()).digest()
    )
    return sha256(b"\2" + context + bytes([step["index"]]) + seed).hexdigest()
