"""Rewrites a plain question as a template, since parsers know statements far better.

"Who did Norvik buy Keldra from?" becomes "Norvik did buy Keldra from {who}".
"""

import re
from typing import NamedTuple

from ips_allennlp.asking import _slots
from ips_allennlp.asking._words import DIRECTING, LENGTHS, kind_of
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.values import DATE, DURATION, QUANTITY
from ips_allennlp.lexicon import is_word, lemma_of, senses_of
from ips_allennlp.propositions import Tree

_CIRCUMSTANCES = {
    "when": _slots.TIME,
    "where": _slots.LOCATION,
    "why": _slots.REASON,
    "how": _slots.MANNER,
    "how long": _slots.TIME,
    "how often": _slots.TIME,
    "how soon": _slots.TIME,
    "how quickly": _slots.TIME,
    "how old": DURATION,
    "how far": QUANTITY,
    "how fast": QUANTITY,
    "how much": _slots.AMOUNT,
    "how many": QUANTITY,
}
_QUESTION_WORDS = ("who", "whom", "whose", "what", "which", "when", "where", "why", "how")
_DO = ("do", "does", "did")
_MODALS = set("will wo would shall should must may might can ca cannot could".split())
_BE_AND_HAVE = set("am is are was were has have had".split())
BEFORE_A_BARE_VERB = (*_DO, *sorted(_MODALS))
HELPERS = {*BEFORE_A_BARE_VERB, *_BE_AND_HAVE}
_OWNERS = ("my", "your", "his", "her", "its", "our", "their")
_NEGATIONS = ("not", "n't", "never")
_IN_A_NOUN_PHRASE = ("NOUN", "PROPN", "ADJ")
_OPENS_A_NOUN_PHRASE = (*_IN_A_NOUN_PHRASE, "PRON", "DET", "NUM", "SYM")
_LINKS = ("ADP", "SCONJ")


class _Word(NamedTuple):
    """A token, or a phrase that has become a slot. `text` has the space before it."""

    text: str
    lower: str
    upos: str
    is_slot: bool = False
    is_loose: bool = False
    is_root: bool = False
    # Whether it is in a clause or a participle that only describes a noun.
    describes: bool = False


def template_of(tree: Tree) -> str:
    words = _with_slots(tree)
    if tree.tag(0) == "VB" and tree.words[0] not in HELPERS:
        raise InputError(f"it is an order, and no question. {_slots.EXAMPLE}")
    while words and words[-1].upos == "PUNCT":
        words.pop()
    if len(words) > 3 and words[0].is_slot and words[-1].lower == "worth":
        # "What is it worth?" asks how much it is.
        name = words[0].text.strip(" {}").partition(":")[0]
        words = [words[0]._replace(text=f" {{{name}:{_slots.AMOUNT}}}", lower="how"), *words[1:-1]]
    front = next((at + 1 for at, one in enumerate(words[:2]) if one.is_slot), 0)
    if front == 2 and words[0].upos not in _LINKS:
        front = 0
    asked, rest = words[:front], words[front:]
    statement: list[_Word] | None
    if asked and len(rest) > 1 and rest[0].lower in _BE_AND_HAVE and rest[1].lower == "there":
        # "How many ships were there?"
        near, last = ([], asked) if asked[-1].is_loose else (asked, [])
        statement = [rest[1], rest[0], *near, *rest[2:], *last]
    elif (statement := _uninverted(rest, asked)) is None:
        statement = rest + asked if asked and asked[-1].is_loose else words
    elif asked:
        at = len(statement) if front == 2 or asked[-1].is_loose else _gap(statement, asked[-1])
        statement[at:at] = asked
    return "".join(one.text for one in statement).strip()


def _with_slots(tree: Tree) -> list[_Word]:
    words, names, at = list[_Word](), set[str](), 0
    while at < tree.size:
        word, clauses = tree.words[at], _clauses_over(tree, at)
        is_a_link = word in ("when", "where") and tree.relations[tree.heads[at]] == "advcl"
        if word in _QUESTION_WORDS and not (at > 1 and (is_a_link or "acl" in clauses)):
            name, kind, after, at = _phrase(tree, at)
            while name in names:
                name = re.sub(r"\d*$", lambda found: str(int(found[0] or 1) + 1), name, count=1)
            names.add(name)
            text = f" {{{name}{f':{kind}' if kind else ''}}}{after}"
            words.append(_Word(text, word, "PRON", True, kind in (*_slots.CIRCUMSTANCES, DATE)))
            continue
        text = " " * (not tree.is_glued(at)) + tree.text(at, at + 1)
        text = text.lower() if at == 0 and (word in HELPERS or tree.upos[0] in _LINKS) else text
        if word == "'s" and at == 1 and words[0].is_slot:
            text, word = " is", "is"
        describes = not {"acl", "amod"}.isdisjoint(clauses)
        words.append(_Word(text, word, tree.upos[at], False, False, tree.heads[at] < 0, describes))
        at += 1
    return words


def _clauses_over(tree: Tree, word: int) -> list[str]:
    found = []
    while word >= 0:
        found.append(tree.relations[word])
        word = tree.heads[word]
    return found


def _phrase(tree: Tree, start: int) -> tuple[str, str | None, str, int]:
    """A slot's name and type, the words that stay after it, and where the phrase ends."""
    pair = " ".join(tree.words[start : start + 2])
    asking = pair if pair in _CIRCUMSTANCES else tree.words[start]
    if asking == "how" and tree.upos[start + 1 : start + 2] == ("ADJ",):
        # "How tall" asks for an amount.
        return re.sub(r"\W", "_", pair), _slots.AMOUNT, "", start + 2
    kind, end = _CIRCUMSTANCES.get(asking), (first := start + len(asking.split()))
    if asking in ("what", "which", "whose", "how many", "how much"):
        end = _end_of_nouns(tree, first)
    name = re.sub(r"\W", "_", tree.words[end - 1] if end > first else asking)
    if asking in ("what", "which") and end > first:
        # The noun only says what kind of thing is meant.
        kind, first = kind_of(tree.lemmas[end - 1]), end
    if asking == "how much" and end > first and tree.lemmas[end - 1] in LENGTHS:
        kind = DURATION
    if kind in _slots.VALUED and tree.words[end : end + 1] == ["of"]:
        # "How many tonnes of steel" and "what percentage of Keldra" are each one phrase.
        end = _end_of_nouns(tree, end + 1 + (tree.upos[end + 1 : end + 2] == ("DET",)))
    after = f" {tree.text(first, end)}" if end > first else ""
    if asking == "whose" and after:
        return asking, None, f"'s{after}", end
    return name, kind, after, end


def _end_of_nouns(tree: Tree, start: int) -> int:
    others = (at for at in range(start, tree.size) if tree.upos[at] not in _IN_A_NOUN_PHRASE)
    end = next(others, tree.size)
    if {"VERB", "AUX"}.isdisjoint(tree.upos):
        # A question has a verb, which "Which firm exports pumps?" may have had tagged as a noun.
        verbs = (at for at in range(start + 1, end) if verb_of(tree.words[at]))
        return next((at for at in verbs if tree.upos[at - 1] == "NOUN"), end)
    return end


def _uninverted(words: list[_Word], asked: list[_Word]) -> list[_Word] | None:
    """With its first auxiliary after its subject. None if the subject is what is asked for."""
    if not words or words[0].lower not in HELPERS:
        return None
    end = 1 + (len(words) > 1 and words[1].lower in _NEGATIONS)
    helper, rest = words[:end], words[end:]
    # An adjective opens a subject only if a noun follows, as none does in "is liable for".
    following = next((one for one in rest if one.upos not in ("ADV", "ADJ")), None)
    if following is None:
        return None
    # A name that is typed without its capital is often tagged as a verb.
    is_a_name = following.upos == "VERB" and not (
        is_word(following.lower) or verb_of(following.lower)
    )
    if following.upos not in (*_OPENS_A_NOUN_PHRASE, "X") and not (
        is_a_name and helper[0].lower in _DO
    ):
        return None
    verb = _verb_in(rest, needs_one=helper[0].lower not in _BE_AND_HAVE)
    is_a_phrase = bool(asked) and not asked[-1].is_loose
    if verb is None:
        if is_a_phrase and rest[-1].upos not in _LINKS:
            # What is measured is the subject: "How tall is the tower?"
            is_measured = asked[-1].lower == "how" and asked[-1].text.endswith("}")
            return [*rest, *helper] if is_measured else None
        roots = [at for at, one in enumerate(rest) if one.is_root and at]
        verb = _phrase_start(rest, roots[0]) if roots else _subject_end(rest, bool(asked))
    while verb > 1 and rest[verb - 1].lower in (*_NEGATIONS, "to"):
        verb -= 1
    helper[0] = helper[0]._replace(text=" " + helper[0].text.strip())
    return [*rest[:verb], *helper, *rest[verb:]]


def _verb_in(words: list[_Word], needs_one: bool) -> int | None:
    """A question's verb is often tagged as a noun, so after "did" one that can be a verb is."""
    verbs = [at for at, one in enumerate(words) if at and one.upos in ("VERB", "AUX")]
    # The verbs of "the fee for joining" and "the right to leave" go with no helper.
    verbs = [at for at in verbs if not (words[at - 1].upos in _LINKS and _is_a_gerund(words[at]))]
    verbs = [at for at in verbs if words[at - 1].lower != "to"]
    verbs = [at for at in verbs if not needs_one or _is_bare(words[at])]
    if verbs := [at for at in verbs if not words[at].describes] or verbs[-1:]:
        return verbs[0]
    for at, one in list(enumerate(words))[1:] if needs_one else ():
        is_plain = one.text.islower() and words[at - 1].upos != "DET" and one.upos not in _LINKS
        if is_plain and verb_of(one.lower) == one.lower:
            words[at] = one._replace(upos="VERB")
            return at
    return None


def verb_of(word: str) -> str | None:
    """The verb of which a word can be the bare form, or the regular one in "s" or "ed"."""
    tag = "VBD" if word.endswith("ed") else "VBZ" if word.endswith("s") else "VB"
    lemma = lemma_of(word, "VERB", tag, word)
    is_regular = tag != "VB" or lemma == word
    return lemma if is_regular and is_word(lemma) and senses_of(lemma, "VERB", ()) else None


def _is_a_gerund(word: _Word) -> bool:
    return word.lower.endswith("ing") and verb_of(word.lower) != word.lower


def _is_bare(word: _Word) -> bool:
    """Whether it can follow "did". A verb that the lexicon lacks can, by its spelling."""
    if word.upos == "AUX" or verb_of(word.lower) == word.lower:
        return True
    return not (verb_of(word.lower) or word.lower.endswith(("s", "ed", "ing")))


def _phrase_start(words: list[_Word], head: int) -> int:
    before = ("ADV",) if words[head].upos == "ADJ" else ("DET", "ADJ", "ADV", "NOUN", "ADP")
    while head > 1 + (words[0].upos == "DET") and words[head - 1].upos in before:
        head -= 1
        if words[head].upos == "DET":
            break
    return head


def _subject_end(words: list[_Word], has_slot: bool) -> int:
    # The "next" of "the next meeting" opens no phrase.
    after_a_noun = (at + 1 for at, one in enumerate(words[:-1]) if _may_end_a_phrase(one))
    opening = (at for at in after_a_noun if words[at].upos in ("DET", "ADJ"))
    return next(opening, len(words) - (words[-1].upos in _LINKS or not has_slot))


def _may_end_a_phrase(word: _Word) -> bool:
    return word.upos in ("NOUN", "PROPN", "PRON", "NUM") and word.lower not in _OWNERS


def _gap(words: list[_Word], asked: _Word) -> int:
    """Where the phrase would stand: after a preposition or a verb that lacks its object."""
    tags = [*(one.upos for one in words), "END"]
    verbs = [at for at, one in enumerate(words) if one.upos == "VERB" and not one.describes]
    first = verbs[0] if verbs else 0
    lowers, is_who = [*(one.lower for one in words), ""], asked.lower in ("who", "whom")
    if lowers[-3:-1] == ["to", "do"] and not is_who:
        return len(words)
    for at in range(first, len(words) - 1):
        # "Who did they call on to resign?" and "Who did they order to resign?"
        is_waiting = tags[at] == "ADP" or lowers[at] in DIRECTING
        if is_waiting and lowers[at + 1] == "to" and tags[at + 2] in ("VERB", "AUX") and is_who:
            return at + 1
    for at in range(len(words) - 1, first, -1):
        is_stranded = tags[at] in _LINKS or words[at].lower == "to"
        if is_stranded and (tags[at + 1] in ("END", *_LINKS) or words[at + 1].is_loose):
            return at + 1
    for verb in reversed(verbs):
        if tags[verb + 1] not in _OPENS_A_NOUN_PHRASE or words[verb + 1].is_loose:
            return verb + 1
    if verbs and is_who:
        return verbs[-1] + 1
    after = (at for at in range(first + 1, len(tags)) if tags[at] not in _OPENS_A_NOUN_PHRASE)
    return next(after) if verbs else len(words)
