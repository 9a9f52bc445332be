"""Who says, denies or plans a clause."""

from collections.abc import Sequence

from ips_allennlp.languages.en._subjects import noun_span, past_title
from ips_allennlp.languages.en.statuses._shapes import marker, subjects
from ips_allennlp.languages.en.statuses._signatures import FINITE, OPEN
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.stance import CLAIMED, REQUIRED
from ips_allennlp.propositions.tree import ROOT, Tree

_VIEWS = {"view", "opinion", "estimation", "reckoning", "judgment", "judgement", "telling"}


def is_attribution(tree: Tree, word: int) -> bool:
    """Whether it gives its clause as another's word: "according to Kim", or ", Kim said"."""
    opening = marker(tree, word)
    if opening == "according to":
        return True
    if tree.relations[word] == "obl":
        if opening in ("in", "by") and tree.lemma(word) in _VIEWS:
            return bool(tree.dependents(word, "nmod")) and tree.words[word - 1] != opening
        return opening == "per" and tree.upos[word] == "PROPN"
    if _is_hearsay(tree, word):
        return True
    signature = FINITE.get(tree.lemma(word))
    is_tag = tree.relations[word] == "parataxis" or opening == "as"
    if not (is_tag and signature and signature.affirmed == CLAIMED and tree.upos[word] == "VERB"):
        return False
    return bool(subjects(tree, word)) and not tree.dependents(word, "ccomp", "xcomp", "obj")


def closing_attributions(tree: Tree, head: int) -> list[int]:
    """A last ", according to Kim" bears on the main clause, from whichever word it hangs."""
    if tree.heads[head] != ROOT or "according" not in tree.words:
        return []
    opener = tree.words.index("according")
    noun = tree.heads[opener]
    is_last = tree.words[opener - 1] == "," and tree.last[noun] >= tree.size - 2
    return [noun] if is_last and noun > opener and tree.heads[noun] != head else []


def attributed(tree: Tree, word: int) -> str | None:
    if marker(tree, word) == "according to":
        return _named(tree, word, -1)
    if tree.relations[word] != "obl":
        return speaker(tree, word, ())
    if tree.lemma(word) not in _VIEWS:
        return _named(tree, word, -1)
    holders = (one for one in tree.dependents(word, "nmod") if one > word)
    return owner(tree, word) or next((_named(tree, one, -1) for one in holders), None)


def _is_hearsay(tree: Tree, word: int) -> bool:
    """Whether it is a clause such as "or so they say"."""
    start = tree.first[word] + (tree.upos[tree.first[word]] == "PUNCT")
    return tree.upos[word] == "VERB" and tree.words[start : start + 2] == ["or", "so"]


def speaker(tree: Tree, head: int, slots: Sequence[Slot]) -> str | None:
    """The doer of an embedding word, unless that is the author."""
    lemma = tree.lemma(head)
    # Whoever "needs to" is bound by the duty, and does not impose it.
    is_alone = not tree.dependents(head, "obj", "iobj", "ccomp", "aux")
    is_bound = lemma in OPEN and OPEN[lemma].affirmed == REQUIRED and is_alone
    if is_bound or (tree.upos[head] != "VERB" and lemma not in FINITE):
        return None
    own = [word for word in tree.children[head] if tree.labels[word] in ("nsubj", "obl:agent")]
    own += (slot.heads[0] for slot in slots if slot.role == "ARG0")
    if (
        not own
        or tree.words[own[0]] == "i"
        or (tree.words[own[0]] == "it" and tree.upos[head] != "VERB")
    ):
        return None
    is_relative = tree.tag(own[0])[:1] == "W" and tree.labels[head] == "acl:relcl"
    return _named(tree, tree.heads[head] if is_relative else own[0], head)


def owner(tree: Tree, noun: int) -> str | None:
    """Whose plan or claim a noun is."""
    for word in tree.children[noun]:
        if tree.labels[word] == "nmod:poss" and tree.upos[word] != "PRON":
            return _named(tree, word, noun)
    return None


def _named(tree: Tree, noun: int, avoiding: int) -> str:
    """A noun's phrase, without what a comma or a bracket adds."""
    noun = past_title(tree, noun)
    start, end = noun_span(tree, noun, avoiding)
    added = (word for word in range(noun + 1, end) if tree.words[word] in (",", "("))
    return tree.text(start, next(added, end))
