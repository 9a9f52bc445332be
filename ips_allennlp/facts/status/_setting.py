"""What the document does to a sentence: a list's lead-in, an open quotation, a quoted block."""

import re

from msgspec.structs import replace

from ips_allennlp.core.blocks import ITEM, PLAIN
from ips_allennlp.facts.clause import Clauses
from ips_allennlp.facts.phrases import is_negative, outside_asides
from ips_allennlp.facts.signatures import signature_in
from ips_allennlp.facts.stance import STATED, UNSAID, LeadIn, Setting, Stance, by
from ips_allennlp.facts.status._walk import stance_of
from ips_allennlp.propositions.features import BASE, GERUND, MODAL
from ips_allennlp.propositions.halves import spelled
from ips_allennlp.propositions.statuses import (
    CLAIMED,
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    POSSIBLE,
    REQUIRED,
)
from ips_allennlp.propositions.tree import ROOT, Tree

_ITEM_MARK = re.compile(r"\s*(?:[-*•–·▪◦]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)])")
_LINKING = ("PART", "ADP", "SCONJ", "ADV", "PUNCT")
_SINGLE = ("'", "‘", "`")
# A quotation mark that nothing has closed after this many sentences was a stray one.
_LONGEST_QUOTATION = 6


class Settings:
    """Takes one document's sentences in order, each with `at` and then with `passed`."""

    def __init__(self) -> None:
        self._block = PLAIN
        self._lead_in: LeadIn | None = None
        # Whether a list's items have begun, and had marks such as "(a)".
        self._has_marks = False
        # Whether each open quotation has single marks, and for how many sentences any has been.
        self._open: list[bool] = []
        self._age = 0

    def at(self, tree: Tree) -> Setting:
        before, self._block = self._block, (block := tree.sentence.block)
        if (block.speaker, block.quoted) != (before.speaker, before.quoted):
            self._lead_in, self._open = None, []
        # A list is over at the first sentence that does not look like its items.
        if self._has_marks and not _is_marked(tree):
            self._lead_in = None
        frame = (
            by(CLAIMED, source=block.quoted_from).because("quoted block", "")
            if block.quoted
            else STATED
        )
        return Setting(self._lead_in, self._quoted(tree, block.start != before.start), frame)

    def passed(self, clauses: Clauses) -> None:
        tree = clauses.tree
        self._age = self._age + 1 if self._open else 0
        if self._age > _LONGEST_QUOTATION:
            self._open = []
        if tree.words[-1] == ":":
            self._lead_in, self._has_marks = _lead_in(clauses), False
        elif self._lead_in is not None:
            self._has_marks = _is_marked(tree)
            starts_bare = not tree.features[0].isdisjoint((BASE, GERUND))
            if not (self._has_marks or starts_bare or tree.words[-1] not in ".!?"):
                self._lead_in = None

    def _quoted(self, tree: Tree, is_first: bool) -> frozenset[int]:
        marks, found, open_ = tree.lexicon.quotes, [], self._open
        if not open_ and not marks.any_of(tree.words):
            return frozenset()
        for place, word in enumerate(tree.words):
            if word in marks:
                is_single, opens = word in _SINGLE, _opens(tree, place)
                if opens or (opens is None and not open_ and not is_single):
                    # Each paragraph of a long quotation opens it again.
                    open_[0 if is_first and not place else len(open_) :] = [is_single]
                elif is_single in open_ and not (is_single and tree.relations[place] == "case"):
                    del open_[len(open_) - 1 - open_[::-1].index(is_single) :]
            elif open_:
                found.append(place)
        return frozenset(found)


def _opens(tree: Tree, mark: int) -> bool | None:
    kind = tree.lexicon.quotes[tree.words[mark]]
    if kind != "either":
        return kind == "opening"
    if tree.words[mark] in _SINGLE and tree.upos[mark] != "PUNCT":
        return False
    if not mark:
        # With a space after it, it may be the end of the sentence before.
        return tree.is_glued(1) or None
    # Where spaces do not tell, one after a number is for inches, and one after a word closes.
    before = tree.words[mark - 1][-1]
    closes = before.isdigit() or (tree.is_glued(mark) and before not in "([—–-:'\"")
    return False if closes and tree.opens(mark) is None else tree.opens(mark)


def _is_marked(tree: Tree) -> bool:
    is_item = tree.sentence.block.kind == ITEM or tree.tag(0) == "LS"
    return is_item or bool(_ITEM_MARK.match(tree.sentence.text or tree.words[0]))


def _lead_in(clauses: Clauses) -> LeadIn:
    tree, frame = clauses.tree, _frame(clauses)
    subject = _subject(tree)
    start = 0 if subject is None else tree.last[subject] + 1
    words = list(outside_asides(tree, start, tree.size - 1))
    verbs = [word for word in words if tree.upos[word] in ("VERB", "AUX", "ADJ")]
    verbs = [word for word in verbs if tree.relations[word] not in ("amod", "case")]
    first = 0 if subject is None else tree.first[subject]
    negatives = [word for word in (*range(first, start), *words) if is_negative(tree, word)]
    stance = _announced(tree, [*range(first, start), *words], verbs, negatives)
    # It breaks off where an item's verb would come: "The Tenant agrees not to:".
    if (
        subject is not None
        and verbs
        and all(tree.upos[one] in _LINKING for one in words if one > verbs[-1])
    ):
        stance = stance or by(POSSIBLE)
        stance = replace(stance, evidence=stance.evidence & {UNSAID})
        mention = tree.mention(subject, bool(tree.dependents(subject, "conj")))
        own = " ".join(spelled(tree, word) for word in words)
        return LeadIn(tree.text(first, start), own, frame.then(stance), frame, mention)
    status = stance.status if stance else FORBIDDEN if negatives else REQUIRED
    has_terms = tree.lexicon.terms.any_of(tree.words[-4:])
    return LeadIn("", "", frame.to(status), frame, has_terms=has_terms)


def _subject(tree: Tree) -> int | None:
    """The last that is neither in brackets nor in an aside after the one before it."""
    found, words = None, list(range(tree.size))
    for word in range(tree.size):
        if tree.relations[word] == "nsubj" and word in words:
            is_main = tree.relations[tree.heads[word]] != "advcl"
            found, words = (
                word,
                list(outside_asides(tree, tree.last[word] + 1, tree.size)) if is_main else words,
            )
    return found


def _frame(clauses: Clauses) -> Stance:
    """Its items stand under its conditions, or after "if:" are themselves the conditions."""
    tree = clauses.tree
    stance = stance_of(clauses[tree.heads.index(ROOT)])
    whole = " ".join(stance.conditions).lower().split()
    ending = [word for word in tree.words[-5:] if word not in whole[:-1]]
    if tree.lexicon.conditioning.any_of(ending):
        return by(CONDITIONAL)
    return Stance(conditions=stance.conditions, depends=stance.depends) if whole else STATED


def _announced(
    tree: Tree, words: list[int], verbs: list[int], negatives: list[int]
) -> Stance | None:
    """What the last modal, or word such as "prohibited", says of the items."""
    for word in reversed(words):
        before, after = any(one < word for one in negatives), any(one >= word for one in negatives)
        if MODAL in tree.features[word] or (
            tree.upos[word] == "AUX" and tree.lemmas[word] in tree.lexicon.modals
        ):
            signature = signature_in(tree.lexicon.modals, tree.lemmas[word])
            return by(signature.denied if negatives else signature.affirmed, word)
        signature = signature_in(tree.lexicon.infinite, tree.lemmas[word])
        if signature.has_source and (word in verbs or len(verbs) < 2):
            stance = signature.under(by(DENIED if before else FACT, word), word, None)
            return stance.then(by(DENIED if after else FACT, word))
    return None
