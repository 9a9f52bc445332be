"""From a request to its checked parameters and body. Nothing in it is ignored."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

from ips_allennlp.core.errors import InputError
from ips_allennlp.formats import checked
from ips_allennlp.server._shapes import UploadAndTasks

if TYPE_CHECKING:
    from starlette.requests import Request

_HOW_TO_UPLOAD = "send a file's own bytes as the body, and its name as ?file=NAME"
_NOT_JSON = (
    'expected JSON such as {"text": "Kim left."}, with Content-Type: application/json; '
    f"or {_HOW_TO_UPLOAD}"
)
# Another site's page can post these here unasked, but no other type.
_FORM_TYPES = ("", "text/plain", "application/x-www-form-urlencoded")
_TRUTHS = {"true": True, "1": True, "false": False, "0": False}


def query_of(pairs: Iterable[tuple[str, str]], shape: type) -> Any:
    """A parameter whose type is a tuple may be repeated."""
    fields = get_type_hints(shape)
    given: dict[str, Any] = {}
    for name, value in pairs:
        if name not in fields:
            raise InputError(
                f"unknown parameter '{name[:50]}'; there are {', '.join(fields) or 'none'}"
            )
        if get_origin(fields[name]) is tuple:
            given.setdefault(name, []).append(value)
        elif name in given:
            raise InputError(f"the parameter '{name}' may be given only once")
        else:
            given[name] = _typed(value, fields[name])
    if "file" in fields and "file" not in given:
        for name in filter(UploadAndTasks.__struct_fields__.__contains__, given):
            raise InputError(f"the parameter '{name}' is for a file; a text's are in its JSON")
    return checked(given, shape)


def _typed(value: str, kind: Any) -> Any:
    if kind is bool:
        return _TRUTHS.get(value, value)
    is_a_number = int in (kind, *get_args(kind)) and value.isdecimal() and len(value) < 30
    return int(value) if is_a_number else value


async def body_of(request: "Request", shape: type, is_a_file: bool) -> Any:
    from starlette.requests import ClientDisconnect

    media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    try:
        content = await request.body()
    except ClientDisconnect:
        raise InputError("the request was cut short") from None
    if media_type.startswith("multipart/"):
        raise InputError(f"a form is not read; {_HOW_TO_UPLOAD}, as curl's --data-binary does")
    if not is_a_file:
        return checked(_json_of(content, media_type), shape)
    if "origin" in request.headers and media_type in _FORM_TYPES:
        raise InputError("a browser must send a file with Content-Type: application/octet-stream")
    return content


def _json_of(content: bytes, media_type: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if media_type.endswith("json") and isinstance(record := json.loads(content), dict):
            return record
    raise InputError(_NOT_JSON)
