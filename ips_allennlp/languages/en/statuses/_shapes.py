"""Questions about the shape of a clause or a phrase, which the rules of links ask."""

from ips_allennlp.languages.en._clauses import determiner
from ips_allennlp.languages.en.statuses._signatures import OPEN
from ips_allennlp.propositions.clauses import is_clause
from ips_allennlp.propositions.tree import ROOT, Tree

_TENSED = ("VBD", "VBZ", "VBP", "MD")
_IF = {"if", "unless", "provided", "providing", "assuming", "supposing", "whether", "whenever"}
_IF_AND = (("if", "and"), ("if", "or"), ("unless", "and"), ("unless", "or"))
_IF_PHRASES = (
    *("in case", "in the event", "on condition", "subject to"),
    *("as long as", "so long as", "to the extent", "insofar as"),
)
_WHEN = {"when", "once", "where", "as soon as"}
_ANY = {"any", "no", "every", "each", "whatever", "whichever", "either"}
_ANYONE = {"anyone", "anybody", "anything", "whoever", "whatever", "nobody", "nothing"}
# Left without its noun, one of these is still a preposition, whatever its tag.
_ALWAYS_GOVERNING = {"of", "to", "with", "for", "from", "about", "against", "at", "into"}
_DEFINITE = {"the", "this", "that", "these", "those"}


def subjects(tree: Tree, head: int) -> list[int]:
    return tree.dependents(head, "nsubj", "csubj", "expl")


def marker(tree: Tree, head: int) -> str:
    """The words that open a clause or a phrase, such as "if" or "instead of"; not "that"."""
    found = tree.dependents(head, "mark", "case")
    found += (
        word
        for word in tree.dependents(head, "advmod")
        if word < head and tree.words[word] in ("when", "whenever", "where", "once", "instead")
    )
    found += [part for word in found for part in tree.dependents(word, "fixed")]
    words = [tree.words[word] for word in sorted(found) if word < head]
    return " ".join(word for word in words if word != "that" or words[0] == "so")


def is_finite(tree: Tree, head: int) -> bool:
    first = tree.first_verb(head)
    if tree.tag(first) in _TENSED:
        return True
    # A verb after "that" and a subject has a tense, whatever its tag.
    return any(tree.words[word] == "that" for word in tree.dependents(head, "mark"))


def is_past(tree: Tree, head: int) -> bool:
    first = tree.first_verb(head)
    return tree.tag(first) == "VBD" or (
        first != head and tree.lemma(first) == "have" and tree.tag(first) in _TENSED
    )


def has_acted(tree: Tree, head: int) -> bool:
    """Whether the clause is one in which its subject had some effect."""
    return tree.upos[head] == "VERB" and is_past(tree, head) and not tree.dependents(head, "aux")


def is_order(tree: Tree, head: int) -> bool:
    if subjects(tree, head) or marker(tree, head):
        return False
    first = tree.first_verb(head)
    return tree.tag(first) == "VB" or (first != head and tree.words[first] == "do")


def is_item(tree: Tree, head: int) -> bool:
    """Whether it is a verb that a list's lead-in could come before."""
    is_bare = tree.tag(tree.first_verb(head)) in ("VB", "VBG", "VBP")
    return is_bare and not subjects(tree, head) and tree.words[tree.first_verb(head)] != "do"


def is_heading(tree: Tree, head: int) -> bool:
    """Whether it is a gerund alone, which only names a topic: "Changing the filter"."""
    is_bare = not tree.dependents(head, "nsubj", "csubj", "expl", "aux", "cop")
    return is_bare and tree.tag(head) == "VBG" and tree.heads[head] == ROOT


def is_headline(tree: Tree, noun: int) -> bool:
    return not is_clause(tree, noun) and tree.lemma(noun) not in OPEN and not determiner(tree, noun)


def is_question(tree: Tree, head: int) -> bool:
    """Of a main clause. A final question mark belongs to the last one that has a subject."""
    if _is_inverted(tree, head):
        return tree.words[-1] != "!" and not tree.dependents(head, "cc")
    first = head if tree.heads[head] == ROOT else tree.heads[head]
    later = (word for word in tree.dependents(first, "conj", "parataxis") if word > head)
    is_last = not any(subjects(tree, word) for word in later)
    return is_last and any("?" in word for word in tree.words[-3:])


def is_asking(tree: Tree, head: int) -> bool:
    """Whether an embedded clause opens with a question word, as "how she left" does."""
    first = tree.first[head]
    first += first < head and tree.upos[first] in ("ADP", "SCONJ") and tree.tag(first) != "WRB"
    return tree.tag(first) in ("WRB", "WP") or tree.words[first] == "which"


def is_quoted_question(tree: Tree, head: int) -> bool:
    return "?" in tree.words[tree.last[head] : tree.last[head] + 2] and _is_inverted(tree, head)


def _is_inverted(tree: Tree, head: int) -> bool:
    """Whether the clause opens with an auxiliary or a question word and an auxiliary."""
    first, own = tree.first_verb(head), subjects(tree, head)
    if first == head or not own or own[0] < first:
        return False
    before = range(tree.first[head], first)
    return all(
        tree.tag(word)[:1] == "W" or tree.upos[word] in ("PUNCT", "CCONJ") for word in before
    )


def is_condition(tree: Tree, head: int) -> bool:
    """Whether the clause or phrase is the "if" half."""
    opening = " ".join(tree.words[tree.first[head] : min(head + 1, tree.first[head] + 5)]).lstrip(
        ", ("
    )
    own = marker(tree, head)
    if own.startswith(("as if", "as though")):
        return False
    if not _IF.isdisjoint(own.split()) or opening.startswith(_IF_PHRASES):
        return True
    if tree.relations[head] != "advcl":
        return False
    if tree.words[head] in _IF and not (own or tree.dependents(head, "nsubj", "obj")):
        return True
    return _is_inverted(tree, head) and tree.words[tree.first_verb(head)] in (
        "should",
        "had",
        "were",
    )


def is_a_stray_condition(tree: Tree, head: int) -> bool:
    """One that was parsed as a relative clause, or without the "if and" of "if and when"."""
    if tree.labels[head] == "acl:relcl" and marker(tree, head) in ("if", "unless"):
        return True
    openers = (word for word in tree.dependents(head, "mark", "advmod") if 1 < word < head)
    return any(tuple(tree.words[word - 2 : word]) in _IF_AND for word in openers)


def sets_a_condition(tree: Tree, child: int) -> bool:
    """Whether the clause that it hangs from holds only if it does."""
    if tree.relations[child] not in ("advcl", "obl"):
        return False
    if is_condition(tree, child):
        is_conceded = "even" in tree.words[tree.first[child] : child] or "whether" in marker(
            tree, child
        )
        return not is_conceded
    is_general = is_finite(tree, child) and not is_past(tree, child)
    return is_general and marker(tree, child) in _WHEN and not is_past(tree, tree.heads[child])


def is_in_theory(tree: Tree, child: int) -> bool:
    is_unreal = tree.words[child] in ("theory", "principle", "dream", "dreams", "fantasy")
    return is_unreal and tree.relations[child] == "obl" and marker(tree, child) == "in"


def is_extraposed(tree: Tree, head: int) -> bool:
    """Whether an adverbial has only "that", and is no result as in "so tired that"."""
    if [tree.words[word] for word in tree.dependents(head, "mark")] != ["that"]:
        return False
    return {"so", "such", "now"}.isdisjoint(tree.words[tree.first[tree.heads[head]] : head])


def is_outcome(tree: Tree, head: int) -> bool:
    """Whether an infinitive says what came next, as in "she ran, only to miss it"."""
    start = tree.first[head]
    start += tree.words[start] == ","
    return tree.words[start - 1 : start + 2] == [",", "only", "to"]


def is_a_law(tree: Tree, head: int) -> bool:
    """Whether it says what comes of doing something, as "heating it makes it melt" does."""
    has_gerund = any(tree.tag(word) == "VBG" for word in tree.dependents(head, "csubj"))
    return has_gerund and not is_past(tree, head)


def is_overdue(tree: Tree, noun: int) -> bool:
    """Whether it is the "time" of "it is time we left", after which the past tense is a wish."""
    is_bare = tree.words[noun] == "time" and not determiner(tree, noun)
    return is_bare and bool(tree.dependents(noun, "cop"))


def is_choice(tree: Tree, head: int) -> bool:
    """Whether it is one of several clauses that "or" joins."""
    first = tree.heads[head] if tree.relations[head] == "conj" else head
    others = [
        word for word in tree.dependents(first, "conj") if word >= head and is_clause(tree, word)
    ]
    return any(
        tree.words[join] == "or"
        for word in others[:1] + others[-1:]
        for join in tree.dependents(word, "cc")
    )


def is_any(tree: Tree, noun: int, is_past: bool) -> bool:
    """Whether a noun means whichever there may be. `is_past` is of the clause that describes it."""
    words = _ANY if is_past else {*_ANY, "those", "such"}
    own = {determiner(tree, noun), *(tree.words[word] for word in tree.dependents(noun, "amod"))}
    if tree.relations[noun] in ("nmod", "conj") and not determiner(tree, noun):
        own.add(determiner(tree, tree.heads[noun]))
    return not words.isdisjoint(own) or tree.words[noun] in _ANYONE


def is_definite(tree: Tree, noun: int) -> bool:
    has_owner = any(tree.labels[word] == "nmod:poss" for word in tree.children[noun])
    return determiner(tree, noun) in _DEFINITE or has_owner or tree.upos[noun] in ("PROPN", "PRON")


def is_aside(tree: Tree, clause: int, noun: int) -> bool:
    """Whether a comma or a bracket parts a relative clause from its noun."""
    return clause > noun and is_finite(tree, clause) and tree.is_set_off(clause)


def is_rank(tree: Tree, noun: int) -> bool:
    """Whoever is "the first" or "the oldest to win" has won."""
    words = (noun, *tree.dependents(noun, "amod"))
    return any(
        tree.words[word] in ("first", "last", "only") or tree.tag(word) == "JJS" for word in words
    )


def _is_shared(tree: Tree, gerund: int) -> bool:
    """Whether it completes an earlier preposition, as in "charged with, but denies, forging"."""
    first = tree.heads[gerund]
    first = tree.heads[first] if tree.relations[first] == "conj" else first
    for second in tree.dependents(first, "conj") if tree.tag(gerund) == "VBG" else ():
        joins = tree.dependents(second, "cc")
        if joins and second < gerund and not tree.dependents(second, "obj", "xcomp", "ccomp"):
            last = joins[0] - 1 - (tree.words[joins[0] - 1] == ",")
            if last > first and (tree.tag(last) == "IN" or tree.words[last] in _ALWAYS_GOVERNING):
                return True
    return False


def may_be_an_aim(tree: Tree, gerund: int) -> bool:
    """Whether it may be what its governor is about, as in "bent on winning"."""
    governor = tree.heads[gerund]
    if not ROOT < governor < gerund or subjects(tree, gerund):
        return False
    if _is_shared(tree, gerund):
        return True
    own = "" if tree.is_set_off(gerund) else marker(tree, gerund)
    return own in ("on", "upon", "with") or (own == "in" and not tree.dependents(governor, "obj"))
