"""Works down from the main clause, as for English. What no list settles is `possible`."""

from collections.abc import Callable
from itertools import pairwise

from ips_allennlp.languages.universal._clauses import (
    Clause,
    has,
    is_clause,
    opens_with,
)
from ips_allennlp.languages.universal._lists import DUTY, FUTURE, Lists
from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.propositions.clauses import clause_around
from ips_allennlp.propositions.signatures import QUESTION, SPEECH, UNKNOWN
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
    Stance,
    by,
)
from ips_allennlp.text import plain_spelling

_OPEN = by(POSSIBLE)
_ADVERBIAL = ("advmod", "obl", "advcl", "discourse", "parataxis")


class Statuses:
    def __init__(self, tree: Tree, lists: Lists, clause_at: Callable[[int], Clause]) -> None:
        self._tree, self._lists, self._at = tree, lists, clause_at
        # A frame is all that bears on a clause but its own verb group.
        self._frames: dict[int, Stance] = {}
        self._stances: dict[int, Stance] = {}
        self._quotes = [
            at for at, word in enumerate(tree.words) if plain_spelling(word) in ('"', ",,")
        ]

    def of(self, word: int) -> Stance:
        """That of the clause which `word` heads, or of the event or quality that it names."""
        tree, path, ancestor = self._tree, [], word
        while ancestor != ROOT and ancestor not in self._stances:
            path.append(ancestor)
            ancestor = tree.heads[ancestor]
        for own in reversed(path):
            if is_clause(tree, own):
                self._frames[own] = frame = self._linked(own).then(self._modified(own))
                self._stances[own] = self._with_own_words(frame, own)
            else:
                outer = STATED if tree.heads[own] == ROOT else self._stances[tree.heads[own]]
                self._frames[own] = self._sentence(own) if tree.heads[own] == ROOT else outer
                self._stances[own] = outer.reported().then(_OPEN)
        return self._stances[word]

    def context(self, word: int) -> str | None:
        """What keeps the sentence from plainly asserting a clause, outermost first."""
        tree = self._tree
        found: list[str] = []
        while True:
            word = self._clause(word).chain[-1]
            marks = (tree.words[mark] for mark in tree.dependents(word, "mark"))
            found += (mark for mark in marks if mark in self._lists.conditions | self._lists.doubts)
            if (parent := tree.heads[word]) == ROOT:
                found += ["question"] * self._is_a_question()
            elif tree.relations[word] in ("xcomp", "ccomp"):
                found.append(tree.words[parent])
            if parent == ROOT or tree.relations[word] not in ("xcomp", "ccomp", "conj"):
                return ", ".join(reversed(found)) or None
            word = parent

    def _clause(self, head: int) -> Clause:
        return self._at((self._tree.dependents(head, "cop") or [head])[0])

    def _is_a_question(self) -> bool:
        return any("?" in word for word in self._tree.words[-3:])

    def _sentence(self, head: int) -> Stance:
        is_half = opens_with(self._tree, head, self._lists.conditions)
        return by(ASKED) if self._is_a_question() else by(CONDITIONAL) if is_half else STATED

    def _linked(self, word: int) -> Stance:
        tree, clause = self._tree, self._clause(word)
        parent, relation = tree.heads[word], tree.relations[word]
        if len(clause.chain) > 1:
            return self._frames[parent]
        if parent == ROOT or relation in ("conj", "parataxis"):
            frame = self._sentence(word) if parent == ROOT else self._beside(word, parent)
            return frame if clause.finite is not None else frame.then(_OPEN)
        if relation in ("xcomp", "ccomp", "csubj"):
            return self._complement(word, parent)
        outer = self._stances[clause_around(tree, parent, is_clause)]
        if relation == "advcl":
            return self._adverbial(word, parent, outer)
        is_relative = not self._lists.relative_pronouns.isdisjoint(
            tree.words[tree.first[word] : word][:3]
        )
        is_marked = bool(tree.dependents(word, "mark", "case")) and tree.labels[word] != "acl:relcl"
        if relation == "acl" and is_marked and tree.lemma(parent) in self._lists.finite:
            return outer.reported().then(_OPEN)
        is_participle = has(tree, word, "VerbForm=Part") and not is_marked
        describes = (is_relative and clause.finite is not None) or is_participle
        if relation in ("acl", "amod") and describes:
            return (
                outer
                if outer.holds
                else outer.reported().then(
                    STATED if clause.is_past and outer.status != DENIED else _OPEN
                )
            )
        return outer.reported().then(_OPEN)

    def _beside(self, word: int, first: int) -> Stance:
        tree = self._tree
        introduces = self._lists.finite.get(self._clause(first).lemma)
        if (
            introduces
            and tree.relations[word] == "parataxis"
            and not tree.dependents(first, "ccomp")
        ):
            return introduces.under(self._stances[first], first, self._speaker(first))
        # The verb that a quotation hangs from stands outside it.
        return STATED if self._is_a_tag(word) else self._frames[first]

    def _complement(self, word: int, parent: int) -> Stance:
        tree, lists, clause = self._tree, self._lists, self._clause(word)
        lemma = self._clause(parent).lemma if tree.upos[parent] == "VERB" else tree.lemma(parent)
        signature = lists.finite.get(lemma, UNKNOWN)
        if opens_with(tree, word, lists.doubts):
            signature = QUESTION if signature == QUESTION else UNKNOWN
        elif clause.finite is None:
            is_speech = signature.affirmed in (CLAIMED, DENIED)
            signature = lists.infinite.get(lemma, signature if is_speech else UNKNOWN)
        return signature.under(self._stances[parent], parent, self._speaker(parent))

    def _adverbial(self, word: int, parent: int, outer: Stance) -> Stance:
        tree, lists, clause = self._tree, self._lists, self._clause(word)
        if opens_with(tree, word, lists.pretences):
            return outer.reported().then(_OPEN)
        if self._is_a_condition(word):
            return outer.reported().then(by(CONDITIONAL))
        if opens_with(tree, word, lists.privatives):
            return outer if outer.holds else outer.then(_OPEN)
        is_linked = tree.dependents(word, "mark") and not opens_with(tree, word, lists.purposes)
        completes = clause.finite is None and self._clause(parent).lemma in lists.infinite
        if is_linked and completes and word > parent:
            return self._complement(word, parent)
        if opens_with(tree, word, lists.purposes) and outer.holds:
            return outer.then(by(PLANNED))
        is_given = opens_with(tree, word, lists.givens) or opens_with(tree, word, lists.times)
        if is_given and clause.finite is not None:
            return outer.reported()
        is_alongside = is_given or (
            has(tree, word, "VerbForm=Ger") and not tree.dependents(word, "mark")
        )
        return outer if is_alongside and outer.holds else outer.reported().then(_OPEN)

    def _is_a_condition(self, word: int) -> bool:
        tree, lists, clause = self._tree, self._lists, self._clause(word)
        if opens_with(tree, word, lists.pretences):
            return False
        if tree.relations[word] == "csubj":
            return opens_with(tree, word, lists.generics) and not clause.is_past
        if opens_with(tree, word, lists.conditions):
            return True
        if tree.relations[word] != "advcl" or clause.finite is None:
            return False
        is_inverted = lists.inverts_conditions and clause.finite == tree.first[word]
        return is_inverted or (opens_with(tree, word, lists.times) and not clause.is_past)

    def _is_a_tag(self, word: int) -> bool:
        """Whether it is the ", she said" after or within a clause."""
        tree = self._tree
        signature = self._lists.finite.get(self._clause(word).lemma)
        is_complete = tree.dependents(word, "ccomp", "xcomp", "obj")
        is_beside = tree.relations[word] in ("parataxis", "advcl")
        return is_beside and signature == SPEECH and not is_complete

    def _modified(self, head: int) -> Stance:
        """What a clause's own conditions, attributions and adverbs make of it."""
        tree = self._tree
        is_quoted = sum(place < head for place in self._quotes) % 2 and not self._is_a_tag(head)
        stance = by(CLAIMED) if is_quoted else STATED
        for child in tree.children[head]:
            relation = tree.relations[child]
            if self._is_attribution(child):
                stance = stance.then(by(CLAIMED, source=self._source(child)))
            elif tree.upos[child] == "VERB" and self._is_a_tag(child):
                stance = stance.then(by(CLAIMED, source=self._speaker(child)))
            elif relation in ("advcl", "obl", "csubj") and self._is_a_condition(child):
                stance = stance.then(by(CONDITIONAL))
            elif relation in _ADVERBIAL and (status := self._status_of_adverb(child)):
                is_in_part = status == DENIED and tree.upos[head] != "VERB"
                stance = stance.then(by(POSSIBLE if is_in_part else status))
        return stance

    def _status_of_adverb(self, word: int) -> str | None:
        tree, lists = self._tree, self._lists
        own = self._phrase(word)
        is_alone = tree.relations[word] == "advmod" and tree.words[word] in lists.adverbs
        status = lists.adverbs.get(tree.words[word] if is_alone else " ".join(own))
        parts = (*own, *map(" ".join, pairwise(own)))
        if tree.words[word] in lists.periods and not lists.to_come.isdisjoint(parts):
            status = PLANNED
        return None if status == PLANNED and self._clause(tree.heads[word]).is_past else status

    def _phrase(self, word: int) -> list[str]:
        tree = self._tree
        own = range(tree.first[word], tree.last[word] + 1)
        return [tree.words[one] for one in own if tree.upos[one] != "PUNCT"]

    def _is_attribution(self, word: int) -> bool:
        tree, phrases = self._tree, self._lists.attributions
        if tree.relations[word] in ("parataxis", "appos", "conj"):
            return not is_clause(tree, word) and opens_with(tree, word, self._lists.tags)
        if tree.relations[word] not in ("obl", "nmod", "advcl", "advmod"):
            return False
        opening = self._phrase(word)
        ends = [*opening[-1:], *(" ".join(opening[:end]) for end in (1, 2, 3))]
        return len(opening) > 1 and not phrases.isdisjoint(ends)

    def _source(self, word: int) -> str | None:
        """The phrase of "according to", without those words."""
        tree = self._tree
        if tree.upos[word] == "VERB":
            return self._speaker(word)
        start, end = tree.first[word], tree.last[word] + 1
        phrases = self._lists.attributions | self._lists.tags
        inner = {part for phrase in phrases for part in phrase.split()} | {","}
        while start < end and tree.words[start] in inner:
            start += 1
        while start < end and tree.words[end - 1] in inner:
            end -= 1
        return tree.text(start, end) if start < end else None

    def _speaker(self, verb: int) -> str | None:
        tree = self._tree
        own = [word for head in self._clause(verb).chain for word in tree.children[head]]
        for word in own if tree.upos[verb] == "VERB" else ():
            if tree.labels[word] in ("nsubj", "obl:agent"):
                start, end = tree.first[word], tree.last[word] + 1
                end = next((at for at in range(word + 1, end) if tree.words[at] in (",", "(")), end)
                return (
                    None if tree.words[word] in self._lists.first_person else tree.text(start, end)
                )
        return None

    def _with_own_words(self, frame: Stance, head: int) -> Stance:
        tree, clause = self._tree, self._clause(head)
        is_negated = bool(clause.negations)
        status = DENIED if is_negated else FACT
        modals = [signature for _, signature in clause.modals]
        # In "will have to", the second decides. In "may have to", neither does.
        modals = modals[1:] if modals[:1] == [FUTURE] and modals[1:] else modals
        if modals:
            is_a_guess = modals[1:] or (modals == [DUTY] and clause.is_past)
            status = (
                POSSIBLE if is_a_guess else modals[0].denied if is_negated else modals[0].affirmed
            )
        elif clause.has("Tense=Fut") and not clause.has("Mood=Sub"):
            status = DENIED if is_negated else PLANNED
        elif self._is_an_order(clause):
            return frame.then(by(FORBIDDEN if is_negated else REQUIRED))
        stance = frame.then(by(status))
        if not stance.holds and stance.status != DENIED:
            return stance
        if clause.has("Mood=Sub") and frame.status == FACT and tree.heads[head] == ROOT:
            is_reported = self._lists.has_reporting_mood and clause.has("Tense=Pres")
            return stance.then(by(CLAIMED if is_reported else POSSIBLE))
        is_unreal = clause.has("Mood=Cnd") or (clause.has("Mood=Sub") and frame.status == FACT)
        joins = (
            one
            for word in (head, *tree.dependents(head, "conj"))
            if is_clause(tree, word)
            for one in tree.dependents(word, "cc")
        )
        is_a_choice = not is_negated and any(
            tree.words[one] in self._lists.choices for one in joins
        )
        # In "the plan is to sell", the tense is not that of the selling.
        is_named = has(tree, head, "VerbForm=Inf") and bool(tree.dependents(head, "cop"))
        is_open = is_unreal or is_a_choice or is_named or clause.has_unknown_auxiliary
        return stance.then(_OPEN) if is_open or not self._lists.negations else stance

    def _addresses_the_reader(self, clause: Clause) -> bool:
        """A model that has seen few orders tags their verbs as those of statements."""
        tree, lists, verb = self._tree, self._lists, clause.finite
        if verb is None or clause.is_past:
            return False
        subjects = tree.dependents(clause.chain[-1], "nsubj", "csubj", "expl")
        if not subjects:
            return tree.words[verb].endswith(lists.order_endings)
        is_first = all(word in lists.pleas or not word.isalpha() for word in tree.words[:verb])
        return is_first and tree.sentence.tokens[subjects[0]] in lists.addressees

    def _is_an_order(self, clause: Clause) -> bool:
        tree, head = self._tree, clause.chain[-1]
        if tree.heads[head] != ROOT or self._is_a_question():
            return clause.has("Mood=Imp")
        is_first = self._lists.inverts_conditions and clause.finite == 0 and not clause.is_past
        # Where no subject need be said, a subjunctive without one addresses the reader.
        is_polite = (
            clause.has("Mood=Sub")
            and clause.has("Tense=Pres")
            and not tree.dependents(head, "nsubj")
        )
        return (
            clause.has("Mood=Imp")
            or is_polite
            or self._addresses_the_reader(clause)
            or (is_first and tree.upos[0] == "VERB" and tree.words[-1] == "!")
        )
