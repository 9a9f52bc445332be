"""Whether a word's clause is about the past or the future."""

from ips_allennlp.propositions import Tree, features
from ips_allennlp.values._calendar import FUTURE, PAST, UNKNOWN
from ips_allennlp.values._vocabulary import vocabulary_of


def tense_at(tree: Tree, word: int) -> int:
    """That of the nearest clause above it that shows one."""
    phrases = vocabulary_of(tree.language).phrases
    is_yet_to_be = False
    while (word := tree.heads[word]) >= 0:
        group = [*tree.dependents(word, "aux", "cop"), word]
        if any("future" in phrases.get((tree.lemmas[one],), ()) for one in group):
            return FUTURE
        shown = frozenset().union(*(tree.features[one] for one in group))
        if features.FUTURE in shown:
            return FUTURE
        if features.PAST in shown or {features.PARTICIPLE, features.FINITE} <= shown:
            return PAST
        if features.FINITE in shown:
            return FUTURE if is_yet_to_be else UNKNOWN
        # What one wants or is ready to do lies ahead.
        is_yet_to_be = is_yet_to_be or features.INFINITIVE in shown
    return UNKNOWN
