"""What a phrase puts into a slot of each type."""

from ips_allennlp.asking import _slots
from ips_allennlp.asking._fillers import (
    Filler,
    filler_at,
    is_a_clause,
    is_an_infinitive,
    is_in_a_value,
    values_in,
    without_asides,
    without_link,
)
from ips_allennlp.asking._naming import (
    included,
    is_a_post,
    members,
    mention_at,
    names_in,
    own_name,
    typed,
)
from ips_allennlp.asking._readings import Bound, Reading, cell_at, is_of_kind, of_a_name, of_a_value
from ips_allennlp.asking._slots import Slot
from ips_allennlp.asking._words import DOER_ENDINGS, FRACTIONS, THINGS, kind_of
from ips_allennlp.core.values import QUANTITY
from ips_allennlp.index import StoredSentence
from ips_allennlp.languages import ENGLISH
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.naming import with_names

_PARTIES = (_slots.PERSON, _slots.ORGANISATION)
# How far a thing is trusted as the answer to "who".
_A_THING = 0.7


def filling(sentence: StoredSentence, slot: Slot | None, filler: Filler) -> list[Reading]:
    """One for each member of a list. Without a `slot`, the phrase only tells events apart."""
    tree, kind, head = sentence.tree, slot and slot.type, filler.head
    if slot and kind in _slots.VALUED:
        values = [one for one in values_in(sentence, filler) if is_of_kind(one, kind)]
        found = [of_a_value(sentence, slot, one) for one in values[:1]]
        return found or _of_a_bare_amount(sentence, slot, filler)
    if kind in _slots.NAMED:
        names = (typed(one, kind) for one in names_in(sentence, head, filler.words))
        return [of_a_name(sentence, slot, one) for one in names if one]
    if is_a_clause(tree, filler) and not (len(filler.words) == 1 and mention_at(sentence, head)):
        return [] if kind == _slots.POST else _of_a_clause(sentence, slot, filler)
    if not _is_of_type(sentence, head, kind):
        return []
    if slot and slot.is_a_party:
        if tree.upos[head] == "ADJ" and tree.dependents(head, "cop"):
            return []
        # Its role may go on with what it is to do: "urged Norvik to sell".
        filler = filler._replace(end=min(filler.end, filler_at(tree, head).end))
    heads = members(sentence, head, filler.words)
    if heads and heads[0] != head:
        head, filler = heads[0], filler_at(tree, heads[0])._replace(end=filler.end)
    if len(heads) > 1 and _share_words(tree, heads[0], heads[-1]):
        heads = heads[:1]
    # A post is not its holder, and a list that has a clause is seldom parsed right.
    if kind == _slots.POST or not heads or any(tree.upos[one] == "VERB" for one in heads[1:]):
        return [_words(sentence, slot, without_link(tree, filler))]
    own = [filler_at(tree, one) for one in heads[1:]]
    own = [one._replace(end=min(one.end, filler.end)) for one in own]
    first = filler._replace(end=filler_at(tree, head, heads[1]).end) if own else filler
    wanted = included(tree, heads)
    kept = (one for one in (first, *own) if one.head in wanted)
    return [_of_a_noun(sentence, slot, without_link(tree, one)) for one in kept]


def _of_a_bare_amount(sentence: StoredSentence, slot: Slot, filler: Filler) -> list[Reading]:
    """ "Nine" and "a third" have no unit, and so are no values, but they say how many or much."""
    tree, head = sentence.tree, filler.head
    is_one = tree.upos[head] == "NUM" or tree.lemmas[head] in FRACTIONS
    is_taken = is_in_a_value(sentence, head)
    if is_one and not is_taken and slot.type in (QUANTITY, _slots.AMOUNT):
        return [_words(sentence, slot, without_link(tree, filler))]
    return []


def _share_words(tree: Tree, first: int, last: int) -> bool:
    """Neither half of "the design and sale of pumps" can stand alone."""
    own, others = (
        tree.dependents(one, "det") + tree.labelled(one, "nmod:poss") for one in (first, last)
    )
    return tree.upos[first] == tree.upos[last] == "NOUN" and bool(own) and not others


def _is_of_type(sentence: StoredSentence, noun: int, kind: str | None) -> bool:
    if kind == _slots.POST:
        return is_a_post(sentence.tree, noun)
    return _is_a_party(sentence, noun) if kind == _slots.PARTY else kind is None


def _is_a_party(sentence: StoredSentence, noun: int) -> bool:
    """A contract's "the Product" is written as a name, and is no party."""
    tree, named = sentence.tree, own_name(sentence, noun)
    if tree.upos[noun] == "PRON" and named is None:
        return tree.words[noun] not in THINGS
    if kind_of(tree.lemmas[noun]) in _PARTIES or (named and named.type in _PARTIES):
        return True
    if tree.language != ENGLISH and named is None:
        # The kinds of nouns are known only in English, so any doer may be a party.
        own = (argument for one in sentence.propositions for argument in one.arguments)
        return any((one.role, one.head) == ("ARG0", noun) for one in own)
    is_a_term = tree.dependents(noun, "det") and not tree.words[noun].endswith(DOER_ENDINGS)
    return named is not None and not is_a_term


def _of_a_noun(sentence: StoredSentence, slot: Slot | None, filler: Filler) -> Reading:
    is_a_party = _is_a_party(sentence, filler.head)
    bare = without_asides(sentence.tree, filler, is_a_party)
    if named := own_name(sentence, filler.head):
        end = bare.end if named.end <= bare.end else filler.end
        return of_a_name(sentence, slot, named._replace(start=filler.start, end=end))
    mention = mention_at(sentence, filler.head)
    name = with_names(sentence.tree, bare.start, bare.end, sentence.mentions)
    if name and mention and len(bare.words) == 1:
        # Who plans in "its plan" is no owner.
        name = mention.name
    cell = cell_at(sentence, bare.start, bare.end, name=name)
    is_a_thing = slot and slot.is_a_party and not is_a_party
    bound = Bound(slot and slot.name, cell, mention.entity if mention else None)
    return Reading((bound,), _A_THING if is_a_thing else 1)


def _of_a_clause(sentence: StoredSentence, slot: Slot | None, filler: Filler) -> list[Reading]:
    """Who is allowed in "allows Norvik to decide" is Norvik, and what it may do is the rest."""
    tree, verb, filler = sentence.tree, filler.head, without_link(sentence.tree, filler)
    subjects = [
        word
        for word in range(filler.start, verb)
        if tree.heads[word] not in filler.words or word in tree.dependents(verb, "nsubj")
    ]
    is_untensed = is_an_infinitive(tree, verb) or tree.tag(verb) == "VB"
    subject = filler_at(tree, subjects[0], verb) if subjects and is_untensed else None
    if slot and slot.is_a_party:
        return filling(sentence, slot, subject) if subject else []
    if slot and subject and slot.type == _slots.ACTION:
        filler = filler._replace(start=min(subject.end, verb))
    return [_words(sentence, slot, filler)]


def _words(sentence: StoredSentence, slot: Slot | None, filler: Filler) -> Reading:
    return Reading((Bound(slot and slot.name, cell_at(sentence, filler.start, filler.end)),))
