"""What a sentence's tree says of who is meant: appositions, complements, subjects, quotations."""

from ips_allennlp.core.names import ORGANISATION, PERSON, PLACE
from ips_allennlp.entities._spans import IN_A_NAME
from ips_allennlp.entities._words import words_of
from ips_allennlp.entities.names import is_a_place, is_coined
from ips_allennlp.facts.triples import described
from ips_allennlp.languages.en import LABELLED
from ips_allennlp.lexicon import is_common_word
from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.propositions.features import ASKING, PLURAL

Restrictions = dict[str, set[str]]

_POINTING_BACK = frozenset("same said aforementioned aforesaid above whole entire own".split())
_GENDERS = ("male", "female", "neuter")


def is_a_mention(tree: Tree, word: int) -> bool:
    """An empty "it" stands for nothing, and nor does a title, or the month of "3 May".

    A lone "this" stands for an event far more often than for a thing, and events are no entities.
    Nor are times, of which "that year" and "the next year" would be given each other's words.
    """
    head, label = tree.heads[word], tree.labels[word]
    is_in_a_date = (
        label == "nmod:unmarked" and abs(head - word) == 1 and tree.words[head][0].isdigit()
    )
    is_empty = tree.relations[word] == "expl" or (
        label == "nsubj"
        and tree.words[word] == "it"
        and tree.lemmas[head] in words_of(tree.language).impersonal
        and _has_a_content(tree, head)
    )
    is_pointing = tree.words[word] in tree.lexicon.definite and not tree.children[word]
    year = tree.words[word].removesuffix("s")
    times = tree.lexicon.periods if tree.upos[word] == "PROPN" else tree.lexicon.durations
    is_a_time = tree.lemmas[word].lower() in times or (len(year) == 4 and year.isdigit())
    # The "its" of "for its part" only announces the subject.
    is_fixed = (
        label == "nmod:poss"
        and f"{tree.words[word - 1]} {tree.words[head]}" in words_of(tree.language).announcing
    )
    if tree.upos[word] == "PRON" and (is_fixed or is_in_capitals(tree, word)):
        return False
    return not (is_empty or is_in_a_date or is_pointing or is_a_time or label == "nmod:desc")


def is_in_capitals(tree: Tree, word: int) -> bool:
    """As an acronym is, which may spell a pronoun."""
    token = tree.sentence.tokens[word]
    return len(token) > 1 and token.isupper() and not tree.text(0, tree.size).isupper()


def opens_with_a_coinage(tree: Tree, word: int) -> bool:
    """A sentence's first capital tells the tagger nothing, so it may take a name for a noun."""
    token = tree.sentence.tokens[word]
    return word == 0 and tree.upos[0] in ("NOUN", "ADJ") and token.istitle() and is_coined(token)


def _has_a_content(tree: Tree, verb: int) -> bool:
    """A long clause after "that" may be parsed as another verb's."""
    is_opened = tree.lexicon.complementizers.any_of(tree.words[verb + 1 : verb + 2])
    return is_opened or bool(tree.dependents(verb, "ccomp", "csubj"))


def restrictions(tree: Tree, noun: int) -> Restrictions:
    """The words that tell one such thing from another, by their relation or preposition."""
    found: Restrictions = {}
    # The letter of "Exhibit A" is often parsed as an article.
    if tree.words[noun] in LABELLED and noun + 1 < tree.size:
        label = tree.sentence.tokens[noun + 1]
        found |= {"flat": {label.lower()}} if len(label) == 1 and label.isupper() else {}
    for child in tree.dependents(noun, "nmod", *IN_A_NAME):
        is_proper = tree.upos[child] == "PROPN"
        gender = None if is_proper else words_of(tree.language).pronouns.get(tree.words[child])
        if gender in _GENDERS:
            found["owner"] = {gender}
        elif gender is None and tree.words[child] not in _POINTING_BACK:
            if (kind := tree.relations[child]) == "nmod":
                kind = " ".join(tree.words[one] for one in tree.dependents(child, "case"))
            found.setdefault(kind, set()).add(tree.lemmas[child])
            # By its first letters, so that "Japan's" and "Japanese" agree.
            if child < noun and (is_proper or (child and tree.sentence.tokens[child].istitle())):
                found.setdefault("name", set()).add(tree.words[child][:3])
    return found


def origins(tree: Tree, noun: int, end: int) -> set[str]:
    """The first letters of "Swiss", "India's" or "Oslo-based", in a noun's phrase before `end`."""
    tokens, found = tree.sentence.tokens, set()
    for word in range(tree.first[noun], end):
        if tokens[word][0].isupper() and tree.upos[word] in ("ADJ", "PROPN"):
            kinds = [one.type for one in tree.sentence.names or () if one.start <= word < one.end]
            is_a_nation = tree.upos[word] == "ADJ" and (word or not is_common_word(tokens[word]))
            is_free = not {ORGANISATION, PERSON}.intersection(kinds)
            if PLACE in kinds or (is_free and (is_a_nation or is_a_place(tokens[word]))):
                found.add(tree.words[word][:3])
    return found


def rule_each_other_out(own: Restrictions, other: Restrictions) -> bool:
    """As "the red wire" and "the blue wire" do, but not that and "the wire on the left"."""
    return any(own[kind] - other[kind] and other[kind] - own[kind] for kind in own.keys() & other)


def is_an_apposition(tree: Tree, word: int) -> bool:
    """Whether a word and its head stand for one thing, one of them describing it."""
    if tree.relations[word] != "appos":
        return False
    head = tree.heads[word]
    if not tree.grammar.rewords:
        tags = {tree.upos[word], tree.upos[head]}
        is_plain = "(" not in tree.words[head:word] and not tree.dependents(word, "case", "conj")
        return tags == {"NOUN", "PROPN"} and is_plain
    is_plural = PLURAL in tree.features[head]
    is_several = is_plural and (tree.dependents(word, "conj") or PLURAL not in tree.features[word])
    # A name in brackets is as often a source, an author or an actor.
    is_an_aside = tree.words[tree.first[word]] == "(" and tree.upos[word] == "PROPN"
    return not (is_several or is_an_aside) and described(tree, word) is not None


def subject_of(tree: Tree, verb: int) -> int:
    """Its own, or the one that it shares with an earlier verb or takes from its governor; or -1."""
    while verb != ROOT:
        if own := tree.dependents(verb, "nsubj"):
            return own[0]
        relation, verb = tree.relations[verb], tree.heads[verb]
        if relation == "xcomp" and (own := tree.dependents(verb, "obj", "iobj")):
            return own[0]
        if relation not in ("conj", "xcomp"):
            break
    return -1


def described_by(tree: Tree, noun: int) -> int | None:
    """For the complement of "be", "become" or "as", the word that it is said of, or else -1."""
    known, head, relation = words_of(tree.language), tree.heads[noun], tree.relations[noun]
    if relation in ("nsubj", "nmod") and not tree.dependents(noun, "cop"):
        return None
    cases = tree.words_under(noun, "case", "mark")
    if tree.dependents(noun, "cop") and not tree.dependents(noun, "case"):
        verb, subject = noun, subject_of(tree, noun)
    elif relation == "xcomp" or (relation == "obj" and tree.lemmas[head] in known.turning):
        verb, subject = head, subject_of(tree, noun if relation == "xcomp" else head)
    elif relation == "obl" and cases and all(one in known.roles for one in cases):
        verb, subject = head, -1 if tree.dependents(head, "obj") else subject_of(tree, head)
    elif relation == "conj" and not cases and not tree.dependents(noun, "nsubj"):
        return described_by(tree, head) if tree.upos[head] == "NOUN" else None
    else:
        return None
    return -1 if tree.lexicon.negations.any_of(tree.words_under(verb, "advmod")) else subject


def kept_apart_from(tree: Tree, word: int) -> list[int]:
    """The words of its own clause and phrase that it cannot stand for, unless it is reflexive."""
    head, relation = tree.heads[word], tree.relations[word]
    if head == ROOT or tree.words[word].endswith(("self", "selves")):
        return []
    if relation in ("nmod", "compound"):
        # In "Lumio, the firm's largest unit", the firm is not Lumio.
        return [head, *[tree.heads[head]] * (tree.relations[head] == "appos")]
    if relation == "nsubj":
        others = _evidence_for(tree, head) + _relative_to(tree, head, word)
        objects = _objects_under(tree, head)
        # In "Orion and Lumio said that it would fail", neither speaks of itself.
        if (reporter := reporter_of(tree, word)) >= 0 and tree.words[word] == "it":
            partners = tree.dependents(reporter, "conj") * (not tree.is_one_name(reporter))
            others += [reporter, *partners] if partners else []
        # Nor is "he" the "Lee" of "he met Lee's son" or "he met the son of Lee".
        if tree.upos[word] == "PRON":
            objects += [one for own in objects for one in tree.dependents(own, "nmod")]
        return others + objects
    if relation not in ("obj", "iobj", "obl"):
        return []
    others = [one for one in tree.dependents(head, "obj", "iobj") if one != word]
    # One may take a thing "with him", or keep it "near her".
    is_beside = relation == "obl" and tree.upos[word] == "PRON" and others
    if is_beside:
        return others
    subject = subject_of(tree, head)
    # The "which" of "a deal which saved it" is the deal.
    is_relative = subject >= 0 and tree.words[subject] in tree.lexicon.relative_pronouns
    nouns = [tree.heads[head]] * (is_relative and tree.labels[head] == "acl:relcl")
    return [subject, *nouns, *others]


def pronouns_over(tree: Tree, word: int) -> list[int]:
    """The "it" of "it rejects the offer that the firm made", which that firm cannot be."""
    found, above = list[int](), word
    while (above := tree.heads[above]) != ROOT:
        found += (one for one in tree.dependents(above, "nsubj") if one < word)
    return [one for one in found if tree.upos[one] == "PRON" and ASKING not in tree.features[one]]


def _objects_under(tree: Tree, verb: int) -> list[int]:
    """The "Lumio" of "it sued Lumio" and of "it said that it plans to sue Lumio"."""
    found = [one for one in tree.dependents(verb, "obj", "iobj", "obl") if one > verb]
    for clause in tree.dependents(verb, "xcomp", "ccomp", "conj"):
        is_apart = tree.relations[clause] == "conj" and tree.dependents(clause, "nsubj")
        found += _objects_under(tree, clause) if clause > verb and not is_apart else []
    return found


def _relative_to(tree: Tree, clause: int, subject: int) -> list[int]:
    """The "Lee" of "Lee, whom he met"."""
    is_another = tree.labels[clause] == "acl:relcl" and ASKING not in tree.features[subject]
    return [tree.heads[clause]] * is_another


def subject_after(tree: Tree, word: int) -> int:
    """The "Ruiz" of "In her youth, Ruiz sailed", or else -1."""
    while (head := tree.heads[word]) != ROOT:
        if tree.relations[word] in ("obl", "advcl") and word < head:
            later = [one for one in tree.dependents(head, "nsubj") if one > word]
            if later:
                return later[0]
        word = head
    return -1


def announced_by(tree: Tree, pronoun: int) -> int:
    """The last word of the "Dana Keller" of "Dana Keller, she left", or else -1."""
    is_after_a_comma = pronoun > 1 and tree.words[pronoun - 1] == ","
    return pronoun - 2 if is_after_a_comma and tree.relations[pronoun] == "nsubj" else -1


def _evidence_for(tree: Tree, clause: int) -> list[int]:
    """The "data" of "the data shows that it works"."""
    subject = subject_of(tree, tree.heads[clause]) if tree.relations[clause] == "ccomp" else -1
    if subject < 0:
        return []
    words = [subject, *tree.dependents(subject, "nmod") * (tree.upos[subject] != "NOUN")]
    evidence = words_of(tree.language).evidence
    return (
        words
        if any(tree.lemmas[one] in evidence or tree.words[one] in evidence for one in words)
        else []
    )


def is_an_actor(tree: Tree, word: int) -> bool:
    """Whether it is the subject of a verb that takes a mind, such as "say" or "plan".

    The owner of "shareholders" or of an "offer" has one too.
    """
    verb, lexicon = tree.heads[word], tree.lexicon
    if tree.labels[word] == "nmod:poss":
        holdings = words_of(tree.language).holdings
        return tree.lemmas[verb] in holdings or tree.words[verb] in holdings
    if tree.labels[word] != "nsubj" or tree.upos[verb] != "VERB":
        return False
    lemma = tree.lemmas[verb]
    is_reporting = tree.relations[verb] == "parataxis" or tree.dependents(verb, "ccomp")
    if is_reporting and lexicon.finite.get(lemma) in ("speech", "belief", "denial", "intent"):
        return True
    return bool(tree.dependents(verb, "xcomp")) and lexicon.infinite.get(lemma) == "intent"


def reporter_of(tree: Tree, word: int) -> int:
    """The "Orion" of "Orion said that it had bought Lumio", or else -1."""
    verb = tree.heads[word]
    if tree.relations[word] != "nsubj" or tree.relations[verb] != "ccomp":
        return -1
    # "It was true" and "it was sold" are as often of something else.
    is_a_doer = tree.labels[word] == "nsubj" and tree.upos[verb] == "VERB"
    governor = tree.heads[verb]
    if tree.words[word] == "it" and not is_a_doer:
        return -1
    if tree.relations[governor] == "advcl" and not tree.dependents(governor, "nsubj"):
        governor = tree.heads[governor]
    subject = subject_of(tree, governor)
    if tree.labels[governor] == "acl:relcl" and subject >= 0 and ASKING in tree.features[subject]:
        subject = tree.heads[governor]
    return (
        subject if subject < word and not tree.dependents(tree.heads[verb], "obj", "iobj") else -1
    )


def owner_in_its_clause(tree: Tree, word: int, is_loose: bool = False) -> int:
    """The "Orion" of "Orion cut the price of its pumps" or "Orion's sale of its mill", or -1.

    With `is_loose`, the verb may be one without a subject of its own.
    """
    noun = tree.heads[word]
    if tree.labels[word] != "nmod:poss":
        return -1
    while tree.labels[noun] == "nmod":
        noun = tree.heads[noun]
        if owners := tree.labelled(noun, "nmod:poss"):
            return owners[0]
    relation, verb = tree.relations[noun], tree.heads[noun]
    is_alone = relation == "obj" or (relation == "obl" and not tree.dependents(verb, "obj"))
    return (_doer_of if is_loose else subject_of)(tree, verb) if is_alone else -1


def _doer_of(tree: Tree, verb: int) -> int:
    """Also the "Orion" of "Orion left after selling it" and "Orion's plan to sell it"."""
    while (subject := subject_of(tree, verb)) < 0:
        while tree.relations[verb] in ("conj", "xcomp"):
            verb = tree.heads[verb]
        if tree.relations[verb] != "advcl":
            owners = tree.labelled(tree.heads[verb], "nmod:poss")
            return owners[0] if owners and tree.labels[verb] == "acl" else -1
        verb = tree.heads[verb]
    return subject


def speaker_of(tree: Tree, word: int) -> int:
    """The subject of the verb that the quotation around this word belongs to, or else -1."""
    tags = tree.sentence.pos or ()
    opening = max((at for at, tag in enumerate(tags[:word]) if tag in ("``", "''")), default=-1)
    closing = next((at for at in range(word, len(tags)) if tags[at] == "''"), tree.size)
    if (opening >= 0 and tags[opening] == "''") or (opening < 0 and closing == tree.size):
        return -1
    while (head := tree.heads[word]) != ROOT and opening < head < closing:
        word = head
    verbs = [head] if tree.relations[word] in ("ccomp", "parataxis") else []
    for verb in (*verbs, *tree.dependents(word, "parataxis")):
        for subject in tree.dependents(verb, "nsubj"):
            if not opening < subject < closing:
                return subject
    return -1


def is_within_quotes(tree: Tree, word: int) -> bool:
    """By its sentence's own marks, for a language whose tags do not show a quotation."""
    quotes = {} if tree.grammar.rewords else tree.lexicon.quotes
    before, after = (
        [quotes[one] for one in words if one in quotes and one not in "'‘’"]
        for words in (tree.words[:word], tree.words[word:])
    )
    if "either" in before + after:
        return len(before) % 2 == 1 or (not before and len(after) == 1)
    return before[-1:] == ["opening"] or after[:1] == ["closing"]
