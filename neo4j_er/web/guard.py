"""Keeps other sites, and other users of the machine, away from the page."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    # The address holds the token, and the page links to sources.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Passes on only requests under the token's path, to our own host, from our own origin."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = PlainTextResponse("Open the link that `neo4j-er review` printed.\n", 403)
        await (self._app if self._admits(scope) else refusal)(scope, receive, with_headers)

    def _admits(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host, token = headers.get("host"), scope["raw_path"].removeprefix(b"/").partition(b"/")[0]
        return (
            host in self._hosts
            and headers.get("origin") in (None, f"http://{host}")
            and secrets.compare_digest(token, self._token)
        )
