"""Invite links, as the page makes them (web/platform/router.ts)."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Link:
    server: str  # with any path prefix, and a slash at the end
    code: str
    invite: str | None = None
    club: str | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        """Finds the link in `text`, which may have a chat message's words and stops around it."""
        found = re.search(r"(?i:https?)://[^\s#]+#/?(table|club)/([\w-]+)/?([?&=\w-]*)", text, re.A)
        if not found:
            raise ValueError("that is no table's link, such as https://example.com/#/table/123456")
        page, subject, rest = found.groups()
        query = dict(re.findall(r"[?&](\w+)=(\w+)", rest))
        code = subject if page == "table" else query.get("table")
        if code is None:
            raise ValueError("that is a club's link: use the link of one of its tables")
        if not re.fullmatch(r"\d{6}", code):
            raise ValueError(f"a table's code has six digits, and this link has {code}")
        url = urlsplit(found[0])
        if not url.hostname or url.port == 0:
            raise ValueError("the link names no server")
        prefix = url.path.removesuffix("index.html").rstrip("/")
        server = f"{url.scheme}://{url.netloc.lower()}{prefix}/"
        return cls(server, code, query.get("invite"), subject if page == "club" else None)
