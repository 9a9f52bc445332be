"""Who says, denies or plans a clause."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import noun_span
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.propositions.features import ASKING
from ips_allennlp.propositions.naming import with_names
from ips_allennlp.propositions.statuses import REQUIRED
from ips_allennlp.propositions.tree import Tree


def speaker(clause: Clause) -> str | None:
    """The doer of an embedding word, unless that is the author."""
    tree, lexicon, head = clause.tree, clause.lexicon, clause.head
    is_verb = clause.upos == "VERB"
    # Whoever "needs to" is bound by the duty, and does not impose it.
    is_alone = not tree.dependents(head, "obj", "iobj", "ccomp", "aux")
    is_bound = is_alone and signature_in(lexicon.infinite, clause.lemma).affirmed == REQUIRED
    if is_bound or not (is_verb or clause.lemma in lexicon.finite):
        return None
    own = tree.labelled(head, "nsubj", "obl:agent")
    own += (slot.heads[0] for slot in clause.slots if slot.role == "ARG0")
    if not own and (dropped := tree.dropped_subject(head)):
        return dropped.name
    word = tree.words[own[0]] if own else None
    if word is None or word in lexicon.first_person or (word in lexicon.empty and not is_verb):
        return None
    is_relative = ASKING in tree.features[own[0]] and tree.labels[head] == "acl:relcl"
    return named(tree, tree.heads[head] if is_relative else own[0], head)


def owner(tree: Tree, noun: int) -> str | None:
    """Whose plan or claim a noun is."""
    owners = (word for word in tree.labelled(noun, "nmod:poss") if tree.upos[word] != "PRON")
    return next((named(tree, word, noun) for word in owners), None)


def named(tree: Tree, noun: int, avoiding: int = -1) -> str:
    """A noun's entity's name, or else its phrase, without what a comma or a bracket adds."""
    noun = tree.head_of_name(noun)
    start, end = noun_span(tree, noun, avoiding)
    end = next((word for word in range(noun + 1, end) if tree.words[word] in (",", "(")), end)
    return _name_of(tree, noun) or with_names(tree, start, end) or tree.text(start, end)


def _name_of(tree: Tree, noun: int) -> str | None:
    mention = tree.mention(noun, bool(tree.dependents(noun, "conj")))
    return mention.name if mention and (mention.is_named or tree.upos[noun] == "PRON") else None
