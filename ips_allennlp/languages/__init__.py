"""All that differs between languages. Each has a folder, named by its code, with a `LANGUAGE`."""

from typing import NamedTuple

from ips_allennlp.languages.universal import UniversalGrammar
from ips_allennlp.propositions import Grammar
from ips_allennlp.text import Writing


class Language(NamedTuple):
    writing: Writing
    grammar: Grammar


UNKNOWN = Language(Writing(), UniversalGrammar())
