"""A language's verbs and the rules of their endings, learnt from simplemma and the treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import log10
from os.path import commonprefix
from typing import NamedTuple

from ips_allennlp.languages.verbs import START, Ending, without_infixes

# simplemma has no tags. A verb's lemma has the first of these endings, and a form has the second.
_TELLING_ENDINGS = {
    "de": (("n",), ("t",)),
    "es": (("ar", "er", "ir", "ír"), ("ó", "ía", "aba")),
    "fr": (("er", "ir", "ïr", "re"), ("ait", "aient")),
    "nl": (("n",), ("t", "de", "end")),
    "pt": (("ar", "er", "ir", "or", "ôr"), ("ram", "ndo")),
}
# A rule holds for an ending if this share of its verbs follow it. The dictionary gives many
# forms to a noun or an adjective that is spelt the same, so even a regular rule has gaps.
_LEAST_SHARE = 0.25
# Of all words in running text. An irregular form that is rarer gets no rule of its own.
_LEAST_FREQUENCY = 1e-8

Forms = Mapping[str, set[str]]


class _Change(NamedTuple):
    infix: str
    cut: str
    added: str


def verb_forms(code: str, attested: Iterable[tuple[str, str]]) -> Forms:
    """The forms of each verb that is in use. `attested` are the treebank's forms and lemmas."""
    from simplemma.strategies import DefaultDictionaryFactory
    from wordfreq import get_frequency_dict

    (infinitive, telling), used = _TELLING_ENDINGS[code], get_frequency_dict(code)

    def by_lemma(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
        forms = defaultdict(set)
        for form, lemma in pairs:
            if lemma.endswith(infinitive) and (both := form + lemma).isalpha() and both.islower():
                forms[lemma] |= {form, lemma}
        return forms

    dictionary = DefaultDictionaryFactory().get_dictionary(code)
    listed = by_lemma(pair for entry in dictionary.items() for pair in _pairs(*entry))
    seen = by_lemma(attested)
    verbs = {
        lemma
        for lemma, forms in listed.items()
        # An adjective keeps its whole lemma before such an ending.
        if any(form.endswith(telling) and not form.startswith(lemma) for form in forms)
    }
    # A treebank's lemmas have slips, which are seldom words and seldom made twice.
    verbs |= {lemma for lemma, forms in seen.items() if lemma in dictionary and len(forms) > 2}
    found = {lemma: listed[lemma] | seen[lemma] for lemma in sorted(verbs)}
    return {
        lemma: forms
        for lemma, forms in found.items()
        if sum(form.casefold() in used for form in forms) > 1
    }


def _pairs(form: str, lemma: str) -> Iterator[tuple[str, str]]:
    """Dutch marks where a particle parts from its verb, which tells that verb's forms too."""
    particle, _, verb = lemma.rpartition("_")
    yield form, particle + verb
    if particle and form.startswith(particle):
        yield form.removeprefix(particle), verb


def frequencies(code: str, verbs: Forms) -> dict[str, float]:
    """On the Zipf scale. The commonest form is left out, since it may be another word's too."""
    from wordfreq import get_frequency_dict

    used = get_frequency_dict(code)
    own = {lemma: sorted(used.get(form.casefold(), 0) for form in verbs[lemma]) for lemma in verbs}
    return {lemma: round(9 + log10(sum(own[lemma][:-1])), 1) for lemma in verbs}


def endings(code: str, verbs: Forms) -> Iterator[Ending]:
    """Each change from a form to its lemma, for the shortest endings of lemmas where it holds."""
    from wordfreq import get_frequency_dict

    used = get_frequency_dict(code)
    totals = Counter(ending for lemma in verbs for ending in _endings_of(lemma))
    followers: dict[_Change, dict[str, str]] = defaultdict(dict)
    for lemma, forms in verbs.items():
        for form in sorted(forms):
            followers[_change(form, lemma)][lemma] = form
    for change, own in sorted(followers.items()):
        counts = Counter(ending for lemma in own for ending in _endings_of(lemma))
        shortest = {
            next(
                ending
                for ending in _endings_of(lemma)
                if len(ending) >= max(1, len(change.added))
                if counts[ending] >= _LEAST_SHARE * totals[ending]
            )
            for lemma, form in own.items()
            if used.get(form.casefold(), 0) >= _LEAST_FREQUENCY
        }
        for ending in sorted(shortest):
            kept = ending.removesuffix(change.added)
            share = round(counts[ending] / totals[ending], 2)
            yield Ending(change.infix, kept + change.cut, ending, share, counts[ending])


def _endings_of(lemma: str) -> list[str]:
    """From the shortest, to the whole verb."""
    return [(START + lemma)[start:] for start in range(len(lemma), -1, -1)]


def _change(form: str, lemma: str) -> _Change:
    def shared(word: str) -> int:
        return len(commonprefix([word, lemma]))  # noqa: RUF071 (these are no paths)

    infix, word = max(without_infixes(form), key=lambda pair: shared(pair[1]))
    return _Change(infix, word[shared(word) :], lemma[shared(word) :])
