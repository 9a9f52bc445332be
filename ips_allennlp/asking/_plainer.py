"""Adds the small words that keep a parser from taking a template's verb for a noun.

In so short a text, "Nokia ships pumps" can be read in three ways, and "Nokia does ship the pumps"
in one. The added words are no part of what is matched.
"""

import re

from ips_allennlp.asking._questions import BEFORE_A_BARE_VERB, HELPERS, verb_of
from ips_allennlp.asking._slots import VALUED
from ips_allennlp.lexicon import lemma_of
from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.propositions.features import FINITE

# A slot or some words with capitals, and then a word that is no passive and no noun's.
_OPENING = re.compile(r"(\{[^{}]*\}|[A-Z]\S*(?: [A-Z]\S*)*) ([a-z]+)(?= |$)(?! (?:by|of) )")
_BEFORE_A_PLURAL = re.compile(
    rf"\b(?:{'|'.join(BEFORE_A_BARE_VERB)})(?: not|n't)? ([a-z]+) (?=([a-z]+s)\b)"
)


def plainer(template: str, tree: Tree, was_a_question: bool) -> str:
    """`tree` is that of the template's stand-in."""

    def with_article(found: re.Match[str]) -> str:
        verb, noun = found.groups()
        tags = {tag for word, tag in zip(tree.words, tree.upos, strict=True) if word == noun}
        is_plural = tags <= {"NOUN", "VERB"} and lemma_of(noun, "NOUN", "NNS", noun) != noun
        return found[0] + "the " * (is_plural and verb_of(verb) == verb)

    return _BEFORE_A_PLURAL.sub(with_article, _with_do(template, tree, was_a_question))


def _with_do(template: str, tree: Tree, was_a_question: bool) -> str:
    found = _OPENING.match(template)
    if found is None or (word := found[2]) in HELPERS or not (verb := verb_of(word)):
        return template
    if lemma_of(verb, "VERB", "VBD", verb) != verb:
        # The "found" of "did found" would be read as a form of "find".
        return template
    subject = found[1]
    is_counted = subject.rstrip(" }").partition(":")[2].strip() in VALUED
    # A question word is a whole subject, but the verb of "Nokia shares fell" comes later.
    is_whole = was_a_question and subject.startswith("{")
    if is_counted or (not is_whole and _has_a_later_verb(tree, word)):
        return template
    return f"{subject} {'did' if word.endswith('ed') else 'does'} {verb}{template[found.end() :]}"


def _has_a_later_verb(tree: Tree, word: str) -> bool:
    roots = (at for at in range(tree.size) if tree.heads[at] == ROOT and word in tree.words[:at])
    verbs = (one for root in roots for one in (root, *tree.dependents(root, "aux", "cop")))
    return any(FINITE in tree.features[one] for one in verbs)
