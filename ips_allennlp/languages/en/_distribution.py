"""Whether what is said of a coordinated phrase holds of each conjunct."""

from ips_allennlp.propositions import Argument, Proposition
from ips_allennlp.propositions.tree import Tree

# With no object or partner, their subjects do it to one another.
_RECIPROCAL = set(
    """meet marry merge agree disagree differ collide mix divorce separate compete fight argue
    cooperate collaborate negotiate overlap intersect match combine unite interact correlate talk
    converge clash kiss date split part quarrel coexist coincide partner team""".split()
)
# Their objects are taken together.
_JOINING = set(
    """combine mix merge compare connect link join separate distinguish unite blend swap confuse
    reconcile contrast balance exchange pair mean define""".split()
)
_TOGETHER = {"together", "jointly", "respectively", "combined", "collectively", "between", "alike"}
_NOT_A_LIST = {"between", "not", "rather", "&", "et", "/", "+", "versus", "vs", "vs."}


def holds_of_each(tree: Tree, argument: Argument, proposition: Proposition) -> bool:
    """It does not in "Kim or Lee left", "between May and June" or "Kim and Lee met"."""
    heads = [conjunct.head for conjunct in argument.conjuncts]
    # The parts of a reported clause are not each reported.
    is_reported = any(
        tree.relations[head] == "ccomp" and tree.heads[head] == proposition.predicate
        for head in heads
    )
    if not heads or is_reported:
        return False
    inside = range(argument.start, argument.end)
    links = {tree.words[word] for word in inside if tree.heads[word] in heads}
    is_choice = "or" in links and not proposition.negated and proposition.status != "forbidden"
    if is_choice or not links.isdisjoint(_NOT_A_LIST) or _is_one_thing(tree, heads, proposition):
        return False
    return "both" in links or not _is_joint(tree, argument, proposition)


def _is_one_thing(tree: Tree, heads: list[int], proposition: Proposition) -> bool:
    """A name with "and" in it, or two descriptions of one person."""
    first, last = heads[0], heads[-1]
    names = [word for word in tree.dependents(first, "appos") if tree.upos[word] == "PROPN"]
    if tree.labels[first] == "nmod:desc" or (names and names[0] > last):
        return True
    has_title = any(tree.labels[word] in ("nmod:desc", "compound") for word in tree.children[last])
    shares_article = tree.dependents(first, "det") and not tree.dependents(last, "det")
    is_name = tree.upos[last] == "PROPN"
    if shares_article and is_name and (has_title or tree.upos[first] == "PROPN"):
        return True
    clause = tree.clause_head(proposition.predicate)
    verb = (tree.dependents(clause, "aux", "cop") or [proposition.predicate])[0]
    is_singular = tree.tag(verb) == "VBZ" or tree.words[verb] == "was"
    is_sum = any(tree.words[word] == "and" for word in tree.dependents(last, "cc"))
    return is_sum and is_singular and first < verb and tree.relations[first] == "nsubj"


def _is_joint(tree: Tree, argument: Argument, proposition: Proposition) -> bool:
    verb = proposition.predicate
    clause, lemma = tree.clause_head(verb), tree.lemma(verb)
    words = [tree.words[word] for word in tree.children[clause]]
    rest = " ".join(tree.words[verb : tree.last[clause] + 1])
    if not _TOGETHER.isdisjoint(words) or "each other" in rest or "one another" in rest:
        return True
    has_partner = any(
        tree.words[tree.first[word]] == "with" for word in tree.dependents(clause, "obl")
    )
    if tree.relations[argument.head] != "nsubj" or tree.labels[argument.head] == "nsubj:pass":
        return lemma in _JOINING and not has_partner
    if clause != verb:
        # Two people are "a couple" or "friends" only together.
        return tree.upos[clause] == "NOUN" or tree.lemma(clause) in (
            "similar",
            "different",
            "equal",
        )
    return lemma in _RECIPROCAL and not has_partner and not tree.dependents(verb, "obj")
