"""Questions about a phrase, which both the rules of statuses and those of triples ask."""

from collections.abc import Iterable, Iterator, Sequence

from ips_allennlp.core.graph import ROLES
from ips_allennlp.propositions import Argument
from ips_allennlp.propositions.features import ASKING, BARE, REFLEXIVE
from ips_allennlp.propositions.spans import trimmed
from ips_allennlp.propositions.tree import Tree

NOUNS = ("NOUN", "PROPN")
_OPENING = ("mark", "case", "advmod", "fixed", "cc")
_LONGEST_MARKER = 4


def marker_of(tree: Tree, head: int) -> str:
    """The words that open a clause or a phrase, such as "if" or "instead of"; not "that"."""
    words, lexicon, start = tree.words, tree.lexicon, tree.first[head]
    while start < head and tree.upos[start] in ("PUNCT", "CCONJ"):
        start += 1
    if words[start] in lexicon.phrase_starts:
        for end in range(start + _LONGEST_MARKER, start + 1, -1):
            if (phrase := " ".join(words[start:end])) in lexicon.phrases:
                branch = tree.branch_to(start, head)
                if branch is None or tree.relations[branch] in _OPENING:
                    return phrase
    found: list[str] = []
    for word in tree.children[head]:
        if word > head:
            break
        if (relation := tree.relations[word]) not in _OPENING:
            continue
        is_linking = words[word] in lexicon.linking_adverbs or words[word] in lexicon.privatives
        if is_linking or relation in ("mark", "case"):
            for one in (word, *tree.dependents(word, "fixed")):
                is_a_tail = found and words[one] in lexicon.tails
                if not (is_a_tail or words[one] in lexicon.complementizers):
                    found.append(words[one])
    return " ".join(found)


def is_negative(tree: Tree, word: int) -> bool:
    """A compound such as "no-fault" or "not-for-profit" names a kind of thing, and denies none."""
    if tree.words[word] not in tree.lexicon.negative_words:
        return False
    whole = "".join(tree.words[word : word + 3])
    return not tree.is_hyphenated(word) or whole in tree.lexicon.negative_pronouns


def determiner(tree: Tree, noun: int) -> str:
    for word in tree.dependents(noun, "det"):
        if not tree.is_hyphenated(word) or is_negative(tree, word):
            return tree.words[word]
    return ""


def is_definite(tree: Tree, noun: int) -> bool:
    is_one = determiner(tree, noun) in tree.lexicon.definite or tree.upos[noun] in ("PROPN", "PRON")
    return is_one or bool(tree.labelled(noun, "nmod:poss"))


def is_amount(tree: Tree, head: int) -> bool:
    return tree.upos[head] in ("SYM", "NUM") or bool(tree.dependents(head, "nummod"))


def has_past_time(tree: Tree, head: int) -> bool:
    """Whether it has such a time as "last June" or "a year ago"."""
    times = tree.dependents(head, "obl", "nmod", "advmod")
    words = (own for one in times for own in (tree.words[one], *tree.words_under(one, "amod")))
    return tree.lexicon.past_times.any_of(words)


def is_apart(arguments: Iterable[Argument], start: int, end: int) -> bool:
    """Whether none of them has a word of this span."""
    return all(one.end <= start or one.start >= end for one in arguments)


def time_of(tree: Tree, arguments: Sequence[Argument]) -> str | None:
    times = [
        one for one in arguments if one.role == "ARGM-TMP" and ASKING not in tree.features[one.head]
    ]
    return (
        "; ".join([one.text for one in sorted(times, key=lambda one: one.start)]) if times else None
    )


def outside_asides(tree: Tree, start: int, end: int) -> Iterator[int]:
    """The words that are neither in brackets nor between a comma and the last before a verb."""
    depth, is_aside = 0, False
    for word in range(start, end):
        own = tree.words[word]
        depth = max(0, depth + (own == "(") - (own == ")"))
        if own in ",:" and not depth:
            is_before_a_verb = word + 1 < end and BARE in tree.features[word + 1]
            is_aside = own == "," and not (
                is_aside and (is_before_a_verb or "," not in tree.words[word + 1 : end])
            )
        elif not (depth or is_aside or own == ")" or word in tree.item_marks):
            yield word


def particles_of(tree: Tree, verb: int, marked: Sequence[int] = ()) -> list[int]:
    """The "up" of "picked it up", by the tree, the sense `pick_up.04` or the `marked` role C-V.

    A reflexive pronoun that is a part of the verb counts too.
    """
    found = []
    for word in tree.children[verb]:
        label = tree.labels[word]
        if label in ("compound:prt", "expl:pv") or (label == "expl" and _is_reflexive(tree, word)):
            found.append(word)
    sense = tree.sentence.graphs[ROLES].frames.get(verb, "")
    if found or not tree.grammar.rewords or not (marked or "_" in sense):
        return found
    for particle in sense.partition(".")[0].split("_")[1:]:
        word = (found or [verb])[-1] + 1
        if tree.words[word : word + 1] == [particle] and tree.relations[word] != "case":
            found.append(word)
    return found or [word for word in marked if word > verb]


def _is_reflexive(tree: Tree, word: int) -> bool:
    return REFLEXIVE in tree.features[word] or tree.words[word] in tree.lexicon.reflexives


def noun_span(tree: Tree, noun: int, avoiding: int) -> tuple[int, int]:
    """A noun's phrase without its preposition, and without the part that holds `avoiding`."""
    start, end = tree.first[noun], tree.last[noun] + 1
    if (branch := tree.branch_to(avoiding, noun)) is not None:
        start, end = (start, tree.first[branch]) if branch > noun else (tree.last[branch] + 1, end)
    for word in tree.dependents(noun, "nsubj", "cop", "aux", "mark", "case", "cc"):
        start, end = (
            (max(start, tree.last[word] + 1), end) if word < noun else (start, min(end, word))
        )
    # The "and" before a title may hang from the name after it.
    return tidied(tree, start + (start < noun and tree.relations[start] == "cc"), end, noun)


def tidied(tree: Tree, start: int, end: int, head: int) -> tuple[int, int]:
    start, end = min(start, head), max(end, head + 1)
    return trimmed(tree, start, end, start, end, head, head)


def is_cleft(tree: Tree, focus: int) -> bool:
    """Whether it is the "Kim" of "it was Kim who left"."""
    if not (empty := tree.words_under(focus, "expl")) or tree.lexicon.existential.any_of(empty):
        return False
    return bool(tree.dependents(focus, "cop") and tree.labelled(focus, "acl:relcl", "advcl:relcl"))
