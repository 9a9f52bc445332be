"""The application: the API's routes, the page, and how a request is refused."""

from pathlib import Path
from typing import TYPE_CHECKING

from ips_allennlp import __version__
from ips_allennlp.core.errors import InputError
from ips_allennlp.server import _schemas
from ips_allennlp.server._api import add_routes
from ips_allennlp.server._guards import BrowserHeaders, SizeLimit
from ips_allennlp.server._reference import reference_page

if TYPE_CHECKING:
    from fastapi import FastAPI

    from ips_allennlp.runtime import Parser

_STATIC = Path(__file__).parent / "static"


def create_app(parser: "Parser", max_request_bytes: int = 1_000_000) -> "FastAPI":
    """An ASGI application, which can also be mounted in another."""
    from fastapi import FastAPI

    app = FastAPI(title="IPS", version=__version__, docs_url=None, redoc_url=None)
    app.add_middleware(SizeLimit, max_bytes=max_request_bytes)
    app.add_middleware(BrowserHeaders)
    add_routes(app, parser, max_request_bytes)
    _add_pages(app)
    _add_refusals(app)
    generated = app.openapi

    def described() -> dict:
        description = generated()
        description["components"]["schemas"].update(_schemas.components())
        return description

    app.openapi = described  # type: ignore[method-assign]
    return app


def _add_pages(app: "FastAPI") -> None:
    from fastapi.responses import FileResponse, HTMLResponse
    from fastapi.staticfiles import StaticFiles

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def reference() -> HTMLResponse:
        return HTMLResponse(reference_page(app.openapi()))

    app.mount("/static", StaticFiles(directory=_STATIC))


def _add_refusals(app: "FastAPI") -> None:
    """Every refusal is `{"detail": cause}`. FastAPI's own would send the user's whole text back."""
    from fastapi import Request, Response
    from fastapi.exceptions import RequestValidationError

    from ips_allennlp.formats import json_line

    def refusal(cause: str) -> Response:
        return Response(json_line({"detail": cause}), 422, media_type="application/json")

    @app.exception_handler(InputError)
    async def bad_input(request: Request, error: InputError) -> Response:
        return refusal(str(error))

    @app.exception_handler(RequestValidationError)
    async def bad_request(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid" or first["loc"] == ("body",):
            return refusal(
                'expected JSON such as {"text": "Kim left."}, with Content-Type: application/json'
            )
        causes = (
            f"{'.'.join(map(str, one['loc'][1:]))}: {one['msg']}" for one in error.errors()[:5]
        )
        return refusal("; ".join(causes))
