"""What English says of who is meant, without a model: names, appositions and quotations."""

import re
from itertools import dropwhile

from ips_allennlp.facts.triples import described
from ips_allennlp.languages.en import LABELLED, LANGUAGE
from ips_allennlp.propositions import ROOT, Tree

Restrictions = dict[str, set[str]]

FIRST_PERSON = frozenset(("i", "me", "my", "mine", "myself"))
FIRST_AND_SECOND_PERSON = FIRST_PERSON | {"you", "your", "yours", "yourself"}
_IN_A_NAME = ("flat", "compound", "amod", "nummod", "fixed")
_FIRMS = frozenset(("company", "firm", "corporation", "startup", "organisation", "organization"))
# A "Mrs" or a "Miss" is as often the wife or the daughter of the one who was named.
_BEFORE_A_SURNAME = ("", "mr", "ms", "mx", "dr", "prof")
SEX_OF = {
    **dict.fromkeys(("he", "him", "his", "himself", "mr"), "male"),
    **dict.fromkeys(("she", "her", "hers", "herself", "ms", "mrs", "miss"), "female"),
}
GENDER_OF = {**SEX_OF, **dict.fromkeys(("it", "its", "itself"), "neuter")}
# One of these before a place's name makes it another place's.
_REGIONS = frozenset(
    """north south east west northern southern eastern western central new old upper lower greater
    inner outer latin""".split()
)
_NUMBER = re.compile(r"\d.*|[ivx]+")
_POINTING_BACK = frozenset("same said aforementioned aforesaid above whole entire own".split())
_LINKS = ("of", "for")
_BESIDE = "case cc punct mark cop aux nsubj advmod obl discourse expl".split()


def name_span(tree: Tree, head: int) -> tuple[int, int]:
    """A proper name's words, without its article, title and apposition."""
    start, end = head, head + 1
    children, tokens = tree.children[head], tree.sentence.tokens
    for child in reversed([one for one in children if one < head]):
        if tree.relations[child] == "punct" and tree.is_glued(child):
            continue
        if tree.relations[child] not in _IN_A_NAME or tokens[child].islower():
            break
        start = tree.first[child]
    is_a_person = any(tree.relations[child] == "flat" for child in children)
    for child in (one for one in children if one > head):
        first, relation = tree.first[child], tree.relations[child]
        if relation == "punct":
            continue
        if _is_an_aside(tree, child):
            break
        is_linked = tree.words[first] == "&" or (tree.words[first] in _LINKS and not is_a_person)
        is_its_year = child == end and tree.words[child].isdigit()
        if relation in _IN_A_NAME or tree.labels[child] == "nmod:desc" or is_its_year:
            end = max(child, *tree.dependents(child, "flat"), -1) + 1
        elif first == end and is_linked and tree.upos[child] == "PROPN":
            end = name_span(tree, child)[1]
        else:
            break
    # Only their forms of address tell Mr Bennet from Mrs Bennet.
    has_address = (
        start and tree.words[start - 1].rstrip(".") in LANGUAGE.grammar.lexicon.forms_of_address
    )
    return start - bool(has_address and end - start == 1), end


def is_a_mention(tree: Tree, word: int) -> bool:
    """An empty "it" stands for nothing, and nor does a title, or the month of "3 May"."""
    head, label = tree.heads[word], tree.labels[word]
    is_in_a_date = (
        label == "nmod:unmarked" and abs(head - word) == 1 and tree.words[head][0].isdigit()
    )
    return label not in ("expl", "nmod:desc") and not is_in_a_date


def _is_an_aside(tree: Tree, word: int) -> bool:
    """Whether it is set off from its noun and no part of it, as an age is but not an "Inc."."""
    is_of_the_name = tree.relations[word] == "flat" or tree.labels[word] == "nmod:desc"
    return tree.is_set_off(word) and not (is_of_the_name and tree.words[word - 1] == ",")


def fullness(name: str) -> tuple[int, int]:
    """The name with the most of this is the entity's."""
    words = name.split()
    return len(words) - (
        words[0].lower().rstrip(".") in LANGUAGE.grammar.lexicon.forms_of_address
    ), len(name)


def are_at_odds(name: str, other: str) -> bool:
    """Whether two names cannot be one thing's, since each has a word that the other lacks.

    A single word may be a nickname or an acronym, so it is at odds only with its own regions.
    """
    short, long = sorted(map(_words_of, (name, other)), key=len)
    if short and short != long and short == list(dropwhile(_REGIONS.__contains__, long)):
        return True
    return len(short) > 1 and _adds_to(short, long) and _adds_to(long, short)


def _words_of(name: str) -> list[str]:
    return [
        word
        for word in re.findall(r"\w+", name.lower())
        if word not in LANGUAGE.grammar.lexicon.forms_of_address
    ]


def _adds_to(words: list[str], others: list[str]) -> bool:
    """An initial or a short form, as "Tim" is of "Timothy", adds nothing.

    Any other number does, and so does one more letter, as in "Paula".
    """

    def matches(word: str, other: str) -> bool:
        short, long = sorted((word, other), key=len)
        is_cut = long.startswith(short) and (len(short) == 1 or len(long) > len(short) + 1)
        return word == other or (is_cut and not _NUMBER.fullmatch(long))

    return any(not any(matches(word, other) for other in others) for word in words)


def restrictions(tree: Tree, noun: int) -> Restrictions:
    """The words that tell one such thing from another, by their relation or preposition."""
    found: Restrictions = {}
    # The letter of "Exhibit A" is often parsed as an article.
    if tree.words[noun] in LABELLED and noun + 1 < tree.size:
        label = tree.sentence.tokens[noun + 1]
        found |= {"flat": {label.lower()}} if len(label) == 1 and label.isupper() else {}
    for child in tree.dependents(noun, "nmod", *_IN_A_NAME):
        if tree.words[child] in GENDER_OF:
            found["owner"] = {GENDER_OF[tree.words[child]]}
        elif tree.upos[child] != "PRON" and tree.words[child] not in _POINTING_BACK:
            if (kind := tree.relations[child]) == "nmod":
                kind = " ".join(tree.words[one] for one in tree.dependents(child, "case"))
            found.setdefault(kind, set()).add(tree.lemmas[child])
    return found


def rule_each_other_out(own: Restrictions, other: Restrictions) -> bool:
    """As "the red wire" and "the blue wire" do, but not that and "the wire on the left"."""
    return any(own[kind] - other[kind] and other[kind] - own[kind] for kind in own.keys() & other)


def surname_of(name: str) -> tuple[str, str] | None:
    """The form of address and the surname, if the name is no more than those."""
    *before, last = name.lower().split()
    address = " ".join(before).rstrip(".")
    return (address, last) if address in _BEFORE_A_SURNAME else None


def description_span(tree: Tree, head: int) -> tuple[int, int]:
    """A noun's phrase, without its preposition and without any clause or aside."""
    start, end = tree.first[head], head + 1
    for child in tree.children[head]:
        if child < head and tree.relations[child] in _BESIDE and tree.first[child] == start:
            start = tree.last[child] + 1
        elif (
            child > head
            and tree.first[child] == end
            and tree.relations[child] in ("nmod", *_IN_A_NAME)
            and not _is_an_aside(tree, child)
        ):
            end = min(description_span(tree, child)[1], tree.last[child] + 1)
    return min(start, head), end


def is_the_same(tree: Tree, word: int) -> bool:
    """Whether an apposition stands for what its head does: a description, or an acronym."""
    if tree.relations[word] != "appos":
        return False
    is_bracketed = tree.words[tree.first[word]] == "(" and tree.upos[tree.heads[word]] == "PROPN"
    token, first = tree.sentence.tokens[word], name_span(tree, tree.heads[word])[0]
    is_acronym = token.isupper() and token[0] == tree.sentence.tokens[first][0]
    return (is_bracketed and is_acronym) or described(tree, word) is not None


def subject_apart_from(tree: Tree, word: int) -> int:
    """The subject of an object's verb, or -1. Only a reflexive object can stand for it."""
    if tree.relations[word] not in ("obj", "iobj") or tree.words[word].endswith(("self", "selves")):
        return -1
    return next(iter(tree.dependents(tree.heads[word], "nsubj")), -1)


def is_the_firm(tree: Tree, word: int) -> bool:
    """Whether it is a bare "the company", which can only mean one that has been named."""
    before = [
        tree.words[one] for one in tree.dependents(word, "det", "amod", "compound", "nmod", "appos")
    ]
    return tree.words[word] in _FIRMS and before == ["the"]


def may_be_a_firm(tree: Tree, name: int) -> bool:
    """Whether a name is a subject, and has neither a person's shape nor a title."""
    is_a_person = any(
        tree.relations[one] == "flat" or (tree.labels[one] == "nmod:desc" and one < name)
        for one in tree.children[name]
    )
    return tree.relations[name] == "nsubj" and not is_a_person


def speaker_of(tree: Tree, word: int) -> int | None:
    """The subject of the verb that the quotation around this word belongs to."""
    tags = tree.sentence.pos or ()
    opening = max((at for at, tag in enumerate(tags[:word]) if tag in ("``", "''")), default=-1)
    closing = next((at for at in range(word, len(tags)) if tags[at] == "''"), tree.size)
    if (opening >= 0 and tags[opening] == "''") or (opening < 0 and closing == tree.size):
        return None
    while (head := tree.heads[word]) != ROOT and opening < head < closing:
        word = head
    verbs = [head] if tree.relations[word] in ("ccomp", "parataxis") else []
    for verb in (*verbs, *tree.dependents(word, "parataxis")):
        for subject in tree.dependents(verb, "nsubj"):
            if not opening < subject < closing:
                return subject
    return None
