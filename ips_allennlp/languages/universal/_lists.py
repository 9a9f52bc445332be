"""The words that the universal rules ask a language for. All are in lower case."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ips_allennlp.propositions.signatures import Signature
from ips_allennlp.propositions.stance import DENIED, FORBIDDEN, PLANNED, POSSIBLE, REQUIRED

Words = frozenset[str]
_NONE: Words = frozenset()

# What a modal verb makes of its infinitive: alone, and with a negation.
ABILITY = Signature(POSSIBLE, DENIED)
PERMISSION = Signature(POSSIBLE, FORBIDDEN)
DUTY = Signature(REQUIRED, FORBIDDEN)
FUTURE = Signature(PLANNED, DENIED)
GUESS = Signature(POSSIBLE, POSSIBLE)


@dataclass(frozen=True)
class Lists:
    # Adverbs and conjunctions that deny a verb, and pronouns and determiners that do.
    negations: Words = _NONE
    negative_pronouns: Words = _NONE
    # Two words that deny nothing: "not only".
    focus_adverbs: Words = _NONE
    # A negation that is only the first half of one, and the second half of its "only".
    half_negations: Words = _NONE
    restrictions: Words = _NONE
    # The lemma of each irregular form of the verbs below, which a model may never have seen.
    irregular: Mapping[str, str] = field(default_factory=dict)
    # By lemma, or by a form that differs from its lemma's.
    modals: Mapping[str, Signature] = field(default_factory=dict)
    # The verbs that are modals only with one of these words before the infinitive.
    modal_links: Mapping[str, Words] = field(default_factory=dict)
    # The lemmas of the auxiliaries of tenses and of the passive. Any other leaves a clause open.
    auxiliaries: Words = _NONE
    agent_markers: Words = _NONE
    relative_pronouns: Words = _NONE
    reflexives: Words = _NONE
    # The words and phrases that open a clause: "if", "when", "because", "in order to", "without".
    conditions: Words = _NONE
    times: Words = _NONE
    givens: Words = _NONE
    purposes: Words = _NONE
    privatives: Words = _NONE
    # "As if", and the "whoever" that opens a subject clause.
    pretences: Words = _NONE
    generics: Words = _NONE
    # "Whether", "or" and "according to".
    doubts: Words = _NONE
    choices: Words = _NONE
    attributions: Words = _NONE
    # What stands for "says" before a speaker's name, in a clause without a verb.
    tags: Words = _NONE
    # One of each, as in "next week", makes the present tense a plan.
    to_come: Words = _NONE
    periods: Words = _NONE
    # A clause that opens with its verb, or with "please", is an order if its subject is one of
    # these pronouns, as written, or if it has none and its verb has one of these endings.
    pleas: Words = _NONE
    addressees: Words = _NONE
    order_endings: tuple[str, ...] = ()
    # The endings that follow a whole infinitive, by the feature that they give, such as
    # `Tense=Fut`; and the ending of most infinitives.
    after_infinitive: Mapping[str, Words] = field(default_factory=dict)
    infinitive_ending: str = ""
    # The author's own pronoun.
    first_person: Words = _NONE
    # The status that an adverb or a phrase gives its clause, and embedding lemmas' signatures.
    adverbs: Mapping[str, str] = field(default_factory=dict)
    finite: Mapping[str, Signature] = field(default_factory=dict)
    infinite: Mapping[str, Signature] = field(default_factory=dict)
    # Whether a separable verb's lemma is its particle and its stem as one word.
    joins_particles: bool = False
    # Whether a main clause in the present subjunctive reports another's words.
    has_reporting_mood: bool = False
    # Whether a clause that opens with its verb is a condition, or else an order.
    inverts_conditions: bool = False
