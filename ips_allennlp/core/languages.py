"""Finds a language's folder by its code, so that no list of languages is kept anywhere."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

ENGLISH = "en"
_PACKAGE = "ips_allennlp.languages"


@cache
def has_rules(code: str) -> bool:
    return code.isalpha() and len(code) <= 3 and find_spec(f"{_PACKAGE}.{code}") is not None


@cache
def language(code: str) -> Any:
    """Its `Language`. One without a folder gets the rules that know no word."""
    if has_rules(code):
        return import_module(f"{_PACKAGE}.{code}").LANGUAGE
    return import_module(_PACKAGE).UNKNOWN
