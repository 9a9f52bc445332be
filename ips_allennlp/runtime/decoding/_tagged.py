"""What both parsers decode word by word: tags, lemmas, names, and their predicates' senses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, count

import numpy

from ips_allennlp.core.graph import Edge, Graph, Sentence
from ips_allennlp.core.names import NAMES, Name
from ips_allennlp.runtime.decoding._names import choose_names, fitted_to_tags, linking_words
from ips_allennlp.runtime.decoding._rows import Mask
from ips_allennlp.runtime.decoding._scheme import HAPPENED, Scheme, WordScores
from ips_allennlp.runtime.decoding._senses import Predicate, candidates, foreign_predicates
from ips_allennlp.runtime.decoding._words import Column, Tags, predicted_tags
from ips_allennlp.text import plain_spelling


class TaggedBatch:
    def __init__(self, scheme: Scheme, scores: WordScores, sentences: Sequence[Sentence]) -> None:
        self.scheme, self._word_scores, self._sentences = scheme, scores, sentences
        self.lengths = numpy.array([len(sentence.tokens) for sentence in sentences])
        # An empty sentence has one stand-in word, which only the encoder sees.
        self.mask = numpy.arange(max(1, self.lengths.max())) < self.lengths[:, None]
        self.tags = predicted_tags(scheme, scores, sentences)

    def parses(
        self, graphs: Iterable[dict[str, Graph]], transitions: Iterable[tuple[str, ...]]
    ) -> list[Sentence]:
        """Tags that came with a sentence win over predicted ones."""
        return list(map(_parse, self._sentences, self.tags, self._names(), graphs, transitions))

    def _names(self) -> Sequence[tuple[Name, ...] | None]:
        """Like graphs, a model's own replace those that were given."""
        if not self.scheme.names:
            return [sentence.names for sentence in self._sentences]
        scores = self._word_scores.tags(NAMES)
        links = list(map(linking_words, self._sentences, (one.upos for one in self.tags)))
        chosen = choose_names(self.scheme.names, scores, links)
        return [
            tuple(fitted_to_tags(names, one, own.upos)) if names and own.upos else names
            for names, one, own in zip(chosen, self._sentences, self.tags, strict=True)
        ]

    def happened(self, place: int, predicates: Iterable[int]) -> dict[int, float]:
        if not self.scheme.has_factuality:
            return {}
        chances = self._word_scores.tags(HAPPENED)[place]
        return {word: float(chances[word]) for word in predicates}

    def lemmas(self, place: int) -> Sequence[str]:
        sentence = self._sentences[place]
        given = self.tags[place].lemmas or sentence.lemmas
        return given or tuple(map(plain_spelling, sentence.tokens))

    def predicates(
        self, name: str, is_predicate: Mask, members: Mask, trees: Sequence[Graph] | None
    ) -> list[Predicate]:
        """Those of the (batch, words) for which there is a sense, in the (batch,) `members`."""
        found: list[Predicate] = []
        for place in numpy.flatnonzero(members).tolist():
            lemmas, upos = self.lemmas(place), self.tags[place].upos
            own = list(compress(count(), is_predicate[place].tolist()))
            if self.tags[place].is_foreign and self.scheme.tasks[name].senses:
                tokens, tree = self._sentences[place].tokens, trees[place] if trees else Graph()
                found += foreign_predicates(place, own, tokens, self.tags[place], tree)
                continue
            if not own:
                continue
            words = [plain_spelling(token).lower() for token in self._sentences[place].tokens]
            leaving: dict[int, list[Edge]] = {word: [] for word in own}
            for edge in trees[place].edges if trees else ():
                if edge[0] in leaving:
                    leaving[edge[0]].append(edge)
            for word, edges in leaving.items():
                lemma, tag = lemmas[word].lower(), upos[word] if upos else None
                if senses := candidates(word, lemma, tag, words, edges if trees else None):
                    found.append(Predicate(place, word, senses))
        return found


def _parse(
    given: Sentence,
    tags: Tags,
    names: tuple[Name, ...] | None,
    graphs: dict[str, Graph],
    transitions: tuple[str, ...],
) -> Sentence:
    def either(own: Column, predicted: Column) -> Column:
        return own if predicted is None or set(own or ()) - {"_"} else predicted

    upos = either(given.upos, tags.upos)
    return replace(
        given,
        graphs=graphs,
        names=names,
        lemmas=either(given.lemmas, tags.lemmas),
        pos=either(given.pos, tags.pos),
        columns={**given.columns, "upos": upos} if upos else given.columns,
        transitions=transitions,
    )
