"""What earlier sentences do to the next: a list's lead-in, and a quotation that is still open."""

import re
from typing import NamedTuple

from ips_allennlp.languages.en._clauses import has_negative, spelled
from ips_allennlp.languages.en.statuses._signatures import OPEN
from ips_allennlp.languages.en.statuses._verb_group import modal_status
from ips_allennlp.propositions import Mention
from ips_allennlp.propositions.stance import (
    CONDITIONAL,
    DENIED,
    FACT,
    FORBIDDEN,
    POSSIBLE,
    REQUIRED,
    STATED,
    UNSAID,
    Stance,
    by,
)
from ips_allennlp.propositions.tree import Tree

_CONDITIONS = {"if", "unless", "provided", "condition", "conditions", "when", "whenever"}
_ITEM_MARK = re.compile(r"\s*(?:[-*•–·▪◦]|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)])")
_LINKING = ("PART", "ADP", "SCONJ", "ADV", "PUNCT")
_QUOTES = {'"', "“", "”", "``", "''"}
# A quotation mark that nothing has closed after this many sentences was a stray one.
_LONGEST_QUOTATION = 6


class LeadIn(NamedTuple):
    """For an item that is a bare verb, `subject` and `words` come before it, and it has `stance`.

    An item that is a whole clause stands within `frame`. It `has_terms` if it ends as
    "on these conditions:" does.
    """

    subject: str
    words: str
    stance: Stance
    frame: Stance
    mention: Mention | None = None
    has_terms: bool = False


class Setting(NamedTuple):
    lead_in: LeadIn | None = None
    # How many sentences a quotation has been open for.
    quoted: int = 0
    # Whether a list's items have begun, and had marks such as "(a)".
    has_marks: bool = False
    depth: int = 0

    def at(self, tree: Tree) -> "Setting":
        """A list is over at the first sentence that does not look like its items."""
        return self._replace(lead_in=None) if self.has_marks and not _is_marked(tree) else self


NO_SETTING = Setting()


def following(setting: Setting, tree: Tree) -> Setting:
    """The setting of the sentence after this one."""
    is_open = is_quoted(setting, tree, tree.size) and setting.quoted < _LONGEST_QUOTATION
    quoted = is_open * (setting.quoted + 1)
    depth = is_open * _depth(setting, tree, tree.size)
    if tree.words[-1] == ":":
        return Setting(_lead_in(tree), quoted, depth=depth)
    is_marked = _is_marked(tree)
    goes_on = is_marked or tree.words[-1] not in ".!?" or _starts_bare(tree)
    return Setting(setting.lead_in if goes_on else None, quoted, is_marked, depth)


def is_quoted(setting: Setting, tree: Tree, position: int) -> bool:
    return _depth(setting, tree, position) > 0


def _depth(setting: Setting, tree: Tree, position: int) -> int:
    """How many quotations are open before a word."""
    depth = setting.depth
    for place, word in enumerate(tree.words[:position]):
        # After a number, a straight mark that would open a quotation is one for inches.
        if word in _QUOTES and (depth or not (place and tree.words[place - 1][-1:].isdigit())):
            opens = tree.opens(place) if word == '"' else word in ("“", "``")
            if opens or (opens is None and not depth):
                # Each paragraph of a long quotation opens it again.
                depth = depth + 1 if place else 1
            else:
                depth = max(0, depth - 1)
    return depth


def _is_marked(tree: Tree) -> bool:
    return tree.tag(0) == "LS" or bool(_ITEM_MARK.match(tree.sentence.text or tree.words[0]))


def _starts_bare(tree: Tree) -> bool:
    return tree.tag(0) in ("VB", "VBG")


def _lead_in(tree: Tree) -> LeadIn:
    words = range(tree.size - 1)
    verbs = [word for word in words if tree.upos[word] in ("VERB", "AUX", "ADJ")]
    verbs = [word for word in verbs if tree.relations[word] not in ("amod", "case")]
    subjects = [word for word in words if tree.relations[word] == "nsubj"]
    frame = STATED if _CONDITIONS.isdisjoint(tree.words) else by(CONDITIONAL)
    stance = _announced(tree, verbs)
    # It breaks off where an item's verb would come: "The Tenant agrees not to:".
    is_cut_off = verbs and all(tree.upos[word] in _LINKING for word in words[verbs[-1] + 1 :])
    if is_cut_off and subjects and (last := tree.last[subjects[-1]]) < verbs[-1]:
        subject = tree.text(tree.first[subjects[-1]], last + 1)
        stance = stance or by(POSSIBLE)
        stance = stance._replace(evidence=stance.evidence & {UNSAID})
        mention = tree.mention(subjects[-1], bool(tree.dependents(subjects[-1], "conj")))
        return LeadIn(subject, spelled(tree, words[last + 1 :]), frame.then(stance), frame, mention)
    is_negated = has_negative(tree, 0, tree.size)
    status = stance.status if stance else FORBIDDEN if is_negated else REQUIRED
    has_terms = not {"conditions", "terms", "requirements"}.isdisjoint(tree.words[-4:])
    return LeadIn("", "", frame.then(by(status)), frame, has_terms=has_terms)


def _announced(tree: Tree, verbs: list[int]) -> Stance | None:
    """What the last modal, or word such as "prohibited", says of the items."""
    for word in reversed(range(tree.size)):
        before, after = has_negative(tree, 0, word), has_negative(tree, word, tree.size)
        if tree.tag(word) == "MD" or tree.words[word] == "cannot":
            is_negated = before or after
            return by(
                modal_status(spelled(tree, [word]).replace("cannot", "can"), is_negated), word
            )
        signature = OPEN.get(tree.lemma(word))
        if signature and signature.has_source and (word in verbs or len(verbs) < 2):
            stance = signature.under(by(DENIED if before else FACT, word), word, None)
            return stance.then(by(DENIED if after else FACT, word))
    return None
