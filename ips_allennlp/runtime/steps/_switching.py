"""Notices a sentence that is in another language than its paragraph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.runtime.decoding import has_universal_tags
from ips_allennlp.text import ENGLISH, language_of

_VERBS = frozenset(("VERB", "AUX"))


@dataclass(frozen=True)
class NoticeSwitches:
    """A model of several `languages` shows it by its tags. Another's rules would miss its "not"."""

    languages: tuple[str, ...]
    needs = ()
    gives = ()

    def __call__(self, parts: Iterable[Document]) -> Iterator[Document]:
        for part in parts:
            yield replace(part, sentences=[self._checked(one, part.language) for one in part])

    def _checked(self, sentence: ParsedSentence, language: str | None) -> ParsedSentence:
        # A name, a date or a heading may be tagged as any language's, so only a clause counts.
        if not (sentence.pos and sentence.upos) or _VERBS.isdisjoint(sentence.upos):
            return sentence
        is_foreign = has_universal_tags(sentence.pos, sentence.upos)
        if is_foreign == ((sentence.block.language or language or ENGLISH) != ENGLISH):
            return sentence
        others = [code for code in self.languages if code != ENGLISH or not is_foreign]
        found = language_of(sentence.tokens, others)
        # Its words must bear its tags out.
        if found not in (others if is_foreign else [ENGLISH]):
            return sentence
        return replace(sentence, block=sentence.block._replace(language=found))
