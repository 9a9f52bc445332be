"""Mends known misparses once, so that no later rule has to. Each looks at one word."""

from ips_allennlp.core.graph import ROLES
from ips_allennlp.facts._mending import Repair, mend_by_relation
from ips_allennlp.facts._name_repairs import repair_names
from ips_allennlp.facts._verb_forms import FORM_REPAIRS
from ips_allennlp.facts.phrases import outside_asides
from ips_allennlp.facts.signatures import SPEECH, signature_in
from ips_allennlp.propositions.features import (
    ASKING,
    BARE,
    FINITE,
    MODAL,
)
from ips_allennlp.propositions.statuses import FACT
from ips_allennlp.propositions.tree import ROOT, Tree


def repair(tree: Tree) -> None:
    repair_names(tree)
    for word, upos in enumerate(tree.upos):
        if upos in ("VERB", "AUX"):
            for mend in VERB_REPAIRS:
                mend(tree, word)
    mend_by_relation(tree, REPAIRS)


def _stranded_auxiliary(tree: Tree, auxiliary: int) -> None:
    """In "shall not (...): (a) copy" and "did not, despite ..., sign", it is the later verbs'."""
    is_dummy = tree.lemmas[auxiliary] in tree.lexicon.dummy_auxiliaries
    if not (is_dummy or MODAL in tree.features[auxiliary]):
        return
    end = auxiliary + 1 + tree.lexicon.negations.any_of(tree.words[auxiliary + 1 : auxiliary + 2])
    subjects = [one for one in range(auxiliary) if tree.relations[one] == "nsubj"]
    if not (
        subjects
        and end < tree.size
        and tree.words[end] in ",(:"
        and (verbs := _verbs_after(tree, end))
    ):
        return
    verb, first = verbs[0], tree.clause_head(auxiliary)
    if first != verb:
        tree.move(first, verb, "parataxis")
        for one in [one for one in tree.children[first] if one < auxiliary or first == auxiliary]:
            tree.move(one, verb, tree.labels[one])
    while auxiliary < tree.heads[verb] < verb:
        tree.move(tree.heads[verb], verb, "parataxis")
    moved = dict.fromkeys(verbs[1:], "conj") | dict.fromkeys(range(auxiliary + 1, end), "advmod")
    moved |= {one: "dep" for one in tree.dependents(verb, "mark") if one > auxiliary}
    for one, label in (
        *moved.items(),
        (auxiliary, "aux"),
        (subjects[-1], tree.labels[subjects[-1]]),
    ):
        tree.move(one, verb, label)


def _verbs_after(tree: Tree, start: int) -> list[int]:
    """The bare verb that follows some asides, or those of all the items of a list there."""
    words = (
        one
        for one in outside_asides(tree, start, tree.size)
        if tree.upos[one] not in ("PUNCT", "ADV")
    )
    first = next(words, start)
    if first - 2 not in tree.item_marks and first - 3 not in tree.item_marks:
        has_subject = any(one >= start for one in tree.dependents(first, "nsubj"))
        return [first] if BARE in tree.features[first] and not has_subject else []
    verbs = []
    for word in range(first, tree.size):
        item = max(one for one in (start, *tree.item_marks) if one < word)
        has_own = any(one > item for one in tree.dependents(word, "nsubj", "aux", "mark"))
        # A later verb of an item hangs from that item's first, or from a misread word there.
        above = tree.heads[word]
        is_joined = tree.relations[word] == "conj" and (
            above in verbs or tree.upos[above] != "VERB"
        )
        opens = not tree.item_marks.isdisjoint((word - 2, word - 3))
        if BARE in tree.features[word] and not has_own and (opens or is_joined):
            verbs.append(word)
    return verbs


def _doubled_modal(tree: Tree, auxiliary: int) -> None:
    """A verb has one modal, the nearest. An earlier one, with its "not", is another verb's."""
    if MODAL in tree.features[auxiliary] and tree.relations[auxiliary] == "aux":
        own = tree.dependents(tree.heads[auxiliary], "aux")
        for word in [one for one in own if one < auxiliary and MODAL in tree.features[one]]:
            for one in range(word, word + 1 + (tree.words[word + 1] in tree.lexicon.negations)):
                tree.labels[one] = tree.relations[one] = "dep"


def _later_item(tree: Tree, verb: int) -> None:
    """The bare verbs of "(a) copy it; (b) sell it" are conjuncts."""
    if (
        verb - 2 in tree.item_marks
        and BARE in tree.features[verb]
        and not tree.dependents(verb, "nsubj", "aux")
    ):
        firsts = [
            one + 2
            for one in sorted(tree.item_marks)
            if one + 2 < verb and BARE in tree.features[one + 2]
        ]
        # Another "(a)" begins another list.
        starts = [one for one in firsts if tree.words[one - 2] in ("a", "i", "1")] or firsts[:1]
        if (
            starts
            and tree.words[verb - 2] not in ("a", "i", "1")
            and tree.branch_to(starts[-1], verb) is None
        ):
            tree.move(verb, starts[-1], "conj")


def _is_finite(tree: Tree, head: int) -> bool:
    return FINITE in tree.features[(tree.dependents(head, "aux", "cop") or [head])[0]]


def _relative_clause(tree: Tree, word: int) -> None:
    """One has a relative pronoun, and what follows "rumours that" without one is their content."""
    noun, lexicon = tree.heads[word], tree.lexicon
    opening = range(tree.first[word], min(tree.first[word] + 3, word))
    if any(
        tree.words[one] in lexicon.relative_pronouns and tree.upos[one] == "PRON" for one in opening
    ):
        tree.labels[word] = "acl:relcl"
    elif (
        noun < word
        and tree.lemmas[noun] in lexicon.finite
        and tree.words[noun + 1] in lexicon.complementizers
    ):
        tree.labels[word] = "acl" if tree.relations[noun + 1] == "mark" else tree.labels[word]
    elif (
        tree.labels[word] == "acl"
        and tree.lemmas[noun] not in lexicon.finite
        and _is_finite(tree, word)
    ):
        # The roles tell, if they give the noun a part in the clause.
        roles = (one.label for one in tree.sentence.graphs[ROLES].edges if one[:2] == (word, noun))
        tree.labels[word] = "acl:relcl" if any(one[3:].isdigit() for one in roles) else "acl"


def _stray_condition(tree: Tree, word: int) -> None:
    """One that was parsed as a relative clause, or without the "if and" of "if and when"."""
    for opener in tree.dependents(word, "mark", "advmod"):
        is_joined = 1 < opener < word and tree.relations[opener - 1] == "cc"
        if is_joined and tree.words[opener - 2] in tree.lexicon.contexts:
            tree.move(opener := opener - 2, word, "mark")
        if tree.words[opener] in tree.lexicon.contexts and (
            is_joined or tree.labels[word] == "acl:relcl"
        ):
            tree.move(word, tree.heads[word], "advcl" if tree.heads[word] != ROOT else "root")


def _stray_marker(tree: Tree, word: int) -> None:
    """The "of" of "accused of hiding assets" may hang from the object, across its verb."""
    if word and tree.relations[word - 1] == "case" and tree.heads[tree.heads[word - 1]] == word:
        tree.move(word - 1, word, "mark")


def _unmarked_report(tree: Tree, word: int) -> None:
    """For want of a "that", it was parsed as beside its governor: "amid claims it leaked"."""
    start, finite = tree.first[word], tree.lexicon.finite
    if (
        not start
        or tree.lemmas[start - 1] not in finite
        or tree.relations[start] in ("punct", "cc")
    ):
        return
    is_marked = tree.dependents(word, "mark", "case") or ASKING in tree.features[start]
    is_whole = tree.dependents(word, "nsubj", "csubj", "expl") and _is_finite(tree, word)
    if is_whole and not is_marked and signature_in(finite, tree.lemmas[start - 1]).affirmed != FACT:
        tree.move(word, start - 1, "acl" if tree.upos[start - 1] == "NOUN" else "ccomp")


def _reported_conjunct(tree: Tree, word: int) -> None:
    """In "she said that it was old and leaked", only a verb with a clause may be hers too."""
    verb = tree.heads[word]
    reports = [one for one in tree.dependents(verb, "ccomp") if verb < one < word]
    is_plain = tree.upos[word] == "VERB" and not tree.dependents(word, "nsubj", "ccomp", "xcomp")
    is_free = tree.lemmas[word] not in tree.lexicon.finite or tree.dependents(word, "obj")
    if reports and is_plain and is_free and tree.lemmas[verb] in tree.lexicon.finite:
        tree.move(word, reports[-1], "conj")


def _alternative(tree: Tree, word: int) -> None:
    """What follows "rather than" is no conjunct, since it did not happen too."""
    for link in tree.dependents(word, "cc") if tree.upos[word] == "VERB" else ():
        pairs = (" ".join(tree.words[start : start + 2]) for start in (link - 1, link))
        if tree.lexicon.in_place_of.any_of(pairs):
            tree.move(word, tree.heads[word], "advcl")
            tree.move(link, word, "mark")


def _report_before_its_tag(tree: Tree, word: int) -> None:
    """ "Pipes leak, say staff", or a whole quotation before its verb."""
    verb = tree.heads[word]
    if word < verb and signature_in(tree.lexicon.finite, tree.lemmas[verb]) == SPEECH:
        is_inverted = min(tree.dependents(verb, "nsubj"), default=ROOT) > verb
        is_whole = any(_is_finite(tree, one) for one in tree.dependents(verb, "ccomp"))
        is_quoted = tree.lexicon.quotes.any_of(tree.words[max(tree.first[word] - 1, 0) :][:2])
        if (
            (is_inverted or is_quoted)
            and not is_whole
            and not tree.dependents(word, "mark", "case")
        ):
            tree.move(word, verb, "ccomp")


def _subject_as_an_object(tree: Tree, word: int) -> None:
    """In "they say the pump is old", the pump is not what they say."""
    start = tree.first[word]
    if not (start and tree.upos[start] in ("VERB", "AUX") and _is_finite(tree, word)):
        return
    noun = start - 1
    while tree.heads[noun] != ROOT and tree.relations[noun] != "obj" and tree.last[noun] < start:
        noun = tree.heads[noun]
    verb = tree.heads[noun]
    is_free = tree.relations[noun] == "obj" and tree.last[noun] == start - 1 and verb < noun
    is_bare = not tree.dependents(word, "nsubj", "csubj", "expl")
    if is_free and is_bare and tree.lemmas[verb] in tree.lexicon.finite:
        tree.move(word, verb, "ccomp")
        tree.move(noun, word, "nsubj")


def _day_of_a_report(tree: Tree, word: int) -> None:
    """In "she said on Monday it had failed", with no "that" or comma, it is then that she spoke."""
    clause = tree.heads[word]
    if tree.words[word] in tree.lexicon.days and tree.relations[clause] == "ccomp":
        is_first = tree.first[word] == tree.heads[clause] + 1 and tree.last[word] < clause
        if is_first and tree.upos[tree.last[word] + 1] != "PUNCT":
            tree.move(word, tree.heads[clause], tree.labels[word])


def _tag_after_a_subject(tree: Tree, word: int) -> None:
    """The ", she said," of "the pump, she said, is old" bears on the clause."""
    noun = tree.heads[word]
    if tree.relations[noun] == "nsubj" and tree.lemmas[word] in tree.lexicon.finite:
        tree.move(word, tree.heads[noun], "parataxis")


def _closing_attribution(tree: Tree, word: int) -> None:
    """A last ", according to Kim" bears on the main clause, from whichever word it hangs."""
    start = tree.first[word] + (tree.words[tree.first[word]] == ",")
    if tree.last[word] >= tree.size - 2 and tree.words[start - 1] == ",":
        openings = (" ".join(tree.words[start : start + size]) for size in (1, 2))
        if tree.lexicon.attributions.any_of(openings):
            tree.move(word, tree.heads.index(ROOT), "obl")


def _schedule(tree: Tree, word: int) -> None:
    """In "Orion is to buy" the subject buys, and in "the plan is to buy" it does not."""
    verb, lexicon = tree.heads[word], tree.lexicon
    if tree.lemmas[verb] in lexicon.copulas and lexicon.infinitive_markers.any_of(
        tree.words_under(word, "mark")
    ):
        subjects = [(one, tree.mention(one)) for one in tree.dependents(verb, "nsubj")]
        nouns = ["" if own and own.is_named else tree.lemmas[one] for one, own in subjects]
        if nouns and not any(
            own.any_of(nouns) for own in (lexicon.contents, lexicon.finite, lexicon.infinite)
        ):
            tree.move(word, verb, "xcomp")


def _copula_before_to(tree: Tree, copula: int) -> None:
    """The "are" of "they are to ask" governs the infinitive, and is not its tense."""
    verb = tree.heads[copula]
    if tree.lemmas[copula] not in tree.lexicon.copulas:
        return
    is_marked = copula + 1 < verb and tree.words[copula + 1] in tree.lexicon.infinitive_markers
    if (
        is_marked
        and tree.heads[copula + 1] == verb
        and tree.upos[verb] == "VERB"
        and tree.dependents(verb, "nsubj")
    ):
        tree.move(verb, copula, "ccomp")
        for one in [one for one in tree.children[verb] if one < copula]:
            tree.move(one, copula, tree.labels[one].removesuffix(":outer"))
        _schedule(tree, verb)


def _addressee(tree: Tree, noun: int) -> None:
    """In "they called on Kim to go" it is Kim who would, as it is in "they asked Kim to go"."""
    verb, links = tree.heads[noun], tree.dependents(noun, "case")
    if tree.relations[noun] == "nsubj" and tree.heads[verb] != ROOT:
        # "For Kim to go" may be parsed as one clause.
        verb, links = tree.heads[verb], tree.dependents(verb, "mark")[:1]
    if not (links and f"{tree.lemmas[verb]} {tree.words[links[0]]}" in tree.lexicon.with_addressee):
        return
    clauses = [*tree.dependents(noun, "acl"), *tree.dependents(verb, "xcomp", "advcl", "ccomp")]
    later = [one for one in clauses if one > noun and "to" in tree.words_under(one, "mark")]
    if later and verb < noun and tree.words[noun] not in tree.lexicon.periods:
        tree.move(later[0], verb, "xcomp")
        tree.move(noun, verb, "iobj")
        tree.move(links[0], noun, "case")


VERB_REPAIRS: tuple[Repair, ...] = (
    *FORM_REPAIRS,
    _stranded_auxiliary,
    _doubled_modal,
    _later_item,
)
# By the relation of the word that they look at.
REPAIRS: dict[str, tuple[Repair, ...]] = {
    "acl": (_stray_condition, _relative_clause),
    "advcl": (_stray_marker, _stray_condition, _report_before_its_tag, _unmarked_report),
    "conj": (_stray_condition, _unmarked_report, _alternative, _reported_conjunct),
    "parataxis": (_tag_after_a_subject, _subject_as_an_object, _unmarked_report),
    "ccomp": (_schedule, _subject_as_an_object),
    **dict.fromkeys(("cop", "aux"), (_copula_before_to,)),
    "obl": (_day_of_a_report, _closing_attribution, _addressee),
    "nsubj": (_addressee,),
    "nmod": (_closing_attribution,),
}
