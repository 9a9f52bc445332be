"""Finds in an index the sentences that may answer a pattern, and the names that it means."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from copy import deepcopy

from ips_allennlp.asking._actions import AS_A_RULE, FURTHEST_LEAD_IN
from ips_allennlp.asking._meanings import links_from
from ips_allennlp.asking._patterns import Pattern, Phrase
from ips_allennlp.asking._slots import PARTY
from ips_allennlp.asking._words import PARTS, TERMS, synonyms
from ips_allennlp.core.names import OTHER
from ips_allennlp.entities.names import Aliases, acronyms_of, joined_names, name_key, short_keys
from ips_allennlp.index import words_of
from ips_allennlp.languages.nouns import translations
from ips_allennlp.lexicon import is_common_word
from ips_allennlp.propositions import FACT

# Any number of values as one parameter, which is a JSON list.
_ANY = "(SELECT value FROM json_each(?))"
_OF_NAMES = f"""
    SELECT sentence_id FROM entities CROSS JOIN mentions
    ON mentions.document_id = entities.document_id AND entity = number
    WHERE is_named AND name IN {_ANY}"""
_OF_NOUNS = f"""
    SELECT sentence_id FROM arguments CROSS JOIN propositions ON id = proposition_id
    WHERE arguments.lemma IN {_ANY}"""
# The items of a list have their subject in its lead-in.
_OF_ITEMS = f"""
    SELECT item.id FROM anchors CROSS JOIN sentences AS lead ON lead.id = sentence_id
    CROSS JOIN sentences AS item ON item.id BETWEEN lead.id AND lead.id + {FURTHEST_LEAD_IN}
    WHERE lead.text LIKE '%:' AND +item.document_id = lead.document_id"""
_OF_PREDICATES = f"""
    SELECT sentence_id FROM propositions WHERE sense IN {_ANY}
    UNION ALL SELECT sentence_id FROM propositions WHERE lemma = ?"""
_HAS_PREDICATE = f"""
    SELECT 1 FROM propositions INDEXED BY propositions_by_sentence
    WHERE sentence_id = own.sentence_id AND (sense IN {_ANY} OR lemma = ?)"""
_OF_STATUSES = f"SELECT sentence_id FROM propositions WHERE status != '{FACT}' AND status IN {_ANY}"
_OF_KINDS = f"SELECT sentence_id FROM typed_values WHERE kind IN {_ANY}"


def fixed_phrases(phrases: Iterable[Phrase]) -> Iterator[Phrase]:
    """Those of a question that are words, at any depth."""
    for phrase in phrases:
        if phrase.noun:
            yield phrase
        yield from fixed_phrases(one for _, one in phrase.inner)
        yield from fixed_phrases(phrase.clause.phrases if phrase.clause else ())


def names_for(database: sqlite3.Connection, typed: str) -> set[str]:
    """The entities that have this name, or a longer or a shorter form of it."""
    key, words = name_key(typed), words_of(typed)
    forms = forms_near(database, typed)
    found = {name for form, name in forms if key == name_key(form) or key in short_keys(form)}
    shorter_keys = set(short_keys(typed)) if forms else set()
    shorter = {name for _, name in forms if name_key(name) in shorter_keys}
    if shorter:
        rivals = {own for name in shorter for _, own in forms_near(database, name)}
        types = types_of(database, {*found, *shorter, *rivals})
        joined = joined_names(dict.fromkeys({(typed, None), *types}, 1))
        found.update(pair[0] for pair in types if joined[pair] == joined[typed, None])
    # A name's first words stand for it, unless they are all of another.
    if key not in map(name_key, found):
        found.update(name for _, name in forms if words_of(name)[: len(words)] == words)
    return found


def forms_near(database: sqlite3.Connection, typed: str) -> set[tuple[str, str]]:
    """Each form of a name that has all of these words, or is short and has one, with its name."""
    words, query = words_of(name_key(typed)), "SELECT form, name FROM names WHERE word"
    whole = " INTERSECT ".join([f"{query} = ?"] * len(words[:10]))
    short = f"{query} IN {_ANY} AND length(form) < ?"
    parts = json.dumps([*words, *acronyms_of(typed)])
    found = set(database.execute(short, [parts, len(typed)]))
    return found.union(database.execute(whole, words[:10]) if words else ())


def types_of(database: sqlite3.Connection, names: Iterable[str]) -> list[tuple[str, str | None]]:
    query = f"SELECT DISTINCT name, type FROM entities WHERE is_named AND name IN {_ANY}"
    return database.execute(query, [json.dumps(list(names))]).fetchall()


def with_recorded(database: sqlite3.Connection, aliases: Aliases, names: Iterable[str]) -> Aliases:
    """The user's aliases, with those of these names that were the user's when they were indexed."""
    query = f"SELECT DISTINCT name FROM entities WHERE is_named AND is_aliased AND name IN {_ANY}"
    own = deepcopy(aliases)
    for (name,) in database.execute(query, [json.dumps(list(names))]):
        if own.name_for(name) is None:
            own.add("", name)
    return own


def candidates(
    database: sqlite3.Connection,
    pattern: Pattern,
    names: dict[str, set[str]],
    is_exact: bool,
    kinds: list[str],
) -> list[int]:
    """It starts from a name, or else a noun, and only then from the verb.

    `kinds` are those of the values that a row must have.
    """
    senses = json.dumps(list(links_from(pattern.sense, pattern.lemma, is_exact)))
    if (anchor := _anchor(pattern, names)) is not None:
        query = f"{_OF_NAMES} UNION ALL {_OF_NOUNS}"
        is_known = _is_always_a_name(database, anchor, names[anchor.text])
        lemmas = [] if is_known else _lemmas(anchor, is_exact)
        lemmas += [PARTY] * anchor.is_a_term
        values = [json.dumps(list(names[anchor.text])), json.dumps(lemmas)]
        if not (pattern.action or pattern.is_about_a_noun):
            own = f"SELECT sentence_id FROM (SELECT * FROM anchors UNION ALL {_OF_ITEMS}) AS own"
            query = f"WITH anchors AS ({query}) {own} WHERE EXISTS ({_HAS_PREDICATE})"
            values += [senses, pattern.lemma]
    elif not pattern.action:
        query, values = _OF_PREDICATES, [senses, pattern.lemma]
    elif pattern.statuses:
        # A party's "will" may be a duty.
        others = tuple(AS_A_RULE) * pattern.is_about_a_rule
        query, values = _OF_STATUSES, [json.dumps(pattern.statuses + others)]
    elif kinds:
        query, values = _OF_KINDS, [json.dumps(kinds)]
    else:
        query, values = "SELECT id FROM sentences", []
    return sorted({sentence for (sentence,) in database.execute(query, values)})


def _is_always_a_name(database: sqlite3.Connection, phrase: Phrase, names: set[str]) -> bool:
    """One word may be a term that is not always parsed as one, and so may "Effective Date"."""
    if not (phrase.is_a_name and names and (phrase.modifiers or phrase.inner)):
        return False
    is_ordinary = all(map(is_common_word, (*phrase.modifiers, phrase.noun)))
    return not is_ordinary or all(
        kind not in (None, OTHER) for _, kind in types_of(database, names)
    )


def _anchor(pattern: Pattern, names: dict[str, set[str]]) -> Phrase | None:
    """An item of a list may have its subject in another sentence."""
    if pattern.action and pattern.statuses:
        return None
    required = [one.phrase for one in pattern.parts if one.is_required]
    named = (one for one in fixed_phrases(required) if one.is_a_name and names[one.text])
    if (found := next(named, None)) or not pattern.is_a_copula:
        return found
    # Every text has "be", so its noun is by far the rarer. The index files no other words.
    nouns = (one for one in required if one.noun and one.is_a_noun)
    return next((one for one in nouns if pattern.is_about_a_noun or one.noun not in PARTS), None)


def _lemmas(phrase: Phrase, is_exact: bool) -> list[str]:
    if phrase.is_any_term:
        return list(TERMS)
    if is_exact or phrase.is_a_name:
        return [phrase.noun, *phrase.modifiers[: phrase.is_a_name]]
    alike = synonyms(phrase.noun) | synonyms(" ".join([*phrase.modifiers, phrase.noun]))
    nouns = [one.split()[-1] for one in alike]
    return nouns + [word for one in nouns for word in translations(one)]
