"""Notices a sentence that is in another language than its paragraph."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from ips_allennlp.documents import Document, ParsedSentence
from ips_allennlp.runtime.decoding import language_by_tags
from ips_allennlp.text import ENGLISH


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
        usual = sentence.block.language or language or ENGLISH
        if not (sentence.pos and sentence.upos and usual in self.languages):
            return sentence
        found = language_by_tags(
            sentence.tokens, sentence.pos, sentence.upos, usual, self.languages
        )
        if found == usual:
            return sentence
        place = sentence.place and sentence.place._replace(language=found)
        return replace(sentence, block=sentence.block._replace(language=found), place=place)
