"""The rules for a clause that stands alone, or hangs from another. No link known, no fact."""

from ips_allennlp.core.blocks import ITEM
from ips_allennlp.core.names import OTHER, PLACE
from ips_allennlp.facts import signatures as s
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import NOUNS, has_past_time, is_amount, tidied
from ips_allennlp.facts.stance import STATED, Stance, by
from ips_allennlp.facts.status import _shapes as shapes
from ips_allennlp.facts.status._embedding import completes, embedded, signature_for, unspoken
from ips_allennlp.facts.status._modifiers import modified
from ips_allennlp.facts.status._rules import Action, Rule, Table, always, apart, just, within
from ips_allennlp.facts.status._sources import owner
from ips_allennlp.propositions.features import GERUND, INFINITIVE, MODAL
from ips_allennlp.propositions.statuses import (
    ASKED,
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
)

RULES = (REQUIRED, FORBIDDEN, CONDITIONAL)


def governing_words(c: Clause) -> str:
    return f"{c.tree.words[c.parent.head]} {c.marker}".rstrip()


def _is_listed(c: Clause) -> bool:
    """After "must not:" a marked item is no statement, however it was parsed."""
    lead_in = c.clauses.setting.lead_in
    if lead_in is None or not c.is_clause:
        return False
    return bool(lead_in.subject and min(c.tree.item_marks, default=2) < 2) or shapes.is_item(c)


def _listed(c: Clause) -> Stance:
    lead_in = c.clauses.setting.lead_in
    return lead_in.stance if lead_in else STATED


def _alone(status: str) -> Action:
    """Under "on these conditions:", an item with "must" is a duty, and supposes nothing."""

    def gives(c: Clause) -> Stance:
        lead_in = c.clauses.setting.lead_in
        is_free = lead_in is None or (lead_in.has_terms and MODAL in c.features)
        return (STATED if is_free or not lead_in else lead_in.frame).to(status)

    return gives


def _leads_to_conditions(c: Clause) -> bool:
    """ "The lease ends if:"."""
    return c.tree.words[-1] == ":" and c.lexicon.conditioning.any_of(c.tree.words[-3:])


def _is_bare_infinitive(c: Clause) -> bool:
    return c.is_clause and c.marker in c.lexicon.infinitive_markers and not c.is_finite


def _is_heading(c: Clause) -> bool:
    """A gerund alone only names a topic: "Changing the filter"."""
    return c.is_root and GERUND in c.form and c.first == c.head and not c.subjects


def _ends_in_a_source(c: Clause) -> bool:
    """As in "Orion buys Lumio: sources"."""
    return c.tree.lemmas[-1] in c.lexicon.credits and "".join(c.tree.words[-2:-1]) in tuple(":-–—")


MAIN = Table(
    lambda c: c.marker,
    Rule("question", shapes.is_question, just(ASKED)),
    Rule("condition alone", lambda c: c.marker and shapes.is_condition(c), just(CONDITIONAL)),
    Rule("item of a list", _is_listed, _listed),
    Rule("conditions to come", _leads_to_conditions, lambda c: Stance(depends=True)),
    Rule("headline's plan", lambda c: _is_bare_infinitive(c) and c.subjects, _alone(PLANNED)),
    Rule("heading", lambda c: _is_bare_infinitive(c) or _is_heading(c), _alone(POSSIBLE)),
    Rule("order", shapes.is_order, _alone(REQUIRED)),
    Rule("headline's source", _ends_in_a_source, lambda c: by(CLAIMED, source=c.tree.words[-1])),
    Rule("statement", always, _alone(FACT)),
)


def _is_beside_a_noun(c: Clause) -> bool:
    return not c.parent.is_clause and (c.holder is c.parent or (c.is_finite and bool(c.subjects)))


def _follows_a_colon(c: Clause) -> bool:
    start = c.tree.first[c.head]
    return ":" in c.tree.words[max(0, start - 1) : start + 1] and c.relation != "conj"


def _is_labelled(c: Clause) -> bool:
    """A noun before the colon is who speaks, as in "Union: it leaked", or else a mere label."""
    noun = c.parent
    is_one = noun.is_root and not noun.is_clause and noun.upos in NOUNS and c.is_finite
    if not (is_one and _follows_a_colon(c) and noun.head < c.head):
        return False
    # A product or a place that opens a list's item is only its heading.
    sentence = c.tree.sentence
    things = (one for one in sentence.names or () if one.type in (OTHER, PLACE))
    is_a_topic = any(one.start <= noun.head < one.end for one in things)
    return not (is_a_topic and sentence.block.kind == ITEM) and noun.lemma not in c.lexicon.labels


def _labelled(c: Clause) -> Stance:
    tree, noun = c.tree, c.parent
    if noun.lemma in c.lexicon.finite:
        return unspoken(s.signature_in(c.lexicon.finite, noun.lemma), noun.frame).then(MAIN(c))
    source = tree.text(*tidied(tree, 0, tree.words.index(":"), noun.head))
    return noun.frame.then(by(CLAIMED, source=source)).then(MAIN(c))


def _told_by_a_noun(c: Clause) -> s.Signature | None:
    """The "allegations" of "they made three allegations: ..."."""
    verb = c.parent
    nouns = (verb.head, *verb.parts["obj"], *verb.parts["nsubj"]) if _follows_a_colon(c) else ()
    own = (
        s.signature_in(c.lexicon.finite, c.tree.lemmas[one])
        for one in nouns
        if c.tree.upos[one] == "NOUN"
    )
    return next((one for one in own if one != s.UNKNOWN and one.affirmed != FACT), None)


def _is_introduced(c: Clause) -> bool:
    """Whether it is the "we won" of "she said: we won"."""
    first = c.parent
    has_object = first.parts["obj"] and not _follows_a_colon(c)
    is_complete = first.parts["ccomp"] or has_object or first.parts["xcomp"]
    is_told = first.lemma in c.lexicon.finite and not is_complete and first.stance.holds
    return is_told and c.relation != "conj" and bool(c.subjects)


def _introduced(c: Clause) -> Stance:
    return embedded(s.signature_in(c.lexicon.finite, c.parent.lemma), c.parent)


def _shares_a_frame(c: Clause) -> bool:
    first = c.parent
    if not first.is_root or (c.leans_on is not None and c.helpers != c.own_helpers):
        return True
    return not c.subjects and (
        (c.relation == "conj" and bool(first.subjects)) or not shapes.is_order(c)
    )


def _second(c: Clause) -> Stance:
    """An order or a question reaches no other clause, but a condition before both does."""
    is_joined = c.relation == "conj" or shapes.is_order(c)
    before = modified(c.parent, before=c.parent.head) if is_joined else STATED
    return c.clauses.setting.frame.then(before).then(MAIN(c))


BESIDE = Table(
    lambda c: " ".join(c.tree.words_under(c.head, "cc")),
    Rule("speaker's label", _is_labelled, _labelled),
    Rule("clause beside a noun", _is_beside_a_noun, lambda c: c.holder.frame.then(MAIN(c))),
    Rule("clause among nouns", lambda c: not c.parent.is_clause, within()),
    Rule(
        "noun before a colon",
        _told_by_a_noun,
        lambda c: unspoken(_told_by_a_noun(c) or s.UNKNOWN, c.parent.stance),
    ),
    Rule("introduced clause", _is_introduced, _introduced),
    Rule("conjunct", _shares_a_frame, lambda c: c.parent.frame),
    Rule("second clause", always, _second),
)


def _is_of_the_subject(c: Clause) -> bool:
    """In "the plan is to sell", it is the subject that says what the clause is."""
    return (
        c.relation == "ccomp"
        and c.parent.lemma in c.lexicon.copulas
        and bool(c.parent.parts["nsubj"])
    )


def _of_the_subject(c: Clause) -> Stance:
    noun = (c.parent.parts["nsubj"] or [c.parent.head])[0]
    return unspoken(signature_for(c.clauses[noun], c), c.holder.stance, owner(c.tree, noun))


def _is_performed(c: Clause) -> bool:
    """Whether the author does it by writing it, as in "I must say" or "we wish to thank"."""
    verb = top = c.parent
    if verb.lemma not in c.lexicon.performed or verb.stance.status not in (REQUIRED, POSSIBLE):
        return False
    while top.relation == "xcomp" and not top.parent.parts["obj"]:
        top = top.parent
    is_over = top.is_past or len(top.parts["aux"]) > 1
    is_own = top.relation in ("root", "conj", "parataxis")
    return is_own and not is_over and top.has_word("nsubj", "authors")


def _performed(c: Clause) -> Stance:
    return unspoken(signature_for(c.parent, c), c.parent.frame.reported())


def _is_taken_as_past(c: Clause) -> bool:
    """Whether or not anyone will ask "how she left", she left."""
    is_asked = c.is_past and shapes.is_asking(c) and c.holder.stance.status not in RULES
    return is_asked and signature_for(c.parent, c) == s.FACTIVE


def _is_a_law(c: Clause) -> bool:
    """Whether it is what comes of doing something, as in "heating it makes it melt"."""
    verb = c.parent
    has_gerund = any(GERUND in c.tree.features[word] for word in verb.parts["csubj"])
    return has_gerund and not verb.is_past and signature_for(verb, c).affirmed == FACT


def _is_foreseen(c: Clause) -> bool:
    verb = c.parent
    is_present = not (verb.is_past or verb.parts["aux"] or c.is_finite)
    return verb.lemma in c.lexicon.foreseeing and GERUND in c.form and is_present


def _complement(c: Clause) -> Stance:
    stance = embedded(signature_for(c.parent, c), c.parent)
    return stance.to(REQUIRED) if c.relation == "ccomp" and shapes.is_order(c) else stance


COMPLEMENTS = Table(
    governing_words,
    Rule("modal verb", lambda c: c.modal_verb is c.parent, lambda c: c.parent.frame),
    Rule("subject's content", _is_of_the_subject, _of_the_subject),
    Rule("said in the saying", _is_performed, _performed),
    Rule("past question", _is_taken_as_past, apart()),
    Rule("general law", _is_a_law, within(CONDITIONAL)),
    Rule("forecast", _is_foreseen, lambda c: embedded(s.SPEECH, c.parent)),
    Rule("complement", always, _complement),
)


def _is_extraposed(c: Clause) -> bool:
    """ "Fears grew that it leaks" has only a "that", and is no result as in "so tired that"."""
    before = c.tree.words[c.tree.first[c.parent.head] : c.head]
    has_that = not c.marker and c.has_word("mark", "complementizers")
    return has_that and not c.lexicon.degrees.any_of(before)


def _privative(c: Clause) -> Stance:
    outer = c.holder.stance
    return outer.to(POSSIBLE) if outer.status == DENIED else outer


def _is_cut_short(c: Clause) -> bool:
    """A verb that is not known to be harmless may have kept off what it came "before"."""
    verb = c.parent
    is_lasting = (
        verb.lemma in c.lexicon.lasting or verb.predicate != verb.head or GERUND in verb.form
    )
    return c.marker in c.lexicon.later and c.holder.stance.holds and not is_lasting


def _names_the_source(c: Clause) -> bool:
    """That someone said the main clause is the author's own statement."""
    return c.is_past and c.parent.is_root and c.marker in c.lexicon.attributions


def _is_given(c: Clause) -> bool:
    is_apart = c.holder.stance.holds or c.is_past or MODAL in c.features
    is_one = c.is_finite and c.marker in c.lexicon.givens
    return is_one and (is_apart or c.marker not in c.lexicon.at_once)


def _is_told(c: Clause) -> bool:
    """A past time, or a result."""
    is_loose = (not c.marker or c.marker in c.lexicon.results) and c.holder.stance.holds
    return c.is_finite and (is_loose or (c.is_past and c.marker in c.lexicon.times))


def _told(c: Clause) -> Stance:
    outer = c.holder.stance
    return outer if outer.status == CONDITIONAL else outer.reported()


def _is_any_time(c: Clause) -> bool:
    return c.is_finite and c.marker in c.lexicon.times and c.holder.stance.status != ASKED


def _is_purpose(c: Clause) -> bool:
    is_one = c.marker in c.lexicon.purposes and GERUND not in c.form
    return is_one and c.holder.stance.holds and not (c.is_finite and c.is_past)


def _is_outcome(c: Clause) -> bool:
    """Whether it says what came next: "she ran, only to miss it", "it fell to close at 80"."""
    words, start, verb = c.tree.words, c.tree.first[c.head], c.parent
    has_level = "NUM" in c.tree.upos[c.head : c.tree.last[verb.head] + 1]
    is_reached = verb.is_past and verb.lemma in c.lexicon.moving and has_level
    start += words[start] == ","
    is_one = words[start - 1] == "," and " ".join(words[start : start + 2]) in c.lexicon.outcomes
    return (is_one or is_reached) and _is_purpose(c)


def _was_met(c: Clause) -> bool:
    """Whoever "paid £90m to buy" it, or did anything "to buy it last June", has bought it."""
    verb = c.parent
    is_over = verb.is_past or (GERUND in verb.form and verb.holder.is_past)
    is_paid = verb.lemma in c.lexicon.paying and any(
        is_amount(c.tree, one) for one in verb.parts["obj"]
    )
    return is_over and (is_paid or has_past_time(c.tree, c.head)) and _is_purpose(c)


def _is_alongside(c: Clause) -> bool:
    is_before = c.parent.is_past and c.marker in c.lexicon.later
    is_loose = not c.marker and INFINITIVE not in c.form
    is_one = is_loose or is_before or c.marker in c.lexicon.alongside
    return is_one and not c.is_finite and c.holder.stance.holds


ADVERBIALS = Table(
    lambda c: c.marker,
    Rule("condition", shapes.is_condition, apart(CONDITIONAL)),
    Rule("content after the verb", _is_extraposed, _of_the_subject),
    Rule("without", lambda c: c.marker in c.lexicon.privatives, _privative),
    Rule("instead", lambda c: c.marker in c.lexicon.in_place_of, apart(DENIED)),
    Rule("completion", completes, COMPLEMENTS),
    Rule("cut short", _is_cut_short, within(POSSIBLE)),
    Rule("source", _names_the_source, lambda c: c.clauses.setting.frame),
    Rule("given", _is_given, apart()),
    Rule("past time or result", _is_told, _told),
    Rule("any time", _is_any_time, apart(CONDITIONAL)),
    Rule("outcome", _is_outcome, within()),
    Rule("purpose that was met", _was_met, within()),
    Rule("purpose", _is_purpose, within(PLANNED)),
    Rule("aim", lambda c: _is_alongside(c) and shapes.may_be_an_aim(c), within(POSSIBLE)),
    Rule("alongside", _is_alongside, within()),
    Rule("unknown adverbial", always, apart(POSSIBLE)),
)
OTHERS = Table(
    governing_words, Rule("unknown link", always, lambda c: c.parent.stance.to(POSSIBLE))
)
