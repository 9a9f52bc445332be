"""Middleware that limits what comes in, and what a browser may do with what goes out."""

import asyncio
import re
from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING
from urllib.parse import parse_qs

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Message, Receive, Scope, Send

# This much of a refused body is read and dropped. A client that is cut off while it is still
# sending reports a broken connection, and never shows the refusal.
_MOST_DROPPED_BYTES = 64 * 2**20
_BROWSER_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"x-content-type-options", b"nosniff"),
    # The page's files are checked on each visit, so that they never come from an older release.
    (b"cache-control", b"no-cache"),
]


class SizeLimit:
    """Counts a body as it arrives, so a request need not declare its length, or truly."""

    def __init__(self, app: "ASGIApp", max_bytes: int, max_file_bytes: int) -> None:
        self._app = app
        self._max_bytes, self._max_file_bytes = max_bytes, max_file_bytes

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        from starlette.exceptions import HTTPException

        headers = dict(scope.get("headers", ()))
        declared = int(headers.get(b"content-length", 0))
        what, limit, advice = "request", self._max_bytes, "send the text in parts"
        if "file" in parse_qs(scope.get("query_string", b"").decode("latin-1")):
            what, limit, advice = "file", self._max_file_bytes, "use ips extract"
        is_unread = b"expect" in headers or declared > limit + _MOST_DROPPED_BYTES
        refusal = HTTPException(
            413,
            f"the {what} is over the limit of {limit:,} bytes; {advice}, or start the server "
            f"with a higher --max-{what}-bytes",
        )
        size = 0

        async def counted() -> "Message":
            nonlocal size
            if declared > limit and is_unread:
                raise refusal
            while True:
                message = await receive()
                size += len(message.get("body", b""))
                if size <= limit:
                    return message
                if not message.get("more_body") or size > limit + _MOST_DROPPED_BYTES:
                    raise refusal

        await self._app(scope, counted, send)


class OwnHosts:
    """A site can point its name at this computer, and its page could then read an index."""

    def __init__(self, app: "ASGIApp", hosts: Collection[str]) -> None:
        self._app, self._hosts = app, {"localhost", *map(str.lower, hosts)}

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        from starlette.responses import JSONResponse

        host = dict(scope.get("headers", ())).get(b"host", b"localhost").decode("latin-1")
        name = re.sub(r":\d*$", "", host).lower()
        if scope["type"] != "http" or name in self._hosts or _is_an_address(name):
            await self._app(scope, receive, send)
            return
        cause = "the server does not answer to this name; start it with --allow-host NAME"
        await JSONResponse({"detail": cause}, 421)(scope, receive, send)


def _is_an_address(name: str) -> bool:
    with suppress(ValueError):
        return bool(ip_address(name.strip("[]")))
    return False


class QuietStop:
    """Answers a request that the server's stop cuts off, which would else log a traceback."""

    def __init__(self, app: "ASGIApp") -> None:
        self._app = app

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        from starlette.responses import JSONResponse

        has_begun = False

        async def noted(message: "Message") -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await self._app(scope, receive, noted)
        except asyncio.CancelledError:
            if scope["type"] != "http":
                raise
            if not has_begun:
                await JSONResponse({"detail": "the server is stopping"}, 503)(scope, receive, send)


class BrowserHeaders:
    """Tells a browser to load nothing from elsewhere, and to run no script inside a page."""

    def __init__(self, app: "ASGIApp") -> None:
        self._app = app

    async def __call__(self, scope: "Scope", receive: "Receive", send: "Send") -> None:
        async def with_headers(message: "Message") -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_BROWSER_HEADERS]
            await send(message)

        await self._app(scope, receive, with_headers)
