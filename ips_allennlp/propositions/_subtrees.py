"""The rule for an argument's phrase: its head's subtree, less the predicate's part of that."""

from ips_allennlp.propositions.tree import Tree

# How an argument's head stands to its predicate in the tree. For "*Kim* left" it is a dependent,
# for "is *small*" the complement, for "the *man* who left" modified, and for "a broken *valve*"
# premodified. Any other, as in "*Kim* wants to leave", is distant.
DEPENDENT, COMPLEMENT, MODIFIED, PREMODIFIED, DISTANT = range(5)

_SINGLE_WORD_ROLES = ("ARGM-MOD", "ARGM-PRR", "ARGM-LVB")
_CLAUSE_PARTS = {"nsubj", "csubj", "cop", "aux", "mark", "expl", "discourse", "vocative"}
_LOOSE = {"parataxis", "list", "reparandum", "dislocated"}


def stance_of(tree: Tree, predicate: int, head: int) -> int:
    clause = tree.clause_head(predicate)
    if head == clause:
        return COMPLEMENT
    parent = tree.heads[head]
    if parent in (predicate, clause):
        return DEPENDENT
    if tree.first[head] <= predicate <= tree.last[head]:
        branch = tree.branch_to(predicate, head)
        if branch is not None:
            is_before = branch < head and tree.relations[branch] in ("amod", "compound")
            return PREMODIFIED if is_before else MODIFIED
    return DISTANT


def subtree_edge(tree: Tree, predicate: int, head: int, role: str, stance: int, limit: int) -> int:
    """The outermost word of the head's phrase on the side of `limit`, which it stops short of."""
    way = -1 if limit < head else 1
    outer, inner = (tree.first, tree.last) if way < 0 else (tree.last, tree.first)
    edge = head
    if outer[head] == head or role in _SINGLE_WORD_ROLES:
        return edge
    for child in tree.children[head][::way]:
        if (child - head) * way < 0:
            continue
        if not _belongs(tree, predicate, head, child, stance, role):
            break
        is_whole = (limit - outer[child]) * way > 0
        if not is_whole and stance in (MODIFIED, PREMODIFIED):
            break
        # Of a subtree that reaches the limit, only what the word there does not govern is kept.
        reach = outer[child] if is_whole else inner[limit] - way
        if (reach - child) * way >= 0 and (reach - edge) * way > 0:
            edge = reach
        if not is_whole:
            break
    return edge


def _belongs(tree: Tree, predicate: int, head: int, child: int, stance: int, role: str) -> bool:
    """Whether a dependent of the head is a part of the argument."""
    relation = tree.relations[child]
    if relation == "cc" and child < head:
        return (stance == DEPENDENT and tree.relations[head] != "conj") or tree.labels[
            child
        ] != "cc"
    if stance == DEPENDENT:
        return True
    if stance == DISTANT:
        return relation != "case" or child > head or role not in ("ARG0", "ARG1")
    if stance == COMPLEMENT and _is_outer_copula(tree, predicate, head):
        return True
    if relation in _CLAUSE_PARTS and (stance != COMPLEMENT or relation != "mark"):
        return False
    if stance == COMPLEMENT:
        if relation == "conj":
            return not _is_clause(tree, child)
        return relation not in _LOOSE
    if tree.first[child] <= predicate <= tree.last[child]:
        return False
    if stance == PREMODIFIED:
        return relation in ("compound", "amod", "flat", "nummod")
    if tree.upos[head] in ("VERB", "AUX"):
        return True
    return relation not in ("case", "advmod", "obl", "advcl", *_LOOSE)


def _is_outer_copula(tree: Tree, copula: int, head: int) -> bool:
    """Whether its complement is a whole clause, as in "the trouble is that it leaks"."""
    return any(
        tree.labels[word].endswith(":outer") and word < copula for word in tree.children[head]
    ) and any(copula < word < head for word in tree.dependents(head, "mark", "nsubj"))


def _is_clause(tree: Tree, word: int) -> bool:
    if tree.dependents(word, "nsubj", "csubj", "cop", "aux", "expl"):
        return True
    return tree.upos[word] == "VERB" and tree.tag(word) not in ("VBN", "VBG")
