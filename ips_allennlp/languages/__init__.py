"""All that differs between languages. Each has a folder, named by its code, with a `LANGUAGE`."""

from typing import NamedTuple

from ips_allennlp.core import languages
from ips_allennlp.languages.universal import UniversalGrammar
from ips_allennlp.text import Writing


class Language(NamedTuple):
    writing: Writing
    grammar: UniversalGrammar


UNKNOWN = Language(Writing(), UniversalGrammar())


def language_for(code: str) -> Language:
    """One without a folder gets the rules that know no word."""
    return languages.language(code)
