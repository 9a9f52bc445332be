"""Mends a verb's lemma and features, where its ending or its clause overrules its tag."""

from ips_allennlp.languages.verbs import verbs_of
from ips_allennlp.propositions.features import (
    FINITE,
    FUTURE,
    PARTICIPLE,
    PAST,
    PRESENT,
    SUBJUNCTIVE,
    UNREAL,
)
from ips_allennlp.propositions.tree import Tree


def _lemma(tree: Tree, verb: int) -> None:
    lemma = tree.lexicon.irregular.get(tree.words[verb], tree.lemmas[verb])
    if "joined particles" in tree.lexicon.traits:
        for particle in tree.labelled(verb, "compound:prt"):
            lemma = tree.words[particle] + lemma.removeprefix(tree.words[particle])
    tree.lemmas[verb] = lemma


def _tense(tree: Tree, verb: int) -> None:
    """A known verb's ending overrules its tag."""
    for ending, kind in tree.lexicon.after_infinitive.items():
        stem, own = tree.words[verb].removesuffix(ending), tree.features[verb]
        if stem != tree.words[verb] and stem.endswith("r") and FINITE in own:
            # "Compraré" is of "comprar", but "compré" has the "r" in its root.
            verbs, feature = verbs_of(tree.language), {FUTURE if kind == "future" else UNREAL}
            is_infinitive = stem in verbs
            if is_infinitive != any(stem + one in verbs for one in tree.lexicon.infinitive_endings):
                tree.features[verb] = own | feature if is_infinitive else own - feature


def _mood(tree: Tree, verb: int) -> None:
    """A model that has seen few orders tags the "compre" of "comprar" as a statement's verb."""
    for ending, infinitives in tree.lexicon.subjunctive_endings.items():
        stem = tree.words[verb].removesuffix(ending)
        known = {
            one for one in tree.lexicon.subjunctive_endings.values() if _is_known(tree, stem, one)
        }
        if known == {infinitives} and stem != tree.words[verb] and PRESENT in tree.features[verb]:
            tree.features[verb] |= {SUBJUNCTIVE}


def _past_tense(tree: Tree, verb: int) -> None:
    """With a subject and no auxiliary, the verb of "after Kim announced it" is no participle."""
    if PARTICIPLE in tree.features[verb] and not tree.dependents(verb, "aux", "cop"):
        subjects = [one for one in tree.dependents(verb, "nsubj") if one < verb]
        marks, lexicon = tree.words_under(verb, "mark"), tree.lexicon
        is_opened = lexicon.times.any_of(marks) or lexicon.givens.any_of(marks)
        if subjects and is_opened and tree.grammar.rewords:
            tree.features[verb] = tree.features[verb] - {PARTICIPLE} | {FINITE, PAST}
            tree.labels[subjects[0]] = "nsubj"


def _is_known(tree: Tree, stem: str, endings: str) -> bool:
    return any(stem + one in verbs_of(tree.language) for one in endings.split())


FORM_REPAIRS = (_lemma, _tense, _mood, _past_tense)
