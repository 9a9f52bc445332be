"""A proposition with every phrase that its sentence gives it, whichever word they hang from."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import cast

from ips_allennlp.asking._figures import owners_by_a_verb
from ips_allennlp.asking._fillers import (
    BY_THE_TREE,
    COMPOUND,
    DOER_ROLE,
    OBJECT,
    OWNER,
    RECEIVER,
    SUBJECT,
    TIME_ROLE,
    Filler,
    filler_at,
    is_an_infinitive,
    is_numbered,
    link_of,
    values_in,
    words_over,
)
from ips_allennlp.asking._words import (
    DOER_LINKS,
    ENTERING,
    RECEIVING,
    TARGETS,
    THING_LINKS,
    UNDERTAKING,
    VALUING,
)
from ips_allennlp.core.graph import PREDICATING_NOUN
from ips_allennlp.core.values import Value
from ips_allennlp.index import StoredArgument, StoredProposition, StoredSentence
from ips_allennlp.propositions import NOUN, ROOT, Argument, Tree
from ips_allennlp.values import date_of

_PLACES = {"nsubj": SUBJECT, "csubj": SUBJECT, "obl:agent": SUBJECT, "nsubj:pass": OBJECT}
_PLACES |= {"obj": OBJECT, "ccomp": OBJECT, "xcomp": OBJECT, "iobj": RECEIVER}
_NO_PHRASES = ("V", "C-V", "ARGM-MOD", "ARGM-NEG", "ARGM-LVB", "ARGM-DIS", PREDICATING_NOUN)
_INHERITED = (TIME_ROLE, "ARGM-LOC", "ARGM-CAU")
_DEPENDENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "compound", "advcl", "xcomp", "ccomp")


class Event:
    def __init__(self, sentence: StoredSentence, proposition: StoredProposition) -> None:
        self.sentence, self.proposition, self.tree = sentence, proposition, sentence.tree
        self.head = proposition.head
        self.is_a_noun = proposition.kind == NOUN
        # An apposition says that two phrases are one, by no word of its own.
        self.is_stated = all(one.head != self.head for one in proposition.arguments)
        # The words that tell of other events with the same verb.
        self.others: frozenset[int] = frozenset()

    def with_only(self, pair: list[Filler], words: range) -> "Event":
        """One of several that share a verb. Of the `words` that list them, it has just `pair`."""
        event = Event(self.sentence, self.proposition)
        event.others = frozenset(words).difference(*(one.words for one in pair))
        event.own_fillers = [one for one in self.own_fillers if one.start not in words] + pair
        event.date = date_of(self.tree, cast(list[Argument], event.fillers), self.sentence.values)
        return event

    @cached_property
    def own_fillers(self) -> list[Filler]:
        """Its arguments, and the phrases that only the tree gives it."""
        tree, arguments = self.tree, self.proposition.arguments
        found = [self._of_an_argument(one) for one in arguments if _is_a_phrase(tree, one)]
        for noun in (one.head for one in arguments if one.role == PREDICATING_NOUN):
            found.append(filler_at(tree, noun, self.head)._replace(role="ARG1"))
        for word in self._dependents() if self.is_stated else ():
            around = [one for one in arguments if one.start <= word < one.end]
            if not around or self._is_half_of(word, around[0]):
                found.append(filler_at(tree, word, self.head))
        found = list(map(self._placed, found))
        return self._with_roles(found) if self.is_a_noun else found

    @cached_property
    def fillers(self) -> list[Filler]:
        """With the parties, time and place that stand on the words which govern it."""
        found = list(self.own_fillers)
        for head, role, place in self._parties_above():
            if not any(head in one.words for one in found):
                own = filler_at(self.tree, head, self.head)
                found.append(own._replace(role=role, link="", place=place))
        dropped = (one.head for one in self.sentence.mentions if one.is_dropped and one.is_named)
        if self.head in dropped:
            # A subject that Spanish or Portuguese drops has the words of its verb.
            role, place = ("ARG1", OBJECT) if self.is_passive else (DOER_ROLE, SUBJECT)
            found.append(Filler(role, "", place, self.head, self.head, self.head + 1, BY_THE_TREE))
        for governor in self.governors:
            roles = {one.role for one in found}
            found += (
                one._replace(confidence=one.confidence * BY_THE_TREE)
                for one in governor.own_fillers
                if one.role in _INHERITED and one.role not in roles and self.head not in one.words
            )
        return found

    @cached_property
    def governors(self) -> list["Event"]:
        """The "agreed" of "agreed to buy", and the "made" of "made a bid"."""
        words = _governing(self.tree, self.head, beside=False)
        return [one for _, above in words for one in events_in(self.sentence, above)]

    @cached_property
    def date(self) -> str | None:
        return next(filter(None, (one.proposition.date for one in (self, *self.governors))), None)

    @property
    def is_passive(self) -> bool:
        tree, head = self.tree, self.head
        is_reduced = tree.tag(head) == "VBN" and not tree.dependents(head, "aux")
        return is_reduced or bool(tree.labelled(head, "nsubj:pass", "aux:pass"))

    def below(self) -> Iterator["Event"]:
        """The "close" of "expected to close"."""
        heads = self.tree.dependents(self.tree.clause_head(self.head), "xcomp")
        for head in heads:
            heads += self.tree.dependents(head, "xcomp")
            for word in (*self.tree.dependents(head, "cop"), head):
                yield from events_in(self.sentence, word)

    def nested(self, fillers: Iterable[Filler] | None = None) -> Iterator[Filler]:
        """The prepositional phrases inside these, or those after it, but not in their clauses."""
        tree, after = self.tree, (one for one in self.own_fillers if one.head > self.head)
        fillers = after if fillers is None else fillers
        heads = [one.head for one in fillers if one.role != TIME_ROLE]
        for head in heads:
            for word in tree.dependents(head, "nmod", "acl") if tree.upos[head] != "VERB" else ():
                if word > head and word not in self.others and (own := filler_at(tree, word)).link:
                    heads.append(word)
                    yield own

    def values(self) -> Iterator[tuple[Value, Filler | None]]:
        """Its own with their phrases, and then those in its governors' clauses."""
        seen = set()
        for filler in self.fillers:
            for value in values_in(self.sentence, filler):
                seen.add(value)
                yield value, filler
        tree, above = self.tree, self.tree.heads[self.head]
        heads = {self.head, *(one.head for one in self.governors)}
        if tree.relations[self.head] == "nsubj" and tree.lemmas[above] in VALUING:
            heads.add(above)
        clauses = tree.labelled(self.head, "acl:relcl") if self.is_a_noun else []
        heads.update(one for one in clauses if _gives_its_size(tree, one))
        for value in self.sentence.values:
            if value.start in self.others:
                continue
            if value not in seen and not heads.isdisjoint(words_over(tree, value)):
                yield value, None

    def _dependents(self) -> list[int]:
        """In "a takeover bid for Keldra", the first noun has the second one's phrases too."""
        tree, own = self.tree, self.tree.clause_head(self.head)
        heads = [own, *[tree.heads[own]] * (self.is_a_noun and tree.relations[own] == "compound")]
        is_predicated = self.is_a_noun and tree.dependents(own, "cop")
        # In "filed a suit against Keldra", the verb may have been given the noun's phrase.
        is_undertaken = self.is_a_noun and _is_undertaken(tree, own)
        later = tree.dependents(tree.heads[own], "obl") if is_undertaken else ()
        taken = [one for one in later if one > own and filler_at(tree, one).link in THING_LINKS]
        return taken + [
            word
            for head in heads
            for word in tree.dependents(head, *_DEPENDENTS)
            if word != own and tree.labels[word] != "compound:prt"
            if not (is_predicated and tree.relations[word] in ("nsubj", "obl", "advcl"))
        ]

    def _is_half_of(self, word: int, argument: StoredArgument) -> bool:
        """PropBank may make one role of "allowed Norvik to sell", which a question asks apart."""
        tree = self.tree
        halves = tree.dependents(tree.heads[word], "obj", "iobj", "xcomp")
        halves = [one for one in halves if argument.start <= one < argument.end]
        return len(halves) == 2 and word in halves and argument.head in set(halves) - {word}

    def _of_an_argument(self, argument: StoredArgument) -> Filler:
        role, head, start, end, confidence = argument
        role = role.removeprefix("C-").removeprefix("R-")
        tree = self.tree
        # The roles may point at the "Mr" or the "rival" before a name.
        while tree.labels[head] in ("compound", "nmod:desc") and start <= tree.heads[head] < end:
            head = tree.heads[head]
        return Filler(role, link_of(tree, head, start), "", head, start, end, confidence)

    def _placed(self, filler: Filler) -> Filler:
        tree, head, clause = self.tree, filler.head, self.tree.clause_head(self.head)
        is_own, place = tree.heads[head] == clause, ""
        if is_own and not self.is_a_noun:
            place = _PLACES.get(tree.labels[head]) or _PLACES.get(tree.relations[head], "")
        elif filler.end <= self.head and is_numbered(filler.role) and not self.is_a_noun:
            # In "it left and later fell", an active verb has the subject of the one before it.
            is_shared = tree.relations[head] in ("nsubj", "obj", "iobj") and not (
                self.is_passive
                or tree.dependents(clause, "nsubj")
                or tree.relations[clause] == "acl"
            )
            is_shared &= all(one.role != DOER_ROLE for one in self.proposition.arguments)
            place = SUBJECT if filler.role == DOER_ROLE or is_shared else OBJECT
        # A phrase is matched by its place or its link too, so doubt about its role counts less.
        confidence = max(filler.confidence, BY_THE_TREE * is_own)
        is_relative = len(filler.words) == 1 and tree.words[head] in tree.lexicon.relative_pronouns
        if is_relative and tree.labels[clause] == "acl:relcl":
            filler = filler_at(tree, tree.heads[clause], self.head)._replace(role=filler.role)
        return filler._replace(
            link="" if place else filler.link, place=place, confidence=confidence
        )

    def _with_roles(self, fillers: list[Filler]) -> list[Filler]:
        """The roles often miss a noun's parties, which its prepositions show."""
        found, taken = [], {one.role for one in fillers if one.link != COMPOUND}
        has_thing = any(one.link not in (COMPOUND, OWNER, *DOER_LINKS, "") for one in fillers)
        for one in fillers:
            is_a_name = one.link == COMPOUND and self.tree.upos[one.head] == "PROPN" and has_thing
            is_doer = one.link in (OWNER, *DOER_LINKS) or is_a_name
            role = DOER_ROLE if is_doer else "ARG1" if one.link in THING_LINKS else ""
            is_open = is_a_name or not (is_numbered(one.role) or one.role == TIME_ROLE)
            if role and role not in taken and is_open:
                one = one._replace(role=role)
                taken.add(role)
            found.append(one)
        return found

    def _parties_above(self) -> Iterator[tuple[int, str, str]]:
        """The head, role and place of each."""
        tree, head, above = self.tree, self.head, self.tree.heads[self.head]
        has_doer = any(one.role == DOER_ROLE or one.place == SUBJECT for one in self.own_fillers)
        if self.is_a_noun and (holder := _befallen(tree, head)) is not None:
            yield from ((thing, "ARG1", OBJECT) for thing in tree.dependents(holder, "nsubj"))
            return
        is_a_participle = tree.tag(head) in ("VBG", "VBN") and not self.is_a_noun
        is_a_participle &= not tree.dependents(head, "mark")
        if is_a_participle and tree.labels[head] in ("amod", "acl"):
            # "Rising prices", and "prices set in May".
            yield above, "", OBJECT if self.is_passive else SUBJECT
        elif not (has_doer or self.is_passive):
            doers = self._subject_of_its_triple() or self._doers_above()
            yield from ((doer, DOER_ROLE, SUBJECT) for doer in doers[:1])
        elif self.is_a_noun and tree.relations[head] == "obj" and tree.lemmas[above] in RECEIVING:
            # "Keldra rejected a bid from Norvik".
            yield from ((thing, "", OBJECT) for thing in tree.dependents(above, "nsubj"))

    def _subject_of_its_triple(self) -> list[int]:
        """Its head, the nearest first. The triple knows who hides in "accused Kim of hiding"."""
        tree, subject = self.tree, self.proposition.subject or ""
        for start in reversed(range(self.head if subject else 0)):
            ends = (
                range(start + 1, self.head + 1)
                if subject.startswith(tree.text(start, start + 1))
                else ()
            )
            for own in (range(start, end) for end in ends if tree.text(start, end) == subject):
                return [tree.head_of_name(one) for one in own if tree.heads[one] not in own][-1:]
        return []

    def _doers_above(self) -> list[int]:
        tree = self.tree
        for word, above in _governing(tree, self.head, beside=True):
            objects = tree.dependents(above, "obj") if tree.relations[word] == "xcomp" else []
            fillers = (one for own in events_in(self.sentence, above) for one in own.own_fillers)
            doers = [one.head for one in fillers if one.role == DOER_ROLE and one.head != word]
            if found := objects + doers + tree.labelled(above, "nsubj", "nmod:poss"):
                return found
        return []


def events_in(sentence: StoredSentence, head: int) -> list[Event]:
    return [Event(sentence, one) for one in sentence.propositions if one.head == head]


def _is_a_phrase(tree: Tree, argument: StoredArgument) -> bool:
    """A relative pronoun only repeats one."""
    if argument.role.startswith("R-"):
        return tree.upos[argument.head] in ("VERB", "ADJ")
    is_a_particle = tree.labels[argument.head] == "compound:prt"
    return not (is_a_particle or argument.role.startswith(_NO_PHRASES))


def _is_undertaken(tree: Tree, noun: int) -> bool:
    is_its_deed = tree.relations[noun] == "obj" and tree.lemmas[tree.heads[noun]] in UNDERTAKING
    return is_its_deed or bool(owners_by_a_verb(tree, noun))


def _befallen(tree: Tree, noun: int) -> int | None:
    """The head of "is the target of a bid" or of "is under attack"."""
    above, link = tree.heads[noun], tree.words_under(noun, "case")
    if link == ["under"] and tree.dependents(noun, "cop"):
        return noun
    return above if link == ["of"] and tree.lemmas[above] in TARGETS else None


def _gives_its_size(tree: Tree, clause: int) -> bool:
    """ "A bid that values it at $9m" does, and "a bid that it raised to $9m", as its object."""
    objects = tree.words_under(clause, "obj")
    is_the_object = all(one in tree.lexicon.relative_pronouns for one in objects)
    lemma = tree.lemmas[clause]
    return lemma in VALUING or (lemma in UNDERTAKING and is_the_object)


def _governing(tree: Tree, word: int, beside: bool) -> Iterator[tuple[int, int]]:
    """Each word with its governor, upwards. With `beside`, the first of two verbs is one."""
    while (above := tree.heads[word]) != ROOT:
        relation = tree.relations[word]
        if tree.upos[word] == "NOUN":
            # In "walked away from talks", the noun may hang from the adverb.
            above = tree.heads[above] if tree.relations[above] == "advmod" else above
            is_entered = relation == "obl" and tree.lemmas[above] in ENTERING
            governs = _is_undertaken(tree, word) or is_entered or relation == "compound"
        else:
            is_an_aim = relation in ("acl", "advcl") and is_an_infinitive(tree, word)
            is_beside = relation in ("conj", "advcl") and not tree.dependents(word, "nsubj")
            governs = relation == "xcomp" or is_an_aim or (beside and is_beside)
        if not governs:
            return
        yield word, above
        word = above
