"""The API's OpenAPI description, from the types that its routes take and give."""

from collections.abc import Sequence
from typing import Any, get_args, get_type_hints

import msgspec

from ips_allennlp import __version__
from ips_allennlp.server._api import DOWNLOADS, Route
from ips_allennlp.server._shapes import UploadAndTasks

_REFERENCE = "#/components/schemas/{name}"
_REFUSALS = {"413": "The body is over the size limit.", "422": "The request cannot be met."}
_OF_A_FILE = "Only where the body is a file, whose name is `file`."
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class Refusal(msgspec.Struct):
    """The cause, in words."""

    detail: str


def description(routes: Sequence[Route]) -> dict[str, Any]:
    types = [Refusal, *(own for one in routes for own in (one.gives, one.query, one.body) if own)]
    schemas = msgspec.json.schema_components(types, ref_template=_REFERENCE)[1]
    return {
        "openapi": "3.1.0",
        "info": {"title": "IPS", "version": __version__},
        # Relative to this file, so that it holds where the application is mounted in another.
        "servers": [{"url": "."}],
        "paths": {
            one.path: {"post" if one.body else "get": _operation(one, schemas)} for one in routes
        },
        "components": {"schemas": schemas},
    }


def _operation(route: Route, schemas: dict[str, Any]) -> dict[str, Any]:
    forms = get_args(get_type_hints(route.query).get("to"))
    tables: dict[str, Any] = {DOWNLOADS[form][0]: {} for form in forms if form in DOWNLOADS}
    answers = {"200": {"description": "Done.", "content": {**_content(route.gives), **tables}}}
    for status, cause in _REFUSALS.items():
        answers[status] = {"description": cause, "content": _content(Refusal)}
    operation: dict[str, Any] = {"summary": route.act.__doc__, "responses": answers}
    own = schemas[route.query.__name__]
    of_files = UploadAndTasks.__struct_fields__ if route.takes_files else ()
    operation["parameters"] = [
        {"name": name, "in": "query", "required": name in own["required"], "schema": schema}
        | ({"description": _OF_A_FILE} if name in of_files else {})
        for name, schema in sorted(own["properties"].items(), key=lambda one: one[0] in of_files)
    ]
    if route.body:
        content = _content(route.body) | (_FILE if route.takes_files else {})
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _content(shape: type) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(name=shape.__name__)}}}
