"""The routes: the page's files, GET for what reads and POST for what writes."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from pydantic import ValidationError, validate_call
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from neo4j_er.errors import Conflict, Error, InputError, NotFound
from neo4j_er.web.api import Api
from neo4j_er.web.guard import Guard

_STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_STATUSES = {InputError: 400, NotFound: 404, Conflict: 409}


def application(api: Api, token: str, port: int) -> ASGIApp:
    routes = [
        *(_file(path) for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES),
        *(_call("GET", read) for read in api.reads()),
        *(_call("POST", write) for write in api.writes()),
    ]
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)]), token, port)


def _file(path: Path) -> Route:
    return Route(
        "/" if path.name == "index.html" else f"/{path.name}",
        lambda _: Response(path.read_bytes(), media_type=_MEDIA_TYPES[path.suffix]),
    )


def _call(method: str, function: Callable[..., object]) -> Route:
    checked = validate_call(function)

    async def endpoint(request: Request) -> Response:
        try:
            if method == "GET":
                arguments = dict(request.query_params)
            else:
                arguments = msgspec.json.decode(await request.body(), type=dict)
            return _json(await run_in_threadpool(lambda: checked(**arguments)))
        except (ValidationError, msgspec.DecodeError, UnicodeDecodeError) as error:
            return _json({"error": str(error)}, 400)
        except Error as error:
            return _json({"error": str(error)}, _STATUSES.get(type(error), 503))

    return Route(f"/api/{function.__name__}", endpoint, methods=[method])


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=str), status, media_type="application/json")
