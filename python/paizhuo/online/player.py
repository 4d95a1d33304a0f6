"""The token is the player, so it is kept between runs, in a file that only its owner can read."""

import getpass
import hashlib
import json
import os
import tempfile
from pathlib import Path

from platformdirs import user_state_path

from paizhuo.online.http import bearer, request
from paizhuo.online.link import Link
from paizhuo.online.refusal import Refusal


def default_file(server: str, profile: str) -> Path:
    digest = hashlib.sha256(f"{server} {profile}".encode()).hexdigest()
    return user_state_path("paizhuo") / f"player-{digest[:16]}.json"


async def sign_in(link: Link, name: str | None, file: Path) -> str:
    """Returns the token of the file's player, who is made or renamed as needed."""
    tokens = _load(file)
    if token := tokens.get(link.server):
        url = f"{link.server}api/players/me"
        try:
            player = await request("GET", url, bearer(token))
            if name is not None and player["name"] != name:
                await request("PATCH", url, bearer(token), {"name": name})
            return token
        except Refusal as refusal:
            if refusal.code != "unauthorized":  # a forgotten player starts afresh
                raise
    body = {"name": getpass.getuser()[:24] if name is None else name, "invite": link.invite}
    token = str((await request("POST", f"{link.server}api/players", {}, body))["token"])
    _save(file, _load(file) | {link.server: token})
    return token


def _load(file: Path) -> dict[str, str]:
    try:
        return dict(json.loads(file.read_bytes()))
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError) as error:
        raise ValueError(f"{file} is not a player's file: {error}") from None


def _save(file: Path, tokens: dict[str, str]) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=file.parent)  # mode 600 from the start
    with open(descriptor, "w", encoding="utf-8") as stream:
        json.dump(tokens, stream)
        stream.flush()
        os.fsync(descriptor)
    os.replace(draft, file)
