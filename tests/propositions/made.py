"""Parsed sentences written out by hand, so that these tests depend on no model."""

from dataclasses import replace

from ips_allennlp import Edge, Graph, Sentence
from ips_allennlp.core.limits import Limits
from ips_allennlp.documents import ParsedSentence
from ips_allennlp.facts import FactFinder
from ips_allennlp.propositions import Tree

_LEMMAS = {
    **dict.fromkeys(("is", "was", "were", "are", "been", "'s"), "be"),
    **dict.fromkeys(("did", "does"), "do"),
    **dict.fromkeys(("has", "had"), "have"),
}
_UPOS = {"VB": "VERB", "NN": "NOUN", "JJ": "ADJ", "RB": "ADV", "IN": "ADP", "DT": "DET"}


def made(tree, *predicates):
    """`tree` has `word/TAG/label/head` for each word, or `word/TAG` for the root.

    A predicate is `word sense ROLE=word ...`, where `ROLE=word@0.5` gives a confidence. Words are
    named by their spelling, so none may come twice.
    """
    rows = [cell.split("/") for cell in tree.split()]
    words = [row[0] for row in rows]
    assert len(set(words)) == len(words)
    at = words.index
    syntax = [Edge(at(row[3]), at(row[0]), row[2]) for row in rows if len(row) == 4]
    edges, senses = [], {}
    for word, sense, *arguments in map(str.split, predicates):
        senses[at(word)] = sense
        for argument in arguments:
            role, head, *chance = argument.replace("@", "=").split("=")
            edges.append(Edge(at(word), at(head), role, confidence=next(map(float, chance), None)))
    lemmas = [_LEMMAS.get(word.lower(), word.lower()) for word in words]
    for position, sense in senses.items():
        lemmas[position] = sense.partition(".")[0].partition("_")[0]
    text, offsets = "", []
    for word in words:
        text += "" if not text or word in (",", ".", "?", ")", "n't") or text[-1] == "(" else " "
        offsets.append((len(text), len(text) + len(word)))
        text += word
    tops = tuple(at(row[0]) for row in rows if len(row) == 2)
    graphs = {"syntax": Graph(tuple(syntax), tops), "srl": Graph(tuple(edges), frames=senses)}
    upos = tuple(_upos(*row[1:3]) for row in rows)
    tags = tuple(row[1] for row in rows)
    return ParsedSentence.of(
        Sentence(
            tuple(words),
            tuple(lemmas),
            tags,
            graphs,
            None,
            text,
            tuple(offsets),
            0,
            None,
            {"upos": upos},
        )
    )


def propositions_of(sentence):
    return FactFinder()(Tree(sentence)).propositions


def _upos(tag, label=""):
    if label == "punct":
        return "PUNCT"
    if label.startswith(("aux", "cop")):
        return "AUX"
    return "PROPN" if tag == "NNP" else _UPOS.get(tag[:2], "PRON")


NEVER_PAID = made(
    "The/DT/det/insurer insurer/NN/nsubj/paid never/RB/advmod/paid paid/VBD the/DT/det/claim "
    "claim/NN/obj/paid ././punct/paid",
    "paid pay.01 ARG0=insurer@0.9 ARGM-NEG=never@0.5 ARG1=claim@0.8",
)
SOLD = made(
    "Kim/NNP/nsubj/sold and/CC/cc/Lee Lee/NNP/conj/Kim sold/VBD the/DT/det/car car/NN/obj/sold "
    "to/IN/case/Sam Sam/NNP/obl/sold on/IN/case/Monday Monday/NNP/obl/sold ././punct/sold",
    "sold sell.01 ARG0=Kim ARG1=car ARG2=Sam ARGM-TMP=Monday",
)


class StandInBackend:
    """Takes each sentence's second word as its verb, between a subject and an object."""

    tasks = ("srl", "syntax")
    limits = Limits()
    has_confidence = True
    languages = ("en",)
    concurrency = 1

    def missing_tags(self, sentence):
        return []

    def parse(self, sentences, tasks):
        return list(map(self._parse, sentences, tasks))

    def _parse(self, sentence, tasks):
        size = len(sentence.tokens)
        roles = (Edge(1, 0, "ARG0", 0.9, 1), Edge(1, 2, "ARG1", 3 / max(size, 3), 2))
        tree = [Edge(1, 0, "nsubj"), Edge(1, 2, "obj")]
        tree += (Edge(2, word, "flat") for word in range(3, size))
        graphs = {"srl": Graph(roles, frames={1: "sell.01"}), "syntax": Graph(tuple(tree), (1,))}
        return replace(
            sentence, graphs={one: graphs[one] if size > 2 else Graph() for one in tasks}
        )
