"""Serves the page on the loopback interface."""

import secrets
import socket

import uvicorn

from neo4j_er.errors import InputError
from neo4j_er.resolver import Resolver
from neo4j_er.web.api import Api
from neo4j_er.web.app import application


class ReviewServer:
    """The page for one tenant. It listens from the start, so `url` can be opened before `run` is called."""

    def __init__(self, er: Resolver, port: int = 0, actor: str | None = None) -> None:
        if not 0 <= port < 2**16:
            raise InputError(f"port must be from 0 to 65535, not {port}")
        self._socket = socket.create_server(("127.0.0.1", port))
        # Connections inherit this. Without it, each reply's body waits for the headers to be acknowledged.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.url = f"http://127.0.0.1:{port}/{token}/"
        app = application(Api(er, actor), token, port)
        # An access log would hold the token.
        self._server = uvicorn.Server(
            uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none")
        )

    def run(self) -> None:
        """Serves until `stop`, or until the process is interrupted."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True
