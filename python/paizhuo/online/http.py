"""JSON requests to the server."""

import asyncio
import json
from collections.abc import Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from paizhuo.online.refusal import Refusal

TIMEOUT_SECONDS = 10
MESSAGE_BYTES_MAX = 1 << 20


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


async def request(
    method: str, url: str, headers: Mapping[str, str], body: object = None
) -> dict[str, Any]:
    """Raises Refusal if the server says no, and ConnectionError if it does not answer."""
    message = Request(url, None if body is None else json.dumps(body).encode(), method=method)
    for name, value in {"Content-Type": "application/json", **headers}.items():
        message.add_unredirected_header(name, value)  # secrets follow no HTTP redirect
    try:
        return await asyncio.to_thread(_send, message)
    except (OSError, HTTPException) as error:
        raise ConnectionError(f"cannot reach {url}: {getattr(error, 'reason', error)}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ConnectionError(f"{url} does not answer as a paizhuo server") from error


def _send(message: Request) -> dict[str, Any]:
    try:
        with urlopen(message, timeout=TIMEOUT_SECONDS) as answer:
            return dict(json.loads(answer.read(MESSAGE_BYTES_MAX)))
    except HTTPError as refused:
        with refused:
            error = json.loads(refused.read(MESSAGE_BYTES_MAX))["error"]
        raise Refusal(error["code"], error["message"]) from None
