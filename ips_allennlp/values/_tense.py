"""Whether a date's clause is about the past or the future."""

from collections.abc import Container

from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.propositions import features as f
from ips_allennlp.values._calendar import FUTURE, OVER, PAST, UNKNOWN
from ips_allennlp.values._vocabulary import vocabulary_of


def tense_at(tree: Tree, date: range, plans: Container[int]) -> int:
    """That of the nearest clause that shows one. `plans` are the verbs of what is to be.

    Only a verb's own date is sure to share its time. That of "Monday's ruling" is the noun's.
    """
    is_own, is_direct, is_wanted, word = True, True, False, date[-1]
    while word != ROOT:
        group = [*tree.dependents(word, "aux", "cop"), word]
        shown = frozenset().union(*(tree.features[one] for one in group))
        is_planned = is_own and any(one in plans for one in group)
        if is_planned or f.FUTURE in shown or _has(tree, group, "future"):
            return PAST if _is_of_an_earlier_time(tree, word) else FUTURE
        is_attached = tree.relations[word] == "acl" and shown == {f.PARTICIPLE}
        is_perfect = {f.PARTICIPLE, f.FINITE} <= shown and not tree.labelled(word, "aux:pass")
        if f.PAST in shown or is_perfect or is_attached:
            is_within = date.stop <= word or _has(tree, _markers(tree, date), "during")
            return OVER if is_own and is_direct and is_within else PAST
        if f.FINITE in shown:
            # "The meeting is on Friday" and "could come on Friday" both look ahead.
            is_denied = tree.lexicon.negations.any_of(tree.words_under(word, "advmod"))
            is_coming = is_own and is_direct and not (is_denied and f.MODAL in shown)
            return FUTURE if is_wanted or is_coming else UNKNOWN
        # What one wants or is ready to do lies ahead.
        is_wanted |= is_own and f.INFINITIVE in shown
        is_direct &= word in date or tree.upos[word] not in ("NOUN", "PROPN", "VERB")
        is_own &= tree.labels[word] != "nmod:poss" and tree.upos[word] != "VERB"
        word = tree.heads[word]
    return FUTURE if is_wanted else UNKNOWN


def _markers(tree: Tree, date: range) -> list[int]:
    return [one for word in date for one in tree.dependents(word, "case") if one < date.start]


def _has(tree: Tree, words: list[int], name: str) -> bool:
    phrases = vocabulary_of(tree.language).phrases
    return any(name in phrases.get((tree.lemmas[one],), ()) for one in words)


def _is_of_an_earlier_time(tree: Tree, verb: int) -> bool:
    """What "had been due to close" was due before now."""
    while tree.relations[verb] == "xcomp":
        verb = tree.heads[verb]
    helpers = [one for one in tree.dependents(verb, "aux") if f.PAST in tree.features[one]]
    return _has(tree, helpers, "perfect")
