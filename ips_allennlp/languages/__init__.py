"""All that differs between languages. Each has a folder, named by its code, with a `LANGUAGE`.

A folder is found by that code, so no list of languages is kept anywhere.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from ips_allennlp.languages.universal import UniversalGrammar
from ips_allennlp.writing import Writing

ENGLISH = "en"


class Language(NamedTuple):
    writing: Writing
    grammar: UniversalGrammar


_UNKNOWN = Language(Writing(), UniversalGrammar())


@cache
def has_rules(code: str) -> bool:
    return code.isalpha() and len(code) <= 3 and find_spec(f"{__name__}.{code}") is not None


@cache
def language_for(code: str) -> Language:
    """One without a folder gets the rules that know no word."""
    return import_module(f"{__name__}.{code}").LANGUAGE if has_rules(code) else _UNKNOWN


def writing_of(code: str) -> Writing:
    return language_for(code).writing
