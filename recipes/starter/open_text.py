"""Unlabelled everyday English, for the teacher to label."""

import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ips_allennlp.core.graph import Sentence
from ips_allennlp.text import TextSplitter
from recipes.gold import letters

# Public-domain files in NLTK's data, with the number of words that each kind gives.
_PROSE = {
    "gutenberg/b[ru]*.txt": 60_000,  # children's stories
    "gutenberg/c*.txt": 110_000,  # Carroll and Chesterton
    "gutenberg/[ae]*.txt": 50_000,  # Austen and Edgeworth
    "state_union/[12][09][0789]*.txt": 100_000,  # speeches since 1970
}
_SIZES = range(4, 41)


def open_sentences(wordnet: Path, nltk: Path, held_out: set[str]) -> Iterator[tuple[str, ...]]:
    splitter, seen = TextSplitter("blank:en"), set(held_out)

    def fresh(sentences: Iterable[Sentence]) -> Iterator[tuple[str, ...]]:
        for sentence in sentences:
            if len(sentence.tokens) in _SIZES and letters(sentence.tokens) not in seen:
                seen.add(letters(sentence.tokens))
                yield sentence.tokens

    yield from fresh(splitter.with_words(Sentence(text=text)) for text in _examples(wordnet))
    for pattern, words in _PROSE.items():
        texts = (path.read_text("latin-1") for path in sorted(nltk.glob(pattern)))
        found = list(fresh(one for text in texts for one in splitter.sentences(_plain(text))))
        random.Random(0).shuffle(found)
        while words > 0 and found:
            words -= len(found[-1])
            yield found.pop()


def _examples(wordnet: Path) -> Iterator[str]:
    """WordNet writes its examples without a capital or a full stop, so most are given them."""
    chance = random.Random(0)
    for part, fewest_words in (("verb", 3), ("noun", 5), ("adv", 4), ("adj", 5)):
        for text in re.findall(r'"([^"\n]+)"', (wordnet / f"data.{part}").read_text()):
            text = text.strip().replace("`", "'")
            if len(text.split()) >= fewest_words:
                is_dressed = chance.random() < 0.85
                yield text[0].upper() + text[1:] + "." * text[-1].isalnum() if is_dressed else text


def _plain(text: str) -> str:
    """Without the underscores of italics, and the control characters of old files."""
    return re.sub(r"[_\x1a\x80-\xff]", "", text)
