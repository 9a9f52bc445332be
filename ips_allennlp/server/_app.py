"""The application: the API's routes, the pages, and how a request is refused."""

import json
from collections.abc import Collection, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.lines import without_surrogates
from ips_allennlp.formats import json_line
from ips_allennlp.index import Index
from ips_allennlp.runtime import Parser
from ips_allennlp.server import _api, _asking
from ips_allennlp.server._description import description
from ips_allennlp.server._guards import BrowserHeaders, OwnHosts, QuietStop, SizeLimit
from ips_allennlp.server._jobs import Jobs, in_the_api_s_terms
from ips_allennlp.server._requests import body_of, query_of
from ips_allennlp.server._running import check_installed

if TYPE_CHECKING:
    from starlette.applications import Starlette
    from starlette.requests import Request
    from starlette.responses import Response

_STATIC = Path(__file__).parent / "static"
# The system's own table is not asked, since Windows may have `.js` as plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}
MAX_REQUEST_BYTES, MAX_FILE_BYTES = 1_000_000, 50_000_000


def create_app(
    parser: Parser | Mapping[str, Parser],
    max_request_bytes: int = MAX_REQUEST_BYTES,
    max_file_bytes: int = MAX_FILE_BYTES,
    index: Index | None = None,
    hosts: Collection[str] = (),
) -> "Starlette":
    """An ASGI application, which can also be mounted in another.

    Of several parsers by name, the first answers a request that names none. With an `index`, it
    answers only to `localhost`, to an IP address, and to the names in `hosts`.
    """
    check_installed()
    from starlette.applications import Starlette
    from starlette.exceptions import HTTPException
    from starlette.middleware import Middleware
    from starlette.responses import JSONResponse
    from starlette.routing import Route

    parsers = parser if isinstance(parser, Mapping) else {"default": parser}
    jobs = Jobs(parsers, max_request_bytes)
    api = _api.routes(jobs, max_request_bytes, max_file_bytes) + _asking.routes(jobs, index)
    routes = [
        Route(one.path, _endpoint(one), methods=["POST" if one.body else "GET"]) for one in api
    ]
    routes.append(Route("/openapi.json", lambda _: JSONResponse(description(api))))
    routes += (Route(path, _file(file)) for path, file in _files(index is not None).items())
    return Starlette(
        routes=routes,
        middleware=[
            Middleware(BrowserHeaders),
            *[Middleware(OwnHosts, hosts=hosts)] * (index is not None),
            Middleware(QuietStop),
            Middleware(SizeLimit, max_bytes=max_request_bytes, max_file_bytes=max_file_bytes),
        ],
        exception_handlers={InputError: _refusal, HTTPException: _refusal},
    )


def _files(has_an_index: bool) -> dict[str, Path]:
    """All that is served, by its path. Swagger UI comes from its package, so it works offline."""
    spec = find_spec("swagger_ui")
    viewer = Path(str(spec and spec.origin)).with_name("static")
    own = [*_STATIC.iterdir(), viewer / "swagger-ui.css", viewer / "swagger-ui-bundle.js"]
    pages = {"/": _STATIC / "index.html", "/docs": _STATIC / "docs.html"}
    if has_an_index:
        pages |= {"/": _STATIC / "ask.html", "/text": pages["/"]}
    return {**pages, **{f"/static/{file.name}": file for file in own}}


def _file(path: Path) -> Any:
    from starlette.responses import FileResponse

    return lambda _: FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])


def _endpoint(route: _api.Route) -> Any:
    from starlette.responses import Response

    async def answer(request: "Request") -> Response:
        query = query_of(request.query_params.multi_items(), route.query)
        is_a_file = route.takes_files and query.file is not None
        body = route.body and await body_of(request, route.body, is_a_file)
        content, table, notes = await route.act(query, body, request.is_disconnected)
        if table is None:
            return Response(content, media_type="application/json")
        media_type, name = _api.DOWNLOADS[table]
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        headers |= {"IPS-Notes": json.dumps(notes)} if notes else {}
        return Response(without_surrogates(content), headers=headers, media_type=media_type)

    return answer


async def _refusal(request: "Request", error: Exception) -> "Response":
    """Every refusal is `{"detail": cause}`."""
    from starlette.responses import Response

    status, cause = getattr(error, "status_code", 422), getattr(error, "detail", str(error))
    headers = getattr(error, "headers", None)
    return Response(
        json_line({"detail": in_the_api_s_terms(cause)}), status, headers, "application/json"
    )
