"""What an index has that is near to a question without rows."""

import json
import sqlite3
from collections.abc import Iterator
from difflib import get_close_matches

from ips_allennlp.asking._patterns import Pattern
from ips_allennlp.asking._search import fixed_phrases
from ips_allennlp.index import words_of

_MOST_SHOWN = 6
_VERBS_OF_NAMES = f"""
    SELECT propositions.lemma FROM entities
    CROSS JOIN mentions ON mentions.document_id = entities.document_id AND mentions.entity = number
    CROSS JOIN propositions USING (sentence_id)
    CROSS JOIN arguments ON proposition_id = propositions.id AND arguments.entity = number
    WHERE is_named AND name IN (SELECT value FROM json_each(?)) AND kind = 'verb'
    GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT {_MOST_SHOWN}"""
# Each step goes to the next lemma in the index, so the time is that of the lemmas, not the rows.
_LEMMAS = """
    WITH RECURSIVE each(lemma) AS (
        SELECT min(lemma) FROM propositions UNION ALL
        SELECT (SELECT min(lemma) FROM propositions WHERE lemma > each.lemma) FROM each
        WHERE lemma IS NOT NULL)
    SELECT lemma FROM each WHERE lemma IS NOT NULL"""


def hints(
    database: sqlite3.Connection, pattern: Pattern, names: dict[str, set[str]]
) -> Iterator[str]:
    if not database.execute("SELECT 1 FROM propositions").fetchone():
        yield "The documents have no parsed sentence."
        return
    phrases = (one for one in fixed_phrases(pattern.phrases) if not one.is_a_term)
    for text in [one.text for one in phrases if one.is_a_name or names[one.text]]:
        if not names[text]:
            near = _names_near(database, text)
            yield f"No name '{text}' is in the documents.{_listed(' The nearest are', near)}"
        elif verbs := database.execute(_VERBS_OF_NAMES, [json.dumps([*names[text]])]).fetchall():
            yield _listed(f"The commonest verbs of '{text}' are", [verb for (verb,) in verbs])
    has_verb = database.execute("SELECT 1 FROM propositions WHERE lemma = ?", [pattern.lemma])
    if not (pattern.action or has_verb.fetchone()):
        lemmas = [lemma for (lemma,) in database.execute(_LEMMAS)]
        near = get_close_matches(pattern.lemma, lemmas, _MOST_SHOWN, 0.7)
        yield f"The documents never say '{pattern.lemma}'.{_listed(' The nearest are', near)}"


def _names_near(database: sqlite3.Connection, text: str) -> list[str]:
    """A misspelt name most often keeps the first letter of one of its words."""
    query = "SELECT word, name FROM names WHERE word >= ? AND word < ? || char(1114111)"
    found: dict[str, None] = {}
    for word in words_of(text):
        names: dict[str, list[str]] = {}
        for own, name in database.execute(query, [word[0], word[0]]):
            names.setdefault(own, []).append(name)
        for near in get_close_matches(word, names, _MOST_SHOWN, 0.7):
            found |= dict.fromkeys(names[near])
    return get_close_matches(text, found, _MOST_SHOWN, 0)


def _listed(opening: str, words: list[str]) -> str:
    return f"{opening} {', '.join(words)}." if words else ""
