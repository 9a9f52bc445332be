"""A sentence's language, as the tags of a model of several languages show it."""

from collections.abc import Sequence

from ips_allennlp.languages import writing_of
from ips_allennlp.languages.verbs import verbs_of
from ips_allennlp.text import ENGLISH, language_of

VERBS = ("VERB", "AUX")
_OF_NO_LANGUAGE = ("PUNCT", "PROPN", "NUM", "SYM")


def language_by_tags(
    tokens: Sequence[str],
    pos: Sequence[str],
    upos: Sequence[str],
    usual: str | None,
    languages: Sequence[str],
) -> str:
    """One of the model's `languages`. `usual` is that of the paragraph or document, if known."""
    others = [code for code in languages if code != ENGLISH]
    verbs = [word for word, tag in zip(tokens, upos, strict=True) if tag in VERBS]
    # A name, a date or a heading may be tagged as any language's, so only a clause can differ.
    if usual in languages and not verbs:
        return str(usual)
    if not _are_universal(pos, upos):
        is_known = writing_of(ENGLISH).is_known
        is_borne_out = usual not in others or any(is_known(verb.lower()) for verb in verbs)
        return ENGLISH if is_borne_out else str(usual)
    if usual in others:
        return str(usual)
    # A sentence that is too short to tell gets the first, so its verbs decide.
    others.sort(key=lambda code: -sum(map(verbs_of(code).familiarity, verbs)))
    found = language_of(tokens, others)
    return found if found in others else others[0]


def _are_universal(pos: Sequence[str], upos: Sequence[str]) -> bool:
    """English has the Penn Treebank's tags, and any other language its UPOS with features."""
    tagged = zip(pos, upos, strict=True)
    own = [tag.startswith(kind) for tag, kind in tagged if kind not in _OF_NO_LANGUAGE]
    return 2 * sum(own) > len(own)
