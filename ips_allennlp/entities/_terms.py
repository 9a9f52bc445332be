"""The terms that a contract or a filing defines for its parties: Acme Ltd (the "Supplier")."""

import re
from collections.abc import Iterator, Mapping

from ips_allennlp.core.names import ORGANISATION, PERSON
from ips_allennlp.entities._proper_names import ProperName
from ips_allennlp.entities._words import words_of
from ips_allennlp.languages import ENGLISH
from ips_allennlp.lexicon.relatives import kind_of_noun
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.features import MODAL

# What opens the words between a party's name and its term: its address, number or kind.
_DESCRIBING = re.compile(r"\(|(, )?(an?|of|whose|with|incorporated|registered) ")


def defined_terms(tree: Tree, names: Mapping[int, ProperName]) -> Iterator[tuple[str, int]]:
    """Each with the head of its party's name, if only one name since the last term can be that."""
    if "(" not in tree.words or tree.language != ENGLISH:
        return
    known, start = words_of(ENGLISH), 0
    for bracket, terms in _brackets(tree):
        own = [
            head
            for head, name in names.items()
            if start <= name.start and name.end <= bracket and _leads_to(tree, name, bracket)
        ]
        start = terms[-1]
        for word in terms if len(own) == 1 and names[own[0]].likely_type else ():
            # In 'an agent of Acme (the "Agent")', the term is the agent's.
            is_an_owner = tree.words[names[own[0]].start - 1] in known.joiners
            noun = tree.words[word]
            if is_for_a_party(noun) and (noun in known.firms or not is_an_owner):
                yield tree.sentence.tokens[word], own[0]


def is_bare(tree: Tree, word: int) -> bool:
    """Whether a term stands for its party, as it does not in "each Supplier" or "Supplier Data"."""
    tokens, articles = tree.sentence.tokens, words_of(ENGLISH).articles
    is_continued = tree.relations[word] == "compound" and tokens[word + 1].istitle()
    others = tree.words_under(word, "det", "amod", "compound", "flat", "nummod")
    return not is_continued and all(one in articles for one in others)


def _brackets(tree: Tree) -> Iterator[tuple[int, list[int]]]:
    """Each opening bracket with the words that stand alone in quotation marks there."""
    tokens, opened, terms = tree.sentence.tokens, -1, list[int]()
    for word, token in enumerate(tokens):
        if token == "(":
            opened, terms = word, []
        elif token == ")":
            yield from [(opened, terms)] * bool(terms)
            opened, terms = -1, []
        elif opened >= 0 and token.istitle() and tree.is_in_quotes(word):
            terms.append(word)


def _leads_to(tree: Tree, name: ProperName, bracket: int) -> bool:
    if name.likely_type not in (PERSON, ORGANISATION, None):
        return False
    # A name's last full stop may be a word of its own.
    between = range(name.end + (tree.words[name.end] == "."), bracket)
    is_a_clause = any(MODAL in tree.features[one] for one in between)
    text = " ".join(tree.words[one] for one in between)
    return not between or (bool(_DESCRIBING.match(text)) and not is_a_clause)


def is_for_a_party(noun: str) -> bool:
    known = words_of(ENGLISH)
    return noun in known.parties or noun in known.firms or kind_of_noun(noun) == PERSON
