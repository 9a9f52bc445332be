"""The OpenAPI description as a page. The usual viewers load their scripts from another site."""

import json
import re
from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

_PAGE = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>JSON API · IPS</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="static/icon.svg"><link rel="stylesheet" href="static/page.css"></head>
<body><header><h1>JSON API</h1><nav><a href="./">Try a text</a></nav>
<p>This page shows <a href="openapi.json">openapi.json</a>, the OpenAPI description.</p></header>
<main>{}</main></body></html>
"""


def reference_page(description: dict[str, Any]) -> str:
    schemas = description["components"]["schemas"]
    operations = (
        "".join(_operation(f"{method.upper()} {path}", operation, schemas))
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    )
    shapes = (_shape(name, schema) for name, schema in schemas.items())
    cards = (f'<section class="card">{card}</section>' for card in (*operations, *shapes))
    return _PAGE.format("\n".join(cards))


def _operation(name: str, operation: dict[str, Any], schemas: dict[str, Any]) -> Iterator[str]:
    yield f"<h2><code>{escape(name)}</code></h2><p>{_prose(operation)}</p>"
    if "parameters" in operation:
        rows = ((one["name"], _field(one["schema"])) for one in operation["parameters"])
        yield f"<h3>Parameters</h3>{_table(rows)}"
    if "requestBody" in operation:
        body = operation["requestBody"]["content"]["application/json"]["schema"]
        example = json.dumps(schemas[body["$ref"].rpartition("/")[2]]["examples"][0])
        yield f"<h3>Body: {_type(body)}</h3><pre>{escape(example)}</pre>"
    rows = (
        (status, f"{_prose(one)} {_type(one['content']['application/json']['schema'])}")
        for status, one in operation["responses"].items()
    )
    yield f"<h3>Answers</h3>{_table(rows)}"


def _shape(name: str, schema: dict[str, Any]) -> str:
    rows = ((field, _field(value)) for field, value in schema["properties"].items())
    return f'<h2 id="{escape(name)}">{escape(name)}</h2><p>{_prose(schema)}</p>{_table(rows)}'


def _table(rows: Iterable[tuple[str, str]]) -> str:
    """The second item of each row is HTML already."""
    cells = (f'<th scope="row"><code>{escape(name)}</code><td>{html}' for name, html in rows)
    return f"<table>{''.join(f'<tr>{row}' for row in cells)}</table>"


def _field(schema: dict[str, Any]) -> str:
    return f"{_type(schema)}. {_prose(schema)}" if "description" in schema else _type(schema)


def _prose(holder: dict[str, Any]) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(holder.get("description", "")))


def _type(schema: dict[str, Any]) -> str:
    if "$ref" in schema:
        name = escape(schema["$ref"].rpartition("/")[2])
        return f'<a href="#{name}">{name}</a>'
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "enum" in schema:
        return " or ".join(f"<code>{escape(value)}</code>" for value in schema["enum"])
    if "prefixItems" in schema:
        return f"[{', '.join(map(_type, schema['prefixItems']))}]"
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"names, each with a {_type(schema['additionalProperties'])}"
    return escape(schema["type"])
