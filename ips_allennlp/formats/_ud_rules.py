"""Fits a sentence to the rules that Universal Dependencies' validator checks at level 2."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from ips_allennlp.core.graph import ENHANCED, SYNTAX, Edge, Graph, Sentence
from ips_allennlp.formats._losses import Losses

FAMILY = ("conllu", "up1")
_NOT_IN_AN_ID = re.compile(r"[\s/]+")
_SENT_ID = re.compile(r"#\s*sent_id\s*=")
_TEXT = re.compile(r"#\s*text\s*=")
_NO_SPACE = "SpaceAfter=No"


def is_as_read(sentence: Sentence) -> bool:
    """Whether the sentence is a CoNLL-U file's own, which must come back as it was."""
    # `ips parse` gives each sentence a place, which marks even a parse that has no arcs.
    return (
        sentence.origin.format in FAMILY
        and sentence.place is None
        and not any(_is_predicted(edge) for own in sentence.graphs.values() for edge in own.edges)
    )


def _is_predicted(edge: Edge) -> bool:
    return edge.probability is not None


def conforming(sentence: Sentence, losses: Losses) -> Sentence:
    if is_as_read(sentence):
        return sentence
    tree = sentence.graphs.get(SYNTAX)
    # Only a parser's own tree may lend arcs: a treebank's would put gold answers into a parse.
    if tree and ENHANCED in sentence.graphs and all(map(_is_predicted, tree.edges)):
        enhanced = _connected(sentence.graphs[ENHANCED], tree, losses)
        sentence = replace(sentence, graphs={**sentence.graphs, ENHANCED: enhanced})
    return sentence if sentence.origin.format in FAMILY else _spelt(sentence, losses)


def _connected(graph: Graph, tree: Graph, losses: Losses) -> Graph:
    """The graph without self-arcs, and with the tree's arc to each part that the root misses."""
    edges = list({edge[:3]: edge for edge in graph.edges if edge.source != edge.target}.values())
    losses.add("self-arcs and repeated arcs in DEPS", len(graph.edges) - len(edges))
    tops = list(graph.tops)
    targets: dict[int, list[int]] = {}
    for edge in edges:
        targets.setdefault(edge.source, []).append(edge.target)
    reached = {-1}

    def reach(words: list[int]) -> None:
        while words:
            if (word := words.pop()) not in reached:
                reached.add(word)
                words += targets.get(word, ())

    reach(list(tops))
    while missed := [arc for arc in tree.rooted_edges() if arc.target not in reached]:
        arc = next((arc for arc in missed if arc.source in reached), None)
        if arc is None:
            break
        if arc.source < 0:
            tops.append(arc.target)
        else:
            edges.append(Edge(*arc[:3]))
        losses.add("unconnected words in DEPS (given their basic arc)")
        reach([arc.target])
    return replace(graph, edges=tuple(edges), tops=tuple(sorted(tops)))


def _spelt(sentence: Sentence, losses: Losses) -> Sentence:
    """Words in Unicode's composed form, with a text and `SpaceAfter` marks that match them."""
    words = tuple(_composed(losses.cell(word)) for word in sentence.tokens)
    lemmas = sentence.lemmas and tuple(map(_composed, sentence.lemmas))
    losses.add(
        "words that are not in NFC (written in it)", sum(map(_is_decomposed, sentence.tokens))
    )
    if len(set(sentence.offsets or ())) < len(sentence.offsets or ()) and sentence.text:
        return _with_ranges(replace(sentence, tokens=words, lemmas=lemmas), losses)
    gaps = _gaps(sentence)
    if gaps is None or "misc" in sentence.columns:
        text = _composed(" ".join((sentence.readable_text or " ".join(words)).split()))
        return replace(sentence, tokens=words, lemmas=lemmas, text=text)
    # A word that begins with an accent would compose with the word before it.
    spaced = [
        gap or _is_decomposed(word + following)
        for gap, word, following in zip(gaps, words, words[1:], strict=False)
    ] + [True]
    text = "".join(word + " " * space for word, space in zip(words, spaced, strict=False))
    misc = tuple("_" if space else _NO_SPACE for space in spaced[: len(words)])
    columns = {**sentence.columns, "misc": misc}
    return replace(sentence, tokens=words, lemmas=lemmas, text=text[:-1], columns=columns)


def _with_ranges(sentence: Sentence, losses: Losses) -> Sentence:
    """Words that share their characters, as those of "zum" do, stand under a row for the whole."""
    text, shift = sentence.text or "", sentence.text_start
    groups = [(span, len(list(own))) for span, own in groupby(sentence.offsets or ())]
    rows, written = [], ""
    misc: list[str] = []
    for (span, size), (following, _) in pairwise([*groups, ((-1, -1), 0)]):
        mark = _NO_SPACE if span[1] == following[0] else "_"
        form = sentence.tokens[len(misc)]
        if size > 1:
            form = _composed(losses.cell(text[span[0] - shift : span[1] - shift]))
            cells = f"{len(misc) + 1}-{len(misc) + size}", form, *"_" * 7, mark
            rows.append((len(misc), "\t".join(cells)))
        misc += [mark] if size == 1 else ["_"] * size
        written += form + " " * (mark == "_")
    return replace(
        sentence,
        text=written.rstrip(),
        columns={**sentence.columns, "misc": tuple(misc)},
        origin=replace(sentence.origin, extra_rows=tuple(rows)),
    )


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _is_decomposed(text: str) -> bool:
    return not unicodedata.is_normalized("NFC", text)


def _gaps(sentence: Sentence) -> list[bool] | None:
    """Whether a space parts each word from the next; None if the text does not hold the words."""
    text = sentence.readable_text or " ".join(sentence.tokens)
    gaps, end = [], 0
    for word in sentence.tokens:
        start = text.find(word, end)
        if start < 0 or any(map(str.isalnum, text[end:start])):
            return None
        gaps.append(any(map(str.isspace, text[end:start])))
        end = start + len(word)
    return None if any(map(str.isalnum, text[end:])) else gaps[1:]


def comments_of(sentence: Sentence, losses: Losses) -> Sequence[str]:
    """A file's own comments, and those that UD requires where a parse lacks them."""
    is_own = sentence.origin.format in FAMILY
    comments = list(sentence.origin.comments) if is_own else []
    if is_as_read(sentence):
        return comments
    if sentence.place is not None and sentence.place.sentence == 1 and not is_own:
        comments.append(_composed(f"# newdoc id = {' '.join(sentence.place.document.split())}"))
    if not any(map(_SENT_ID.match, comments)):
        name = _composed(_NOT_IN_AN_ID.sub("_", sentence.id or ""))
        losses.add("spaces and slashes in ids (written as _)", name != _composed(sentence.id or ""))
        comments.append(f"# sent_id = {name}")
    if not any(map(_TEXT.match, comments)):
        comments.append(f"# text = {_text_of_rows(sentence) if is_own else sentence.text}")
    return comments


def _text_of_rows(sentence: Sentence) -> str:
    """The text that a CoNLL-U sentence spells, in which a range stands for its words."""
    marks = sentence.columns.get("misc", ("_",) * len(sentence.tokens))
    parts = dict(enumerate(zip(sentence.tokens, marks, strict=True), 1))
    for _, row in sentence.origin.extra_rows:
        cells = row.split("\t")
        first, is_range, last = cells[0].partition("-")
        if is_range and int(first) in parts:
            parts = {word: own for word, own in parts.items() if not int(first) < word <= int(last)}
            parts[int(first)] = cells[1], cells[9]
    return "".join(form + " " * (_NO_SPACE not in misc) for form, misc in parts.values()).rstrip()
