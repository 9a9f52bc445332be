"""Which signature a word has over a clause, given how the two are joined (Karttunen 2012)."""

from ips_allennlp.facts import signatures as s
from ips_allennlp.facts.clause import Clause
from ips_allennlp.facts.phrases import marker_of
from ips_allennlp.facts.signatures import SIGNATURES, UNKNOWN, Signature, signature_in
from ips_allennlp.facts.stance import UNSAID, Stance
from ips_allennlp.facts.status._shapes import is_asking, is_inverted
from ips_allennlp.facts.status._sources import speaker
from ips_allennlp.propositions.features import GERUND, PARTICIPLE
from ips_allennlp.propositions.statuses import CLAIMED, DENIED, FACT, FORBIDDEN


def embedded(signature: Signature, governor: Clause) -> Stance:
    source = speaker(governor) if signature.has_source else None
    return signature.under(governor.stance, governor.head, source)


def unspoken(signature: Signature, outer: Stance, source: str | None = None) -> Stance:
    """Under a word that will be no part of the triple's relation."""
    return signature.under(outer, UNSAID, source)


def signature_for(governor: Clause, clause: Clause) -> Signature:
    tree, lexicon = clause.tree, clause.lexicon
    stated = signature_in(lexicon.finite, governor.lemma)
    end = tree.last[clause.head]
    if clause.marker in lexicon.doubts or (
        "?" in tree.words[end : end + 2] and is_inverted(clause)
    ):
        return s.QUESTION if stated == s.QUESTION or governor.lemma in lexicon.asking else UNKNOWN
    if found := _of_a_phrase(governor, clause):
        return found
    if clause.is_finite:
        if stated == UNKNOWN and _is_quoted_before(governor, clause):
            return s.SPEECH
        # Whether or not one knows how she left, she left.
        return s.FACTIVE if is_asking(clause) and stated != s.SPEECH else stated
    if clause.relation == "ccomp" and stated == s.SPEECH and not clause.marker:
        return s.SPEECH
    return _without_a_tense(governor, clause)


def _is_quoted_before(governor: Clause, clause: Clause) -> bool:
    """A verb that follows its own quotation is one of saying, whether or not it is listed."""
    quoted = clause.clauses.setting.quoted
    is_before = clause.relation == "ccomp" and clause.head < governor.head
    return is_before and clause.head in quoted and governor.head not in quoted


def _without_a_tense(governor: Clause, clause: Clause) -> Signature:
    lexicon, lemma = clause.lexicon, clause.tree.governing_lemma(governor.head)
    signature = signature_in(lexicon.infinite, lemma)
    # A noun such as "notice", or a verb with a particle, implies nothing of what the verb would.
    is_another_word = governor.upos == "NOUN" or clause.tree.labelled(governor.head, "compound:prt")
    if is_another_word and signature.affirmed == FACT and signature != s.FACTIVE:
        return UNKNOWN
    if clause.marker in lexicon.hindering and signature.affirmed != FORBIDDEN:
        return s.HINDRANCE if signature.affirmed == DENIED else UNKNOWN
    if signature == s.LEAVE and _only_enables(governor):
        return s.ATTEMPT
    if clause.marker not in lexicon.infinitive_markers:
        is_special = GERUND in clause.form and lemma in lexicon.with_gerund
        return signature_in(lexicon.with_gerund, lemma) if is_special else signature
    if governor.is_past and lemma in lexicon.in_the_past:
        return signature_in(lexicon.in_the_past, lemma)
    if lemma in lexicon.only_passive and PARTICIPLE not in governor.form:
        return UNKNOWN
    if signature == s.FACTIVE and not governor.is_past:
        return signature if clause.lemma in lexicon.news else UNKNOWN
    return SIGNATURES.get(lexicon.with_infinitive.get(lemma, ""), signature)


def _only_enables(verb: Clause) -> bool:
    """Data that "do not allow" a conclusion forbid nobody."""
    tree = verb.tree
    things = [
        one
        for one in verb.parts["nsubj"]
        if tree.upos[one] == "NOUN" and not verb.is_in(one, "authorities")
    ]
    return (
        bool(things)
        and verb.upos == "VERB"
        and not (verb.is_passive or tree.dependents(verb.head, "obj", "iobj", "obl"))
    )


def _of_a_phrase(governor: Clause, clause: Clause) -> Signature | None:
    """That of the `governor` with its adverb, particle, object or preposition, if it has one so."""
    tree, lexicon, lemma = clause.tree, clause.lexicon, governor.lemma
    beside = tree.words_under(governor.head, "advmod", "amod")
    stated, opened = signature_in(lexicon.finite, lemma), signature_in(lexicon.infinite, lemma)
    if lexicon.in_error.any_of(beside) and CLAIMED in (stated.affirmed, opened.affirmed):
        return s.HINDRANCE
    for word in governor.parts["compound"]:
        if found := _with_a_particle(governor, word, clause):
            return found
    if clause.is_finite:
        nouns = (governor.head, *governor.subjects)
        words = (own for one in nouns for own in (tree.words[one], *tree.words_under(one, "amod")))
        return UNKNOWN if stated == s.PROOF and lexicon.hardly_any.any_of(words) else None
    if found := with_an_object(governor, clause):
        return found
    if clause.marker in lexicon.opposing:
        return {s.INTENT: s.DENIAL, s.ORDER: s.BAN}.get(opened, UNKNOWN)
    for link in (marker_of(tree, one) for one in governor.parts["iobj"] if clause.is_infinitive):
        if found := SIGNATURES.get(lexicon.with_addressee.get(f"{lemma} {link}", "")):
            return found
    if clause.is_infinitive:
        return _with_a_degree(governor, beside)
    return SIGNATURES.get(lexicon.with_preposition.get(f"{lemma} {clause.marker}", ""))


def with_an_object(governor: Clause, clause: Clause) -> Signature | None:
    """ "Took the trouble to call"."""
    lexicon = clause.lexicon
    for word in governor.parts["obj"] if clause.marker in lexicon.noun_links else ():
        if found := lexicon.with_object.get(f"{governor.lemma} {clause.tree.lemmas[word]}"):
            return SIGNATURES[found]
    return None


def _with_a_degree(governor: Clause, beside: list[str]) -> Signature | None:
    """Whoever "was too tired to" or "has yet to" did not, and whoever "was kind enough to" did."""
    lexicon, before = governor.lexicon, governor.tree.words[governor.head - 2 : governor.head]
    if lexicon.not_yet.any_of(beside) and governor.lemma in lexicon.auxiliaries:
        return s.HINDRANCE
    if lexicon.excess.any_of(beside) and governor.upos in ("ADJ", "ADV"):
        return UNKNOWN if " ".join(before) in lexicon.eagerness else s.HINDRANCE
    if lexicon.sufficiency.any_of(beside):
        return s.SUCCESS if governor.lemma in lexicon.conduct and governor.is_past else UNKNOWN
    return None


def _with_a_particle(governor: Clause, particle: int, clause: Clause) -> Signature | None:
    tree, lexicon = clause.tree, clause.lexicon
    found = SIGNATURES.get(
        lexicon.with_particle.get(f"{governor.lemma} {tree.words[particle]}", "")
    )
    if found is None or clause.relation != "advcl":
        # One may "go on" with a speech, too.
        return None if found == s.SUCCESS and clause.is_finite else found
    # A gerund that follows at once is what such a verb needs, though parsed as an adverbial.
    is_next = tree.first[clause.head] == particle + 1 and tree.relations[particle + 1] != "punct"
    is_a_gerund = GERUND in clause.form and clause.marker in ("", *lexicon.completing)
    return (
        found if is_next and is_a_gerund and found.affirmed in (DENIED, UNKNOWN.affirmed) else None
    )


def completes(clause: Clause) -> bool:
    """Whether an adverbial clause is what its governor needs, as in "accused of lying"."""
    governor, lexicon = clause.parent, clause.lexicon
    if clause.is_finite or clause.head < governor.head:
        return False
    if _of_a_phrase(governor, clause):
        return True
    # "Tell off for" has nothing of the signature of "tell".
    if governor.lemma not in lexicon.infinite or clause.tree.labelled(
        governor.head, "compound:prt"
    ):
        return False
    if clause.is_infinitive and clause.marker in lexicon.purposes:
        return governor.upos == "ADJ"
    kind = lexicon.completing.get(clause.marker)
    is_implied = signature_in(lexicon.infinite, governor.lemma).affirmed == FACT
    return kind == "always" or (kind is not None and not is_implied)
