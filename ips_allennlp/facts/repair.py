"""Mends known misparses once, so that no later rule has to."""

from collections.abc import Callable

from ips_allennlp.facts.signatures import SPEECH, signature_in
from ips_allennlp.languages.sense_counts import sense_counts
from ips_allennlp.propositions.features import ASKING, FINITE, FUTURE, UNREAL
from ips_allennlp.propositions.statuses import FACT
from ips_allennlp.propositions.tree import ROOT, Tree


def repair(tree: Tree) -> None:
    for word in range(tree.size):
        if tree.upos[word] in ("VERB", "AUX"):
            _verb(tree, word)
    for word in range(tree.size):
        for mend in REPAIRS.get(tree.relations[word], ()):
            if mend(tree, word):
                break


def _verb(tree: Tree, verb: int) -> None:
    """A known verb's spelling overrules its lemma and its tag."""
    lexicon, word = tree.lexicon, tree.words[verb]
    tree.lemmas[verb] = lexicon.irregular.get(word, tree.lemmas[verb])
    for particle in (
        tree.labelled(verb, "compound:prt") if "joined particles" in lexicon.traits else ()
    ):
        tree.lemmas[verb] = tree.words[particle] + tree.lemmas[verb].removeprefix(
            tree.words[particle]
        )
    for ending, kind in lexicon.after_infinitive.items() if FINITE in tree.features[verb] else ():
        stem, feature = word.removesuffix(ending), {FUTURE if kind == "future" else UNREAL}
        if stem != word and stem.endswith("r"):
            # "Compraré" is of "comprar", but "compré" has the "r" in its root.
            is_infinitive = bool(sense_counts(stem))
            if is_infinitive != any(sense_counts(stem + one) for one in lexicon.infinitive_endings):
                own = tree.features[verb]
                tree.features[verb] = own | feature if is_infinitive else own - feature


def _is_finite(tree: Tree, head: int) -> bool:
    return FINITE in tree.features[(tree.dependents(head, "aux", "cop") or [head])[0]]


def _relative_clause(tree: Tree, word: int) -> bool:
    """Not every treebank tells one from a noun's content."""
    opening = range(tree.first[word], min(tree.first[word] + 3, word))
    pronouns = (one for one in opening if tree.words[one] in tree.lexicon.relative_pronouns)
    if tree.labels[word] == "acl" and any(tree.upos[one] == "PRON" for one in pronouns):
        tree.labels[word] = "acl:relcl"
    return False


def _stray_condition(tree: Tree, word: int) -> bool:
    """One that was parsed as a relative clause, or without the "if and" of "if and when"."""
    lexicon, words = tree.lexicon, tree.words
    if tree.labels[word] == "acl:relcl" and lexicon.contexts.any_of(tree.words_under(word, "mark")):
        tree.move(word, tree.heads[word], "advcl")
        return True
    for opener in tree.dependents(word, "mark", "advmod"):
        is_joined = 1 < opener < word and tree.relations[opener - 1] == "cc"
        if is_joined and words[opener - 2] in lexicon.contexts and opener - 2 != tree.heads[word]:
            tree.move(opener - 2, word, "mark")
            tree.move(word, tree.heads[word], "advcl")
            return True
    return False


def _unmarked_report(tree: Tree, word: int) -> bool:
    """A clause that, for want of a "that", was parsed as beside the word that reports it.

    That is right before the clause, as in "amid claims it leaked", or is a tag such as "says Kim".
    """
    parent, start, finite = tree.heads[word], tree.first[word], tree.lexicon.finite
    is_tag = (
        word < parent
        and tree.relations[word] == "advcl"
        and signature_in(finite, tree.lemmas[parent]) == SPEECH
    )
    is_after = start > 0 and tree.lemmas[start - 1] in finite
    if (
        not (is_tag or is_after)
        or tree.dependents(word, "mark", "case")
        or ASKING in tree.features[start]
    ):
        return False
    if is_tag and all(one > parent for one in tree.dependents(parent, "nsubj") or [ROOT]):
        is_one = not any(_is_finite(tree, one) for one in tree.dependents(parent, "ccomp"))
    else:
        parent = start - 1
        is_whole = tree.dependents(word, "nsubj", "csubj", "expl") and _is_finite(tree, word)
        is_joined = is_after and tree.relations[start] not in ("punct", "cc")
        is_one = (
            bool(is_whole)
            and is_joined
            and signature_in(finite, tree.lemmas[parent]).affirmed != FACT
        )
    if is_one:
        tree.move(word, parent, "acl" if tree.upos[parent] == "NOUN" else "ccomp")
    return is_one


def _closing_attribution(tree: Tree, word: int) -> bool:
    """A last ", according to Kim" bears on the main clause, from whichever word it hangs."""
    start = tree.first[word] + (tree.words[tree.first[word]] == ",")
    if tree.last[word] < tree.size - 2 or tree.words[start - 1] != ",":
        return False
    root = word
    while tree.heads[root] != ROOT:
        root = tree.heads[root]
    is_one = any(
        " ".join(tree.words[start : start + size]) in tree.lexicon.attributions for size in (1, 2)
    )
    if is_one:
        tree.move(word, root, "obl")
    return is_one


# By the relation of the word that they look at. Each says whether it has moved that word.
REPAIRS: dict[str, tuple[Callable[[Tree, int], bool], ...]] = {
    "acl": (_relative_clause, _stray_condition),
    **dict.fromkeys(("advcl", "conj", "parataxis"), (_stray_condition, _unmarked_report)),
    **dict.fromkeys(("obl", "nmod"), (_closing_attribution,)),
}
