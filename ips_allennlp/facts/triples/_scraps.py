"""Which verbs get no triple, since another triple or a `source` says all that they do."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import determiner, is_cleft
from ips_allennlp.facts.triples._relations import Ends, Statement
from ips_allennlp.propositions import Argument
from ips_allennlp.propositions.features import ASKING, GERUND, PARTICIPLE
from ips_allennlp.propositions.tree import Tree


def states(tree: Tree, verb: int) -> bool:
    """A participle before its noun, as in "the broken valve", describes and does not state."""
    relation, form, tokens = tree.relations[verb], tree.features[verb], tree.sentence.tokens
    first = tree.heads[verb] if relation == "conj" else verb
    # An auxiliary that the roles take for a copula says nothing beside its verb.
    is_a_helper = relation == "aux" and tree.upos[tree.heads[verb]] == "VERB"
    if relation in ("amod", "compound") or tree.relations[first] == "case" or is_a_helper:
        return False
    if _is_said_by_another(tree, verb) or _sets_a_scope(tree, tree.clause_head(verb)):
        return False
    if GERUND not in form and PARTICIPLE not in form:
        return True
    wordings = tree.words[first], tree.words[verb], " ".join(tree.words[verb : verb + 2])
    is_a_preposition = tree.lexicon.as_prepositions.any_of(wordings)
    if is_a_preposition and not tree.dependents(first, "aux", "nsubj", "mark"):
        return False
    is_half_a_word = tree.is_hyphenated(verb - 2) and not tree.dependents(verb, "aux", "mark")
    if GERUND in form and (is_half_a_word or verb - 1 in tree.dependents(verb, "compound")):
        return False
    # It may be the last word of "Quillo Holding", in a sentence that is no headline.
    ends_a_name = verb and tokens[verb].istitle() and tree.upos[verb - 1] == "PROPN"
    others = (tokens[word] for word in range(tree.size) if tree.upos[word] in ("VERB", "NOUN"))
    return not (ends_a_name and any(map(str.islower, others)))


def _sets_a_scope(tree: Tree, head: int) -> bool:
    """ "As far as they are concerned" tells of no concern."""
    start = tree.first[head]
    openings = (" ".join(tree.words[at : at + 3]) for at in (start - 2, start))
    return tree.relations[head] == "advcl" and tree.lexicon.scoping.any_of(openings)


def _is_said_by_another(tree: Tree, verb: int) -> bool:
    """The "was" of "it was Kim who left" is, and the "thought" of "a ship we thought was safe"."""
    if tree.relations[verb] == "cop":
        return is_cleft(tree, tree.heads[verb])
    if tree.lemmas[verb] in tree.lexicon.copulas and tree.dependents(verb, "xcomp"):
        return any(tree.upos[one] == "VERB" for one in tree.dependents(verb, "xcomp"))
    if tree.dependents(verb, "cop"):
        # Nothing unmoves what "was unmoved by" it.
        return bool(tree.labelled(verb, "obl:agent"))
    clauses = tree.dependents(verb, "ccomp") if tree.labels[verb] == "acl:relcl" else ()
    return any(one < verb < own for own in clauses for one in tree.dependents(own, "nsubj"))


def is_a_bare_tag(clause: Clause, arguments: list[Argument]) -> bool:
    """The ", she said," within a sentence has no content of its own, and is the rest's source."""
    is_a_tag = clause.relation == "parataxis" and clause.lemma in clause.lexicon.finite
    is_within = clause.head < clause.parent.head and clause.tree.first[clause.head] > 1
    return is_a_tag and is_within and all(one.role != "ARG1" for one in arguments)


def is_a_scrap(statement: Statement, ends: Ends, arguments: list[Argument]) -> bool:
    """Whether its row would tell nothing without the phrase that it is a part of."""
    (_, clause, stance), thing = statement, ends.object
    if not (stance.holds and clause.tree.grammar.rewords):
        return False
    if ends.subject is None or (ends.is_agent and thing is None):
        return not clause.is_finite
    is_a_word = thing and thing.end - thing.start == 1
    if thing and is_a_word and ASKING in clause.tree.features[thing.head]:
        return True
    return _only_says_which(clause, arguments)


def _only_says_which(clause: Clause, arguments: list[Argument]) -> bool:
    """As in "the fuel used by airlines" or "the sum that firms pay", but not "that Orion pays"."""
    tree, noun = clause.tree, clause.parent
    if clause.relation != "acl" or noun.upos != "NOUN":
        return False
    if determiner(tree, noun.head) in clause.lexicon.indefinite:
        return False
    is_its_own = any(ASKING not in tree.features[one] for one in clause.subjects)
    is_a_gap = tree.labels[clause.head] == "acl:relcl" and is_its_own
    if tree.is_set_off(clause.head) or not (is_a_gap or not (clause.is_finite or clause.marker)):
        return False
    words = (word for one in arguments for word in range(one.start, one.end))
    is_dated = any(one.role == "ARGM-TMP" for one in arguments)
    return not (is_dated or any(_is_particular(tree, word) for word in words))


def _is_particular(tree: Tree, word: int) -> bool:
    is_a_name = word and tree.sentence.tokens[word][0].isupper()
    is_one = is_a_name or tree.upos[word] in ("PROPN", "NUM", "PRON")
    return bool(is_one) and ASKING not in tree.features[word]
