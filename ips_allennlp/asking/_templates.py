"""From the parse of a template's stand-in to its pattern."""

from dataclasses import replace

from ips_allennlp.asking import _slots
from ips_allennlp.asking._events import Event, events_in
from ips_allennlp.asking._fillers import (
    COMPOUND,
    DOER_ROLE,
    OBJECT,
    SUBJECT,
    TIME_ROLE,
    Filler,
    filler_at,
    without_link,
)
from ips_allennlp.asking._leave import with_a_modal
from ips_allennlp.asking._patterns import Part, Pattern, Phrase
from ips_allennlp.asking._slots import EXAMPLE, Slot, StandIn
from ips_allennlp.asking._words import GUESSING, IDLE, PRONOUNS, WILDCARDS
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import PREDICATING_NOUN
from ips_allennlp.core.values import QUANTITY
from ips_allennlp.index import StoredProposition, StoredSentence
from ips_allennlp.lexicon import lemma_of, senses_of
from ips_allennlp.propositions import VERB, Tree, statuses

# The statuses that answer a question which is itself not a plain statement.
_ANSWERING = {
    statuses.DENIED: (statuses.DENIED, statuses.FORBIDDEN),
    statuses.FORBIDDEN: (statuses.FORBIDDEN,),
    statuses.REQUIRED: (statuses.REQUIRED,),
    statuses.PLANNED: (statuses.PLANNED, statuses.CONDITIONAL, statuses.POSSIBLE),
    statuses.POSSIBLE: (statuses.POSSIBLE, statuses.CONDITIONAL, statuses.PLANNED),
}
_USUAL_ROLES = {SUBJECT: DOER_ROLE, OBJECT: "ARG1"}
_MODIFYING = ("compound", "flat", "nummod", "amod")
_NESTED = ("nmod", "obl", "xcomp", "acl", "advcl", "conj")
_ONE_AT_A_TIME = "give each as a question of its own, and their rows make one table"


def pattern_of(sentence: StoredSentence, stand_in: StandIn) -> Pattern:
    tree = sentence.tree
    slots = {
        word: slot
        for slot, characters in stand_in.slots
        for word, (start, _) in enumerate(tree.sentence.offsets or ())
        if start in characters
    }
    event = _main_event(sentence, slots)
    joined = [one for one in tree.dependents(event.head, "conj") if tree.upos[one] == "VERB"]
    if joined or "or" in tree.words:
        raise InputError(f"it asks for more than one thing; {_ONE_AT_A_TIME}")
    pattern = _Builder(sentence, slots).pattern(event, range(tree.size))
    pattern.parts += (Part("", "", "", Phrase(slot)) for slot in stand_in.loose)
    placed = {slot for phrase in pattern.phrases for slot in phrase.slots}
    for slot in set(slots.values()) - placed:
        raise InputError(f"the parser finds no place for the slot '{slot.name}' in it. {EXAMPLE}")
    group = (event.head, *tree.dependents(tree.clause_head(event.head), "aux"))
    tags = {tree.tag(one) for one in group}
    pattern.is_about_now = bool(tags & {"VBZ", "VBP"}) and "VBN" not in tags
    own = event.proposition
    # Without a modal, "possible" is the model's doubt about so odd a sentence, and not the user's.
    is_a_guess = own.status == statuses.POSSIBLE and own.modal in (None, *GUESSING)
    is_open = (event.is_a_noun and not own.modal) or is_a_guess
    # Any verb matches an action, so there the status is all that the question says.
    wanted = (own.status,) if pattern.action and own.status in _ANSWERING else None
    if not is_open:
        pattern = replace(pattern, statuses=wanted or _ANSWERING.get(own.status, ()))
    return with_a_modal(pattern)


def _main_event(sentence: StoredSentence, slots: dict[int, Slot]) -> Event:
    """The root's, or the first verb's. In so short a text, a parser may take that for a noun."""
    tree = sentence.tree
    roots = [word for word in range(tree.size) if tree.heads[word] < 0]
    verbs = [one.head for one in sentence.propositions if one.kind == VERB]
    for head in (*roots, *verbs):
        event = _event_at(sentence, head)
        # The "does" of "does last" is no verb of its own.
        is_helping = tree.lemmas[head] == "do" and _senses(tree, head + 1, slots)
        # Nor is "Siemens cancelled flights" a kind of flights.
        has_a_verb = any(
            one - 1 in slots and tree.upos[one] == "VERB" for one in tree.children[head]
        )
        if event and not is_helping and (not event.is_a_noun or (event.fillers and not has_a_verb)):
            return event
    for word in range(1, tree.size):
        if tree.lemmas[word] != "do" and (senses := _senses(tree, word, slots)):
            lemma = senses[0].partition(".")[0]
            about = dict.fromkeys(StoredProposition._fields) | {"head": word, "arguments": []}
            about |= {"lemma": lemma, "sense": senses[0], "kind": VERB}
            return Event(sentence, StoredProposition(**about))  # type: ignore[arg-type]
    raise InputError(f"it has no verb that says what happened. {EXAMPLE}")


def _senses(tree: Tree, word: int, slots: dict[int, Slot]) -> tuple[str, ...]:
    """Those that it has if it is a verb, whatever it was taken for."""
    is_plain = word < tree.size and word not in slots and tree.upos[word - 1] != "DET"
    if not (is_plain and tree.upos[word] in ("VERB", "NOUN", "ADJ", "ADV")):
        return ()
    return senses_of(lemma_of(tree.words[word], "VERB", None, tree.lemmas[word]), "VERB", ())


def _event_at(sentence: StoredSentence, head: int) -> Event | None:
    """A copula's stands at the copula, and a light verb's at its noun."""
    heads = [*sentence.tree.dependents(head, "cop"), head]
    if sentence.tree.upos[head] == "ADJ" and sentence.tree.words[head].endswith("ed"):
        # A text may have the verb where the question has "is concerned".
        heads.reverse()
    events = (one for word in heads for one in events_in(sentence, word) if one.is_stated)
    event = next(events, None)
    for argument in event.proposition.arguments if event else ():
        if argument.role == PREDICATING_NOUN:
            return next(iter(events_in(sentence, argument.head)), event)
    return event


def _is_a_value(slot: Slot | None) -> bool:
    return slot is not None and slot.type in _slots.VALUED


def _is_a_place(slot: Slot | None) -> bool:
    return slot is not None and slot.type == _slots.PLACE


class _Builder:
    def __init__(self, sentence: StoredSentence, slots: dict[int, Slot]) -> None:
        self._sentence, self._tree, self._slots = sentence, sentence.tree, slots
        # Roles need not make a tree, so two predicates may each have the other.
        self._used: set[int] = set()

    def pattern(self, event: Event, within: range) -> Pattern:
        tree, own = self._tree, event.proposition
        self._used.add(event.head)
        fillers = [one for one in event.fillers if one.head in within and not self._is_idle(one)]
        fillers = [part for one in fillers for part in self._past_a_value(one)]
        fillers += self._left_over(event, fillers, within)
        fillers.sort(key=lambda one: one.head)
        fillers = [_apart_from(one, fillers) for one in fillers]
        parts = [Part(one.role, one.link, one.place, self._phrase(one)) for one in fillers]
        placed = {slot for one in parts for slot in one.phrase.slots}
        for word, slot in self._slots.items():
            if (
                word in within
                and word != event.head
                and slot not in placed
                and tree.upos[word] != "VERB"
            ):
                placed.add(slot)
                fillers.append(filler := self._loose(word, event))
                parts.append(Part("", filler.link, filler.place, Phrase(slot)))
        self._require(event, parts, fillers)
        if not own.arguments and {SUBJECT, OBJECT} <= {one.place for one in parts}:
            # The parser has missed the verb, whose two ends then have their usual roles.
            for part in parts:
                part.role = part.role or _USUAL_ROLES.get(part.place, "")
        return _with_action(Pattern(own.sense, own.lemma, parts, modal=own.modal))

    def _require(self, event: Event, parts: list[Part], fillers: list[Filler]) -> None:
        """Fixed words, the subject and the object. Without an object, the next phrase is one."""
        after = [
            part
            for part, filler in zip(parts, fillers, strict=True)
            if filler.head > event.head and part.role not in (TIME_ROLE, "ARG0")
            if not _is_a_value(part.phrase.slot)
        ]
        if after and all(one.place != OBJECT for one in after):
            after[0].is_required = True
            after[0].place = OBJECT if event.is_a_noun else after[0].place
        for part in parts:
            is_an_end = part.place in (SUBJECT, OBJECT) or (event.is_a_noun and part.role == "ARG0")
            part.is_required |= is_an_end or part.phrase.slot is None
            part.is_required &= not part.phrase.is_anything

    def _is_idle(self, filler: Filler) -> bool:
        is_empty = self._tree.words[filler.head] in IDLE or self._tree.upos[filler.head] == "ADP"
        return is_empty and filler.end - filler.start == 1

    def _past_a_value(self, filler: Filler) -> list[Filler]:
        """In "paid $500 for it" and "sold something to her", both phrases are the verb's."""
        tree, head = self._tree, filler.head
        after = [one for one in tree.dependents(head, "nmod", "acl") if head < one < filler.end]
        is_bare = tree.words[head] in WILDCARDS or _is_a_value(self._slots.get(head))
        if not is_bare:
            # "In which country did it store oil?" asks where the storing was.
            after = [one for one in after[-1:] if _is_a_place(self._slots.get(one))]
        if not after or filler_at(tree, after[0]).link == "of":
            return [filler]
        own = [filler_at(tree, one) for one in after]
        return [filler._replace(end=own[0].start), *own]

    def _left_over(self, event: Event, fillers: list[Filler], within: range) -> list[Filler]:
        """The slots and nouns that the parse has hung from nothing that it looks at."""
        tree, found = self._tree, list[Filler]()
        verbs = {event.head, *(one.head for one in event.governors)}
        for word in sorted(within, key=lambda one: tree.first[one] - tree.last[one]):
            is_needed = word in self._slots or tree.upos[word] in ("NOUN", "PROPN")
            is_placed = word in verbs or any(one.start <= word < one.end for one in fillers + found)
            if is_needed and not is_placed:
                found.append(self._loose(word, event))
        return found

    def _loose(self, word: int, event: Event) -> Filler:
        """Its preposition or its side of the verb says what it is."""
        own = filler_at(self._tree, word, event.head)
        link = "" if own.link == COMPOUND else own.link
        place = SUBJECT if word < event.head else OBJECT
        place = "" if link or _is_a_value(self._slots.get(word)) else place
        return own._replace(link=link, place=place)

    def _phrase(self, filler: Filler) -> Phrase:
        tree, head = self._tree, filler.head
        within = without_link(tree, filler).words
        slot, text = self._slots.get(head), tree.text(within.start, within.stop)
        if tree.lemmas[head] == "do" and head + 1 in within and tree.words[head + 1] in WILDCARDS:
            # All of "to do something" is what is asked for.
            return Phrase(self._slots.get(head + 1), is_an_action=True)
        event = _event_at(self._sentence, head) if tree.upos[head] == "VERB" else None
        if event and slot is None and event.head not in self._used:
            return Phrase(clause=self.pattern(event, within))
        for value in self._sentence.values:
            is_fixed = self._slots.keys().isdisjoint(range(value.start, value.end))
            is_known = value.value is not None and value.kind != QUANTITY
            if value.start <= head < value.end and is_fixed and is_known:
                return Phrase(value=value, text=text)
        children = [one for one in tree.children[head] if one in within]
        inner = {one: self._inner(one, within) for one in children}
        phrase = Phrase(slot, inner=list(filter(None, inner.values())))
        is_repeated = tree.words[head] in PRONOUNS and tree.relations[tree.heads[head]] == "advcl"
        if slot or tree.words[head] in WILDCARDS or is_repeated:
            return phrase
        own = [one for one in children if not inner[one] and tree.relations[one] in _MODIFYING]
        if tree.words[head] in tree.lexicon.periods:
            # "This year" is not "last year", even where neither has a date.
            own += (one for one in tree.dependents(head, "det") if tree.words[one] != "the")
        is_a_name = tree.upos[head] == "PROPN" or (head > 0 and tree.text(head, head + 1).istitle())
        words = {"noun": tree.lemmas[head], "modifiers": tuple(tree.lemmas[one] for one in own)}
        kinds = {"is_a_name": is_a_name, "is_a_noun": tree.upos[head] in ("NOUN", "PROPN")}
        return replace(phrase, text=text, **kinds, **words)  # type: ignore[arg-type]

    def _inner(self, word: int, within: range) -> tuple[str, Phrase] | None:
        tree, head, own = self._tree, self._tree.heads[word], filler_at(self._tree, word)
        own = own._replace(start=max(own.start, within.start), end=min(own.end, within.stop))
        slots = {self._slots[one] for one in range(own.start, own.end) if one in self._slots}
        is_a_name = tree.upos[word] == "PROPN" and tree.upos[head] != "PROPN"
        is_nested = tree.relations[word] in _NESTED and tree.tag(word) != "PRP$"
        if slots - {self._slots.get(head)} or (not slots and (is_a_name or is_nested)):
            phrase = self._phrase(own)
            return None if phrase.is_anything else (own.link or COMPOUND * (word < head), phrase)
        return None


def _apart_from(filler: Filler, others: list[Filler]) -> Filler:
    """Without a half that is a phrase of its own, as the "to sell" of "allowed Norvik to sell"."""
    for one in others:
        if one.head in filler.words and filler.head not in one.words:
            is_later = one.head > filler.head
            return filler._replace(end=one.start) if is_later else filler._replace(start=one.end)
    return filler


def _with_action(pattern: Pattern) -> Pattern:
    """ "What did she do?" and "What happened?" ask for the verb."""
    is_whole = pattern.lemma == "happen"
    for part in pattern.parts if is_whole or pattern.lemma == "do" else ():
        if part.phrase.slot and part.place == (SUBJECT if is_whole else OBJECT):
            parts = [one for one in pattern.parts if one is not part]
            return replace(pattern, parts=parts, action=part.phrase.slot, is_whole=is_whole)
    return pattern
