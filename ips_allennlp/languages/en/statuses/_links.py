"""Works down from the main clause: each link passes its status on, flips it or weakens it.

A link that no rule knows gives `possible`, so a fact is always earned.
"""

from collections.abc import Mapping, Sequence

from ips_allennlp.languages.en._clauses import Clause, determiner
from ips_allennlp.languages.en.statuses import _shapes as shapes
from ips_allennlp.languages.en.statuses import _sources as sources
from ips_allennlp.languages.en.statuses._embedding import (
    completes,
    signature_for,
    unmarked_governor,
)
from ips_allennlp.languages.en.statuses._judgement import judged
from ips_allennlp.languages.en.statuses._phrases import is_performed, is_reminder
from ips_allennlp.languages.en.statuses._setting import Setting, is_quoted
from ips_allennlp.languages.en.statuses._signatures import FINITE, OF_NOUNS, OPEN, WITH_OBJECTS
from ips_allennlp.languages.en.statuses._verb_group import DEFINING, own_stance
from ips_allennlp.propositions.clauses import clause_around, is_clause
from ips_allennlp.propositions.signatures import FACTIVE, HINDRANCE, UNKNOWN, Signature
from ips_allennlp.propositions.slots import Slot
from ips_allennlp.propositions.stance import (
    ASKED,
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    PLANNED,
    POSSIBLE,
    REQUIRED,
    STATED,
    UNSAID,
    Stance,
    by,
)
from ips_allennlp.propositions.tree import ROOT, Tree
from ips_allennlp.text import listed

_TAKEN_AS_TRUE = {"because", "since", "although", "though", "while", "whereas", "as", "cause"}
_TAKEN_AS_TRUE |= {"than", "even though", "tho", "now", "given"}
_TIMES = {"when", "after", "before", "once", "until", "till", "where", "whenever"}
_ALONGSIDE = {
    "",
    "instead",
    "by",
    "after",
    "while",
    "on",
    "upon",
    "in",
    "with",
    "when",
    "since",
    "despite",
}
_IN_THE_PAST = {*_ALONGSIDE, "before"}
# What these came "before" may never have come.
_CUTTING_SHORT = listed(
    """stop halt end cease quit resign retire leave flee escape withdraw cancel abandon fail die
    collapse crash sink expire break kill destroy catch arrest seize intercept block remove defuse
    extinguish interrupt settle rescue"""
)
_CIRCUMSTANCES = listed("time moment minute hour day night week month year place way")
_NAMING = {"call", "name", "know", "title", "entitle", "dub", "nickname"}
_AT_ONCE = ("as", "while", "than")
_PURPOSES = ("to", "in order to", "so as to", "for to")
_IN_PLACE_OF = {"instead of", "rather than"}
_PAST_PREPOSITIONS = {"after", "since", "during", "following", "despite", "because", "amid"}
_NOT_YET = {"proposed", "planned", "possible", "potential", "pending", "expected", "future", "any"}
_HEARSAY = {"alleged", "reported", "rumored", "rumoured", "supposed", "purported", "suspected"}
_RULES = (REQUIRED, FORBIDDEN, CONDITIONAL)
_WISHING = {"want", "need", "seek", "look", "search", "require", "prefer", "wish"}


class Statuses:
    """`slots` has the arguments of each clause, by the word that heads it. `clause` is any one."""

    def __init__(
        self,
        tree: Tree,
        clause: Clause,
        slots: Mapping[int, Sequence[Slot]],
        setting: Setting,
    ) -> None:
        self._tree, self._at, self._slots, self._setting = tree, clause.at, slots, setting
        # A frame is all that bears on a clause but its own verb group.
        self._frames: dict[int, Stance] = {}
        self._stances: dict[int, Stance] = {}

    def of(self, word: int) -> Stance:
        """That of the clause which `word` heads, or of the event or quality that it names."""
        tree, path = self._tree, []
        ancestor = word
        while ancestor != ROOT and ancestor not in self._stances:
            path.append(ancestor)
            ancestor = tree.heads[ancestor]
        for own in reversed(path):
            if is_clause(tree, own):
                self._frames[own] = frame = self._linked(own).then(self._modified(own))
                clause = self._clause(own)
                stance = frame.then(own_stance(tree, clause, self._slots.get(own, ())))
                stance = judged(tree, own, clause.predicate, stance)
                is_open = stance.holds and shapes.is_choice(tree, own)
                self._stances[own] = stance.then(by(POSSIBLE)) if is_open else stance
            else:
                self._frames[own] = self._stances[own] = self._named(own)
        return self._stances[word]

    def granted(self, noun: int) -> Stance:
        """That of what is said in passing of a noun, as by an apposition."""
        self.of(noun)
        holder = clause_around(self._tree, noun)
        return self._stances[holder].reported() if holder != noun else self._frames[noun].reported()

    def _clause(self, head: int) -> Clause:
        return self._at((self._tree.dependents(head, "cop") or [head])[0])

    def _linked(self, word: int) -> Stance:
        tree = self._tree
        parent, relation = tree.heads[word], tree.relations[word]
        if parent == ROOT:
            return self._main(word, self._sentence(word))
        if shapes.is_a_stray_condition(tree, word):
            return self._stances[parent].reported().then(by(CONDITIONAL))
        if (governor := unmarked_governor(tree, word)) is not None:
            signature = signature_for(tree, governor, word)
            if governor == parent:
                return self._embedded(signature, parent)
            return signature.under(self._stances[parent].reported(), UNSAID, None)
        if relation in ("conj", "parataxis", "list"):
            return self._beside(word, parent)
        if relation in ("xcomp", "ccomp", "csubj"):
            return self._complement(word, parent)
        if relation == "advcl" and tree.labels[word] != "advcl:relcl":
            return self._adverbial(word, parent)
        if relation == "appos" and shapes.subjects(tree, word) and tree.heads[parent] == ROOT:
            return self._beside(word, parent)
        if relation in ("acl", "amod", "advcl", "appos"):
            return self._adjectival(word, parent)
        return self._stances[parent].then(by(POSSIBLE))

    def _sentence(self, head: int) -> Stance:
        """What the punctuation makes of a main clause, or its being no more than an "if" half."""
        tree = self._tree
        frame = by(ASKED) if shapes.is_question(tree, head) else STATED
        if shapes.is_condition(tree, head) and shapes.marker(tree, head):
            frame = frame.then(by(CONDITIONAL))
        return frame

    def _main(self, word: int, frame: Stance) -> Stance:
        """A clause that stands alone: a statement, an order, a headline or a list's item."""
        tree, lead_in = self._tree, self._setting.lead_in
        if lead_in is not None:
            # After "must not:" a marked item is no statement, however it was parsed.
            is_listed = lead_in.subject and min(tree.item_marks, default=2) < 2
            if is_listed or shapes.is_item(tree, word):
                return frame.then(lead_in.stance)
            # Under "on these conditions:", an item with "must" is a duty, and supposes nothing.
            if not (lead_in.has_terms and tree.tag(tree.first_verb(word)) == "MD"):
                frame = lead_in.frame.then(frame)
        if shapes.marker(tree, word) == "to" and not shapes.is_finite(tree, word):
            return frame.then(by(PLANNED if shapes.subjects(tree, word) else POSSIBLE))
        if shapes.is_heading(tree, word):
            return frame.then(by(POSSIBLE))
        return frame.then(by(REQUIRED)) if shapes.is_order(tree, word) else frame

    def _beside(self, word: int, first: int) -> Stance:
        """A clause that a conjunction or a comma sets beside the `first`."""
        tree = self._tree
        if not is_clause(tree, first):
            holder = clause_around(tree, first)
            is_whole = shapes.is_finite(tree, word) or tree.heads[first] == ROOT
            if holder == first or (is_whole and shapes.subjects(tree, word)):
                return self._main(word, self._frames[holder])
            outer = self._stances[holder]
            return outer if is_whole or tree.tag(word) == "VBG" else outer.then(by(POSSIBLE))
        has_subject, is_conjunct = shapes.subjects(tree, word), tree.relations[word] == "conj"
        if has_subject and not is_conjunct and self._introduces(first):
            return self._embedded(FINITE[tree.lemma(first)], first)
        if tree.heads[first] != ROOT or self._clause(word).leans_on_another:
            return self._frames[first]
        shares_subject = is_conjunct and shapes.subjects(tree, first)
        if not has_subject and (shares_subject or not shapes.is_order(tree, word)):
            return self._frames[first]
        # An order or a question reaches no other clause, but a condition before both does.
        frame = self._sentence(word)
        if tree.relations[word] == "conj" or shapes.is_order(tree, word):
            frame = frame.then(self._modified(first, before=first))
        return self._main(word, frame)

    def _introduces(self, head: int) -> bool:
        """Whether it is the "she said" of "she said: we won"."""
        tree = self._tree
        is_complete = tree.dependents(head, "ccomp", "obj", "xcomp")
        return tree.lemma(head) in FINITE and not is_complete and self._stances[head].holds

    def _complement(self, word: int, parent: int) -> Stance:
        tree = self._tree
        if self._clause(word).semi_modal == parent:
            return self._frames[parent]
        outer = self._stances[parent]
        if tree.lemma(parent) == "be" and tree.relations[word] == "ccomp":
            # In "the plan is to sell", it is the subject that says what the clause is.
            for noun in tree.dependents(parent, "nsubj"):
                signature = signature_for(tree, noun, word)
                return signature.under(outer, UNSAID, sources.owner(tree, noun))
        signature = signature_for(tree, parent, word)
        if not is_clause(tree, parent):
            return self._of_a_noun(signature, parent, word)
        is_pointed_to = shapes.is_finite(tree, word) and is_reminder(tree, parent)
        if outer.status in (REQUIRED, FORBIDDEN) and is_pointed_to:
            return outer.reported()
        if outer.status in (REQUIRED, POSSIBLE) and is_performed(tree, parent):
            return signature.under(self._frames[parent].reported(), UNSAID, None)
        if self._is_taken_as_past(signature, word, outer):
            return outer.reported()
        if signature.affirmed == FACT and shapes.is_a_law(tree, parent):
            return outer.then(by(CONDITIONAL))
        is_order = shapes.is_order(tree, word) and tree.relations[word] == "ccomp"
        stance = self._embedded(signature, parent)
        return stance.then(by(REQUIRED)) if is_order else stance

    def _is_taken_as_past(self, signature: Signature, word: int, outer: Stance) -> bool:
        """Whether or not anyone will ask "how she left", she left."""
        is_asked = shapes.is_asking(self._tree, word) and shapes.is_past(self._tree, word)
        return signature == FACTIVE and is_asked and outer.status not in _RULES

    def _embedded(self, signature: Signature, word: int) -> Stance:
        source = sources.speaker(self._tree, word, self._slots.get(word, ()))
        return signature.under(self._stances[word], word, source)

    def _adverbial(self, word: int, parent: int) -> Stance:
        tree, outer = self._tree, self._stances[clause_around(self._tree, parent)]
        marker, is_finite = shapes.marker(tree, word), shapes.is_finite(tree, word)
        if shapes.is_condition(tree, word):
            return outer.reported().then(by(CONDITIONAL))
        if shapes.is_extraposed(tree, word):
            # "Fears grew that it leaks": the clause is its subject's.
            nouns = tree.dependents(parent, "nsubj") or [parent]
            return signature_for(tree, nouns[0], word).under(outer, UNSAID, None)
        if marker == "without":
            return outer if outer.status != DENIED else outer.then(by(POSSIBLE))
        if marker in _IN_PLACE_OF:
            return outer.reported().then(by(DENIED))
        if not is_finite and completes(tree, parent, word):
            return self._complement(word, parent)
        holds = outer.holds
        if marker == "before" and holds and tree.lemma(parent) in _CUTTING_SHORT:
            return outer.then(by(POSSIBLE))
        if is_finite:
            is_past = shapes.is_past(tree, word)
            is_apart = is_past or tree.tag(tree.first_verb(word)) == "MD"
            if marker in _TAKEN_AS_TRUE and (holds or is_apart or marker not in _AT_ONCE):
                return outer.reported()
            if (marker in _TIMES and is_past) or (marker in ("", "so") and holds):
                return outer.reported() if outer.status != CONDITIONAL else outer
            if (marker in _TIMES or marker == "while") and outer.status != ASKED:
                return outer.reported().then(by(CONDITIONAL))
        elif marker in _PURPOSES and holds and tree.tag(word) != "VBG":
            return outer if shapes.is_outcome(tree, word) else outer.then(by(PLANNED))
        elif holds and marker in (_IN_THE_PAST if shapes.is_past(tree, parent) else _ALONGSIDE):
            return outer.then(by(POSSIBLE)) if shapes.may_be_an_aim(tree, word) else outer
        elif marker == "as" and tree.tag(word) == "VBN" and outer.status not in _RULES:
            return outer.reported()
        return outer.reported().then(by(outer.status if outer.status == CONDITIONAL else POSSIBLE))

    def _adjectival(self, word: int, noun: int) -> Stance:
        """A clause or participle on a noun."""
        tree = self._tree
        marker, is_finite = shapes.marker(tree, word), shapes.is_finite(tree, word)
        if marker in _TAKEN_AS_TRUE | _TIMES and tree.labels[word] == "acl":
            return self._adverbial(word, noun)
        if shapes.is_condition(tree, noun) and not is_clause(tree, noun) and is_finite:
            return self._stances[clause_around(tree, noun)].reported().then(by(CONDITIONAL))
        if shapes.is_overdue(tree, noun) and shapes.is_past(tree, word):
            return self._stances[noun].then(by(REQUIRED))
        if tree.relations[noun] == "obj" and not is_finite:
            verb = tree.heads[noun]
            if (tree.lemma(verb), tree.lemma(noun)) in WITH_OBJECTS and marker in ("to", "of"):
                return self._embedded(signature_for(tree, verb, word), verb)
            # "Stop the price rising" is parsed as "the price that is rising" just as often.
            hinders = OPEN.get(tree.lemma(verb)) == HINDRANCE and tree.tag(word) == "VBG"
            if hinders and word > noun and not marker:
                return self._stances[noun].then(by(POSSIBLE))
        if tree.labels[word] == "acl" and (marker or is_finite) and not shapes.is_rank(tree, noun):
            if tree.heads[noun] == ROOT and marker == "to" and shapes.is_headline(tree, noun):
                return self._frames[noun].then(by(PLANNED))
            # Only such a noun as "day" has a whole clause that is no statement of its content.
            if tree.dependents(word, "mark") or tree.lemma(noun) not in _CIRCUMSTANCES:
                return self._of_a_noun(signature_for(tree, noun, word), noun, word)
        if marker.endswith("to") and not is_finite:
            if not shapes.is_rank(tree, noun):
                return self._of_a_noun(UNKNOWN, noun, word)
            # Whoever will be the first to win has not won yet.
            if not (outer := self._stances[clause_around(tree, noun)]).holds:
                return outer.then(by(POSSIBLE))
        return self._describing(word, noun)

    def _describing(self, word: int, noun: int) -> Stance:
        tree = self._tree
        holder = clause_around(tree, noun)
        outer = self._frames[noun] if holder == noun else self._stances[holder]
        is_a_name = tree.tag(word) == "VBN" and tree.lemma(word) in _NAMING
        if is_a_name and tree.dependents(word, "xcomp", "obj"):
            return outer.reported()
        is_defined = holder < noun and tree.lemma(holder) in DEFINING
        is_within_any = tree.relations[holder] == "acl" and outer.status == CONDITIONAL
        if (
            is_defined
            or is_within_any
            or shapes.is_any(tree, noun, is_past=shapes.is_past(tree, word))
        ):
            return outer.reported().then(by(CONDITIONAL))
        is_definite = shapes.is_definite(tree, noun)
        if outer.holds and holder == noun:
            outer = self._stances[noun]
        if outer.holds:
            is_wished = tree.lemma(holder) in _WISHING and not is_definite
            return outer.then(by(POSSIBLE)) if is_wished else outer
        # In a rule, "the damage that she causes" is whatever damage there may be.
        is_past = shapes.is_past(tree, word)
        is_known = is_definite and (is_past or outer.status not in _RULES)
        if is_known or shapes.is_aside(tree, word, noun) or (is_past and outer.status == POSSIBLE):
            return outer.reported()
        return outer.reported().then(by(CONDITIONAL if outer.status in _RULES else POSSIBLE))

    def _of_a_noun(self, signature: Signature, noun: int, word: int) -> Stance:
        """The clause of "plans to leave" or "the rumour that she left"."""
        tree = self._tree
        holder = clause_around(tree, noun)
        outer = self._stances[holder]
        if self._is_taken_as_past(signature, word, outer):
            return outer.reported()
        source = sources.owner(tree, noun)
        # What is said of "reports that ..." is said of their clause, if that is to deny them.
        verdicts = FINITE if shapes.is_finite(tree, word) else OF_NOUNS
        verdict = verdicts.get(tree.lemma(holder), UNKNOWN) if holder != noun else UNKNOWN
        is_its_own = tree.heads[noun] == holder and tree.relations[noun] in ("nsubj", "obj")
        if verdict.affirmed == DENIED and is_its_own:
            return self._embedded(verdict, holder)
        if holder != noun and shapes.is_definite(tree, noun) and tree.lemma(holder) != "have":
            outer = outer.reported()
        if outer.status != DENIED and determiner(tree, noun) == "no":
            outer = outer.then(by(DENIED))
        return signature.under(outer, UNSAID, source)

    def _named(self, word: int) -> Stance:
        """An event that a noun names, or an adjective's quality."""
        tree = self._tree
        parent = tree.heads[word]
        if parent == ROOT:
            return self._sentence(word)
        holder = clause_around(tree, word)
        outer = self._stances[holder]
        if tree.relations[word] in ("conj", "aux", "cop"):
            return self._stances[parent]
        if tree.upos[word] not in ("NOUN", "PROPN"):
            return self._describing(word, parent) if tree.relations[word] == "amod" else outer
        qualities = {tree.words[one] for one in tree.dependents(word, "amod", "det")}
        if determiner(tree, word) == "no" or shapes.marker(tree, word) == "without":
            return outer.then(by(DENIED)) if outer.holds else outer
        if qualities & _NOT_YET or qualities & _HEARSAY:
            return outer.reported().then(by(CLAIMED if qualities & _HEARSAY else POSSIBLE))
        if parent == holder and tree.relations[word] in ("nsubj", "obj"):
            if signature := OF_NOUNS.get(tree.lemma(holder)):
                return self._embedded(signature, holder)
            if tree.relations[word] == "nsubj" and shapes.has_acted(tree, holder):
                return outer if outer.holds else outer.then(by(POSSIBLE))
        is_earlier = shapes.marker(tree, word).partition(" ")[0] in _PAST_PREPOSITIONS
        if is_earlier and outer.holds and shapes.is_past(tree, holder):
            return outer
        return outer.reported().then(by(POSSIBLE))

    def _modified(self, head: int, before: int | None = None) -> Stance:
        """What a clause's own conditions and attributions, or those `before` a word, make of it."""
        tree = self._tree
        words = (head, *shapes.subjects(tree, head))
        is_borrowed = all(is_quoted(self._setting, tree, word) for word in words)
        # A quoted word or two is a term, and nobody's statement.
        is_borrowed = is_borrowed and (len(words) > 1 or tree.heads[head] == ROOT)
        stance = by(CLAIMED) if is_borrowed else STATED
        for child in (*tree.children[head], *sources.closing_attributions(tree, head)):
            if before is not None and child > before:
                break
            if sources.is_attribution(tree, child):
                stance = stance.then(by(CLAIMED, source=sources.attributed(tree, child)))
            elif shapes.is_in_theory(tree, child):
                stance = stance.then(by(POSSIBLE))
            elif shapes.sets_a_condition(tree, child):
                stance = stance.then(by(CONDITIONAL))
        return stance
