"""How many gold lemmas and senses the lexicon gives, from gold tags and with no model.

python -m benchmarks.lexicon en_ewt-ud-dev.conllu.gz srl.dev.sdp
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from statistics import mean

from benchmarks.measuring import print_table
from ips_allennlp import Sentence, formats
from ips_allennlp.lexicon import lemma_of, senses_of


def lemma_rows(sentences: Sequence[Sentence]) -> Iterator[tuple[str, float]]:
    words = [
        word
        for one in sentences
        for word in zip(one.tokens, one.upos or (), one.pos or (), one.lemmas or (), strict=True)
    ]
    gold = [lemma for *_, lemma in words]
    plain = [word if upos == "PROPN" else word.lower() for word, upos, *_ in words]

    def corrected(guesses: Sequence[str]) -> list[str]:
        return [lemma_of(*word[:3], guess) for word, guess in zip(words, guesses, strict=True)]

    def share(lemmas: Sequence[str]) -> float:
        return 100 * mean(map(str.__eq__, lemmas, gold))

    start = time.process_time()
    lemmas = corrected(plain)
    seconds = time.process_time() - start
    yield "lemmas right, taking each word as its own lemma, %", share(plain)
    yield "the same, corrected, %", share(lemmas)
    yield "gold lemmas left as they are, %", share(corrected(gold))
    yield "microseconds a word, loading included", 1e6 * seconds / len(words)


def sense_rows(
    sentences: Sequence[Sentence], roles: Sequence[Sentence]
) -> Iterator[tuple[str, float]]:
    frames = {one.tokens: one.graph().frames for one in roles}
    found = []
    for one in sentences:
        context = {word.lower() for word in one.tokens}
        for word, sense in frames.get(one.tokens, {}).items():
            assert one.lemmas and one.upos
            found.append((sense, senses_of(one.lemmas[word], one.upos[word], context)))
    yield "gold sense is listed, %", 100 * mean(sense in listed for sense, listed in found)
    yield "gold sense is first, %", 100 * mean(sense in listed[:1] for sense, listed in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank")
    parser.add_argument("roles")
    arguments = parser.parse_args()
    sentences, roles = list(formats.read(arguments.treebank)), list(formats.read(arguments.roles))
    print_table(("measure", "value"), [*lemma_rows(sentences), *sense_rows(sentences, roles)])


if __name__ == "__main__":
    main()
