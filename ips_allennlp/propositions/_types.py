"""Propositions as plain data.

`predicate`, `head`, `start` and `end` count a sentence's tokens from 0. `start_char` and `end_char`
index the document, and are None if the words came without one. Ends are exclusive.
"""

from itertools import zip_longest
from typing import Any, NamedTuple

import msgspec

from ips_allennlp.core.values import Value
from ips_allennlp.languages import ENGLISH, language_for

VERB, NOUN, ADJECTIVE, AUXILIARY = KINDS = ("verb", "noun", "adjective", "auxiliary")


class Mention(msgspec.Struct, frozen=True, gc=False):
    """A phrase that stands for an `entity`, by its number in the document, from 1.

    The entity's `name` is its fullest mention, or None if it has only pronouns. `is_named` says
    that this is a proper name, which means the same in another document. It `is_group` if it is all
    of "Kim and Lee", whose `head` is also that of the mention "Kim". `confidence` is the chance
    that it stands for the entity. `id` is the same for all spellings of a proper name. `members`
    are the names of a group. A name `is_aliased` if it is the user's own. A subject that
    `is_dropped` has the words of its verb. `employer` is the firm that a title beside a person's
    name leaves unsaid.
    """

    head: int
    start: int
    end: int
    text: str
    start_char: int | None
    end_char: int | None
    entity: int
    name: str | None
    is_named: bool
    is_group: bool = False
    type: str | None = None
    confidence: float = 1.0
    id: str | None = None
    members: tuple[str, ...] = ()
    is_aliased: bool = False
    is_dropped: bool = False
    employer: str | None = None


class Phrase(msgspec.Struct, frozen=True, gc=False):
    head: int
    start: int
    end: int
    text: str
    start_char: int | None
    end_char: int | None
    entity: int | None = None


class Argument(msgspec.Struct, frozen=True, gc=False):
    """A phrase with its role. `gloss` describes the role, and `conjuncts` are empty or several.

    `resolved` is its text with its pronouns named, or None if it has none that has a name.
    """

    role: str
    gloss: str | None
    head: int
    start: int
    end: int
    text: str
    start_char: int | None
    end_char: int | None
    confidence: float
    conjuncts: tuple[Phrase, ...] = ()
    entity: int | None = None
    resolved: str | None = None


class Reason(msgspec.Struct, frozen=True, gc=False):
    """A `rule` that bore on a status, the `status` that it left, and the `words` that it read."""

    rule: str
    status: str
    words: str

    def __str__(self) -> str:
        return f"{self.rule}{f' ({self.words})' * bool(self.words)}: {self.status}"


class Proposition(msgspec.Struct, frozen=True, gc=False):
    """A predicate with its arguments, in the order of the sentence.

    `text` is the predicate as written, with its particle, and `gloss` describes its `sense`.
    `negation` holds the words that deny it. `context` holds those that it is reported, wished or
    supposed under, such as "refused" or "if". `confidence` is the chance that its sense and
    numbered phrases are all right. `status` is one of `STATUSES`, and `source` is who says,
    denies or plans it, if that is not the author. `condition` has the words of the "if", "unless"
    or "except" that it stands under, and `reasons` the rules that gave its status, outermost first.
    `date`, `amount` and `unit` are the values of its time and of its sum, if it has one of each.
    """

    predicate: int
    text: str
    lemma: str
    sense: str | None
    gloss: str | None
    kind: str
    negated: bool
    negation: str | None
    modal: str | None
    context: str | None
    confidence: float
    start_char: int | None
    end_char: int | None
    arguments: tuple[Argument, ...]
    status: str
    source: str | None
    condition: str | None = None
    reasons: tuple[Reason, ...] = ()
    date: str | None = None
    amount: int | float | None = None
    unit: str | None = None

    def argument(self, role: str) -> Argument | None:
        """The first argument with this role, if there is one."""
        return next((argument for argument in self.arguments if argument.role == role), None)

    def to_json(self) -> dict[str, Any]:
        return msgspec.to_builtins(self)

    def __str__(self) -> str:
        roles = ", ".join(f"{argument.role}: {argument.text}" for argument in self.arguments)
        return f"{'not ' * self.negated}{self.sense or self.lemma}({roles})"


class Triple(msgspec.Struct, frozen=True, gc=False):
    """A verb's proposition in plain words. A missing subject or object is an empty string.

    `further` holds the role and the text of each other argument, and `time` says when. A relation
    whose own words do not show its status begins with it: "[denied] bought".
    """

    subject: str
    relation: str
    object: str
    further: tuple[tuple[str, str], ...]
    proposition: Proposition
    subject_mention: Mention | None = None
    object_mention: Mention | None = None
    time: str | None = None
    # Each with its pronouns named, if it has any that have a name.
    subject_resolved: str | None = None
    object_resolved: str | None = None
    further_names: tuple[str | None, ...] = ()

    @property
    def subject_entity(self) -> str:
        """The name of the subject's entity, or else the subject with its pronouns named."""
        return by_its_entity(self.subject_mention, self.subject_resolved, self.subject)

    @property
    def object_entity(self) -> str:
        return by_its_entity(self.object_mention, self.object_resolved, self.object)

    @property
    def further_resolved(self) -> tuple[tuple[str, str], ...]:
        """`further`, with its pronouns named."""
        pairs = zip_longest(self.further, self.further_names)
        return tuple((role, named or text) for (role, text), named in pairs)

    @property
    def status(self) -> str:
        return self.proposition.status

    @property
    def source(self) -> str | None:
        return self.proposition.source

    @property
    def condition(self) -> str | None:
        return self.proposition.condition

    def __str__(self) -> str:
        parts = (self.subject, self.relation, self.object, *(text for _, text in self.further))
        return " | ".join(parts).rstrip(" |").lstrip()


def by_its_entity(mention: Mention | None, resolved: str | None, text: str) -> str:
    """A phrase's name, or else its own words with their pronouns named.

    An entity's description replaces a pronoun, or a phrase whose words it has. Half of the links
    between two nouns, such as "the strike" and "the plan", are wrong.
    """
    name = mention and mention.name
    if mention and name and not (mention.is_named or mention.members):
        lexicon = language_for(ENGLISH).grammar.lexicon
        own = {*mention.text.lower().split()}.difference(lexicon.definite, lexicon.indefinite)
        name = name if " " not in mention.text or own.issubset(name.lower().split()) else None
    return name or resolved or text


class Facts(NamedTuple):
    """All that one sentence says."""

    propositions: tuple[Proposition, ...]
    triples: tuple[Triple, ...]
    # None where nothing has looked for them.
    mentions: tuple[Mention, ...] | None = None
    language: str = ENGLISH
    values: tuple[Value, ...] = ()
