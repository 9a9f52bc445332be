"""The rules for a clause or an adjective on a noun, and for an event that a noun names."""

from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import determiner, has_past_time, is_cleft, is_definite
from ips_allennlp.facts.signatures import UNKNOWN, signature_in
from ips_allennlp.facts.stance import Stance
from ips_allennlp.facts.status import _shapes as shapes
from ips_allennlp.facts.status._embedding import embedded, signature_for, unspoken, with_an_object
from ips_allennlp.facts.status._links import RULES, governing_words
from ips_allennlp.facts.status._rules import Rule, Table, always, apart, just, within
from ips_allennlp.facts.status._sources import owner
from ips_allennlp.propositions.features import GERUND, PARTICIPLE, PAST, SUPERLATIVE
from ips_allennlp.propositions.statuses import (
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    PLANNED,
    POSSIBLE,
)


def _is_a_name(c: Clause) -> bool:
    """ "A firm called Orion"."""
    is_naming = PARTICIPLE in c.form and c.lemma in c.lexicon.naming
    return is_naming and bool(c.parts["xcomp"] or c.parts["obj"])


def _is_whichever(c: Clause) -> bool:
    """Whether its noun means whichever there may be: "any tenant who smokes"."""
    tree, lexicon, noun, holder = c.tree, c.lexicon, c.parent, c.holder
    if holder.head < noun.head and holder.lemma in lexicon.defining:
        return True
    if holder.relation == "acl" and holder.stance.status == CONDITIONAL:
        return True
    own = [determiner(tree, noun.head), *tree.words_under(noun.head, "amod")]
    if noun.relation in ("nmod", "conj") and not own[0]:
        own.append(determiner(tree, noun.parent.head))
    is_any = lexicon.any.any_of(own) or tree.words[noun.head] in lexicon.anyone
    return is_any or (not c.is_past and lexicon.any_such.any_of(own))


def _is_wished_for(c: Clause) -> bool:
    is_wished = c.holder.lemma in c.lexicon.wishing and c.holder.stance.holds
    return is_wished and not is_definite(c.tree, c.parent.head)


def _is_known(c: Clause) -> bool:
    """In a rule, "the damage that she causes" is whatever damage there may be."""
    status, noun = c.holder.stance.status, c.parent.head
    is_aside = c.head > noun and c.is_finite and c.tree.is_set_off(c.head)
    # "Does not have the money lying around" denies the lying too.
    is_a_part = c.parent.relation == "obj" and GERUND in c.form and not c.is_finite
    is_the_one = is_definite(c.tree, noun) and (c.is_past or status not in RULES) and not is_a_part
    return is_the_one or is_aside or (c.is_past and status == POSSIBLE)


_NAMING = Rule("naming", _is_a_name, apart())
DESCRIPTIONS = Table(
    governing_words,
    _NAMING,
    Rule("whichever", _is_whichever, apart(CONDITIONAL)),
    Rule("wished for", _is_wished_for, within(POSSIBLE)),
    Rule("description", lambda c: c.holder.stance.holds, within()),
    Rule("known thing", _is_known, apart()),
    Rule("description in a rule", lambda c: c.holder.stance.status in RULES, apart(CONDITIONAL)),
    Rule("unknown thing", always, apart(POSSIBLE)),
)


def _is_in_a_condition(c: Clause) -> bool:
    """ "In the event that it leaks"."""
    return c.is_finite and not c.parent.is_clause and shapes.is_condition(c.parent)


def _is_in_a_cleft(c: Clause) -> bool:
    """In "it was not Kim who left", the "was not" bears on the leaving."""
    return c.is_finite and is_cleft(c.tree, c.parent.head)


def _of_the_cleft(c: Clause) -> Stance:
    """If "it was not Kim who made it leak", it did leak, so no denial may reach that far."""
    outer = c.parent.stance
    return outer if outer.holds or not c.parts["xcomp"] else outer.reported().to(POSSIBLE)


def _is_the_verbs(c: Clause) -> bool:
    is_open = c.parent.relation == "obj" and not c.is_finite
    return is_open and with_an_object(c.parent.parent, c) is not None


def _of_the_verb(c: Clause) -> Stance:
    return embedded(signature_for(c.parent.parent, c), c.parent.parent)


def _is_hindered(c: Clause) -> bool:
    """ "Stop the price rising" is parsed as "the price that is rising" just as often."""
    noun = c.parent
    hinders = noun.relation == "obj" and c.lexicon.infinite.get(noun.parent.lemma) == "hindrance"
    return hinders and GERUND in c.form and c.head > noun.head and not (c.marker or c.is_finite)


def _is_rank(noun: Clause) -> bool:
    """Whoever is "the first" or "the oldest to win" has won, but not by "a first try to win"."""
    tree, words = noun.tree, (noun.head, *noun.parts["amod"])
    return (noun.upos != "NOUN" or noun.lemma not in noun.lexicon.infinite) and any(
        tree.words[one] in noun.lexicon.ranks or SUPERLATIVE in tree.features[one] for one in words
    )


def _is_headline(c: Clause) -> bool:
    noun = c.parent
    is_bare = noun.is_root and not (noun.is_clause or noun.parts["det"] or _is_rank(noun))
    return (
        is_bare and c.relation == "acl" and c.is_infinitive and noun.lemma not in c.lexicon.infinite
    )


def _is_content(c: Clause) -> bool:
    """Only such a noun as "day" has a whole clause that is no statement of its content."""
    noun = c.parent
    if c.relation in ("xcomp", "ccomp", "csubj"):
        return True
    is_marked = c.tree.labels[c.head] == "acl" and (c.marker or c.is_finite) and not _is_rank(noun)
    return bool(is_marked) and (bool(c.parts["mark"]) or noun.lemma not in c.lexicon.circumstances)


def _is_for_doing(c: Clause) -> bool:
    """Whoever will be the first to win has not won yet, and "a book to read" is not read."""
    is_one = c.lexicon.infinitive_markers.any_of(c.marker.split()[-1:]) and not c.is_finite
    return is_one and not (_is_rank(c.parent) and c.holder.stance.holds)


def _content(c: Clause) -> Stance:
    """The clause of "plans to leave" or "the rumour that she left"."""
    tree, lexicon, noun, holder = c.tree, c.lexicon, c.parent, c.holder
    outer, signature = holder.stance, signature_for(noun, c) if _is_content(c) else UNKNOWN
    if holder is not noun:
        # What is said of "reports that ..." is said of their clause, if that is to deny them.
        verdict = signature_in(lexicon.finite if c.is_finite else lexicon.of_nouns, holder.lemma)
        if (
            verdict.affirmed == DENIED
            and noun.parent is holder
            and noun.relation in ("nsubj", "obj")
        ):
            return embedded(verdict, holder)
        if is_definite(tree, noun.head) and holder.lemma not in lexicon.having:
            outer = outer.reported()
    if outer.status != DENIED and determiner(tree, noun.head) in lexicon.negative_articles:
        outer = outer.to(DENIED)
    return unspoken(signature, outer, owner(tree, noun.head))


CLAUSES = Table(
    governing_words,
    Rule("case of a condition", _is_in_a_condition, apart(CONDITIONAL)),
    Rule("cleft", _is_in_a_cleft, _of_the_cleft),
    Rule("verb with its object", _is_the_verbs, _of_the_verb),
    Rule("hindered", _is_hindered, lambda c: c.parent.stance.to(POSSIBLE)),
    Rule("headline's noun and plan", _is_headline, within(PLANNED)),
    _NAMING,
    Rule("noun's content", lambda c: _is_content(c) or _is_for_doing(c), _content),
    *DESCRIPTIONS.rules[1:],
)


def _is_lacking(c: Clause) -> bool:
    return (
        c.marker in c.lexicon.privatives
        or determiner(c.tree, c.head) in c.lexicon.negative_articles
    )


def _lacking(c: Clause) -> Stance:
    return c.holder.stance.to(DENIED) if c.holder.stance.holds else c.holder.stance


def _is_governed(c: Clause) -> bool:
    """ "Completed the sale", "the sale collapsed"."""
    is_own = c.parent is c.holder and c.relation in ("nsubj", "obj")
    return is_own and c.holder.lemma in c.lexicon.of_nouns and not _is_answered(c)


def _is_answered(c: Clause) -> bool:
    """A report that was rejected was made all the same."""
    is_said = "speech" in (c.lexicon.finite.get(c.lemma), c.lexicon.of_nouns.get(c.lemma))
    return is_said and c.lexicon.of_nouns[c.holder.lemma] == "denial"


def _governed(c: Clause) -> Stance:
    return embedded(signature_in(c.lexicon.of_nouns, c.holder.lemma), c.holder)


def _is_a_nouns(c: Clause) -> bool:
    """ "The completion of the sale", "talks on the sale"; but not "a fall in sales"."""
    lexicon, noun = c.lexicon, c.parent
    if not (c.relation == "nmod" and noun.upos == "NOUN" and noun.lemma in lexicon.of_nouns):
        return False
    return bool(c.marker) and c.marker not in lexicon.earlier and noun.lemma not in lexicon.moving


def _of_a_noun(c: Clause) -> Stance:
    signature = signature_in(c.lexicon.of_nouns, c.parent.lemma)
    return unspoken(
        signature, c.parent.stance if signature.affirmed == FACT else c.holder.stance.reported()
    )


def _has_acted(c: Clause) -> bool:
    """Whether it is a subject that had some effect."""
    verb = c.parent
    is_active = verb.upos == "VERB" and PAST in verb.features and not verb.parts["aux"]
    return c.relation == "nsubj" and is_active and verb.stance.holds


def _is_earlier(c: Clause) -> bool:
    """In the present, "after the sale" may be a rule, and "after the sale of Orion" is none."""
    if not (c.marker.partition(" ")[0] in c.lexicon.earlier and c.holder.stance.holds):
        return False
    return c.holder.is_past or any(c.tree.upos[one] == "PROPN" for one in c.parts["nmod"])


def _is_a_deal(c: Clause) -> bool:
    """One is opposed, halted or talked of while it is pending, so only a sure sign makes it so."""
    return c.lemma in c.lexicon.deals and {"ARG0", "ARG1"} <= {slot.role for slot in c.slots}


def _is_hearsay(c: Clause) -> bool:
    return c.has_word("amod", "hearsay")


def _is_unrealised(c: Clause) -> bool:
    return c.has_word("amod", "unrealised") or c.has_word("det", "unrealised")


def _its_words(c: Clause) -> str:
    return f"{c.marker} {c.tree.words[c.head]}".lstrip()


# For a noun that is all of its sentence, as in a heading.
ALONE = Table(
    _its_words,
    Rule("heading's hearsay", _is_hearsay, just(CLAIMED)),
    Rule("heading's prospect", _is_unrealised, just(POSSIBLE)),
)
NAMED = Table(
    _its_words,
    Rule("lacking", _is_lacking, _lacking),
    Rule("hearsay", _is_hearsay, apart(CLAIMED)),
    Rule("not yet", _is_unrealised, apart(POSSIBLE)),
    Rule("governed event", _is_governed, _governed),
    Rule("event of an event", _is_a_nouns, _of_a_noun),
    Rule(
        "dated event",
        lambda c: has_past_time(c.tree, c.head) and is_definite(c.tree, c.head),
        apart(),
    ),
    Rule("earlier event", _is_earlier, within()),
    Rule("deal", _is_a_deal, apart(POSSIBLE)),
    Rule("event with an effect", _has_acted, within()),
    Rule("named event", always, apart(POSSIBLE)),
)
