"""What someone does, whatever the verb: its subject, and its words."""

import re

from ips_allennlp.asking._events import Event
from ips_allennlp.asking._fillers import SUBJECT, Filler, filler_at, is_numbered
from ips_allennlp.asking._patterns import Pattern
from ips_allennlp.asking._readings import cell_at
from ips_allennlp.asking._rows import Cell
from ips_allennlp.asking._slots import PARTY
from ips_allennlp.asking._words import TERMS
from ips_allennlp.index import StoredProposition, StoredSentence
from ips_allennlp.languages import ENGLISH, language_for
from ips_allennlp.propositions import FACT, VERB, Tree
from ips_allennlp.propositions.features import FUTURE
from ips_allennlp.propositions.statuses import DENIED, FORBIDDEN, PLANNED, REQUIRED

# A list's lead-in is no further back than this many sentences.
FURTHEST_LEAD_IN = 100
AS_A_RULE = {PLANNED: REQUIRED, DENIED: FORBIDDEN}
_MARK = re.compile(r"\([a-z]\)")
_BETWEEN = ("PUNCT", "CCONJ")
_HELPING = ("aux", "cop", "advmod")
_LEAD_IN = """
    SELECT id FROM sentences WHERE document_id = ? AND id BETWEEN ? AND ? AND text LIKE '%:'
    AND instr(text, ?) ORDER BY id DESC LIMIT 1"""


def is_an_action(sentence: StoredSentence, verb: StoredProposition) -> bool:
    """A verb without a triple only describes, or is a part of another's relation.

    But "must try to pay" is a duty, although the paying is none.
    """
    if verb.kind != VERB or verb.subject is not None:
        return verb.kind == VERB
    below = sentence.tree.dependents(verb.head, "xcomp")
    others = (one.status for one in sentence.propositions if one.head in below)
    return verb.status != FACT and any(one != verb.status for one in others)


def has_modal(sentence: StoredSentence, verb: StoredProposition, modal: str | None) -> bool:
    """In another language, any of that English modal's class will do, as may a future tense."""
    if (sentence.language or ENGLISH) == ENGLISH or modal is None:
        return verb.modal == modal
    tree = sentence.tree
    group = [verb.head, *tree.dependents(verb.head, "aux")]
    if tree.relations[verb.head] == "xcomp" and verb.modal:
        group.append(tree.heads[verb.head])
    classes = {tree.lexicon.modals.get(verb.modal or "")}
    classes.update("future" for word in group if FUTURE in tree.features[word])
    return language_for(ENGLISH).grammar.lexicon.modals.get(modal, "") in classes


def as_a_rule(verb: StoredProposition) -> StoredProposition:
    """What a contract says that "the Supplier will" do, or will not, it must or must not."""
    *_, noun = (verb.subject or "-").split()
    is_a_party = noun.lower() == PARTY or (noun.istitle() and noun.lower() in TERMS)
    if not (is_a_party and verb.modal == "will" and verb.status in AS_A_RULE):
        return verb
    return verb if verb.lemma in ("be", "have") else verb._replace(status=AS_A_RULE[verb.status])


def subject_of(event: Event) -> Filler | None:
    """That of its triple, if the sentence has it."""
    text = event.proposition.subject
    for one in event.fillers:
        if text and (is_numbered(one.role) or one.place == SUBJECT):
            own = event.tree.text(one.start, one.end)
            if text in own or own in text:
                return one
    return next((one for one in event.fillers if one.place == SUBJECT), None)


def lead_in(event: Event) -> tuple[StoredSentence, Filler] | None:
    """The subject that an item has from its list's lead-in, such as "The Tenant must not:"."""
    own, text = event.sentence, event.proposition.subject
    places = own.document_id, own.id - FURTHEST_LEAD_IN, own.id - 1, text
    for (found,) in own.database.execute(_LEAD_IN, places).fetchall() if text else ():
        sentence = StoredSentence(own.database, found)
        for filler in (filler_at(sentence.tree, word) for word in range(sentence.tree.size)):
            if sentence.tree.text(filler.start, filler.end) == text:
                return sentence, filler
    return None


def action_of(event: Event, pattern: Pattern) -> Cell:
    """From its verb to its last phrase. It has its auxiliaries, unless the question has its own."""
    tree, head, subject = event.tree, event.head, subject_of(event)
    others = tree.dependents(tree.clause_head(head), "obl", "advmod", "compound", "obj")
    ends = [one.end for one in (*event.own_fillers, *(filler_at(tree, word) for word in others))]
    start = _with_adverbs(tree, head) if pattern.statuses else _verb_group_start(event, subject)
    if pattern.is_whole or (event.is_passive and subject and subject.start > head):
        start = min([start, *(one.start for one in event.fillers if is_numbered(one.role))])
    if subject and tree.language != ENGLISH:
        # An object may come before its verb.
        objects = (one.start for one in event.own_fillers if is_numbered(one.role))
        start = min([start, *(one for one in objects if one >= subject.end)])
    return cell_at(event.sentence, start, _within_its_item(tree, start, max([head + 1, *ends])))


def _within_its_item(tree: Tree, start: int, end: int) -> int:
    """What begins after "(a)" ends before "(b)", whatever the parse says."""
    words = tree.words
    marks = [at for at in range(end - 2) if _MARK.fullmatch("".join(words[at : at + 3]))]
    following = [chr(ord(words[at + 1]) + 1) for at in marks if at < start][-1:]
    cut = next((at for at in marks if at > start and words[at + 1] in following), None)
    if cut is None:
        return end
    return max(at for at in range(start, cut) if at == start or tree.upos[at] not in _BETWEEN) + 1


def _with_adverbs(tree: Tree, verb: int) -> int:
    """Whoever may not "unreasonably withhold" it may still withhold it."""
    start, adverbs = verb, tree.dependents(verb, "advmod")
    while start - 1 in adverbs and tree.words[start - 1] not in tree.lexicon.negations:
        start -= 1
    return start


def _verb_group_start(event: Event, subject: Filler | None) -> int:
    tree, head = event.tree, event.head
    heads = {tree.clause_head(head), *(one.head for one in event.governors)}
    words = [one for one in heads if tree.upos[one] == "VERB"]
    words += (one for word in heads for one in tree.dependents(word, "aux", "cop"))
    floor = subject.end if subject and subject.end <= head else 0
    start = min([head, *(one for one in words if one >= floor)])
    while start > floor and tree.relations[start - 1] in _HELPING:
        start -= 1
    return start
