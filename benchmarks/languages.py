"""Scores `multilingual` in each language but English, on the dev files of `languages`.

    python -m benchmarks.languages CORPORA [--model MODEL] [--mistakes]

Word F1 is of each sentence's raw text, with words aligned by their longest common subsequences.
The other scores are from the treebank's words, and lemmas are spelt as in training. Roles there
were projected and many are missing, so only recall is given. Verbs are the treebank's VERBs. Their
senses are compared where both we and the projection give one.

A plain sentence is parsed from raw text, with its language identified. It is right if its predicate
has the doer as ARG0 and the thing done to as ARG1, and is negated or not as it should be.
"""

import argparse
import gzip
import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import mean

import ips_allennlp
from benchmarks.measuring import print_table
from ips_allennlp import Sentence, formats
from ips_allennlp.core.graph import ROLES, SYNTAX
from ips_allennlp.propositions import Proposition
from ips_allennlp.runtime import Parser
from ips_allennlp.scoring import ConllScorer
from ips_allennlp.text import TextSplitter, plain_spelling
from recipes.languages import LANGUAGES, with_roles

_DATA = Path(__file__).parent / "data" / "plain"

# Each gold sentence with its parse.
Pairs = list[tuple[Sentence, Sentence]]


def word_f1(golds: Sequence[Sentence], language: str) -> float:
    splitter, right, total = TextSplitter(), 0, 0
    for gold in golds:
        found = splitter.with_words(Sentence(text=gold.text), language=language)
        both = [[plain_spelling(word).lower() for word in one.tokens] for one in (gold, found)]
        right += sum(one.size for one in SequenceMatcher(None, *both, False).get_matching_blocks())
        total += sum(map(len, both))
    return 2 * right / total


def parsed(parser: Parser, golds: Sequence[Sentence]) -> Pairs:
    parses = parser.parse_sentences((Sentence(one.tokens) for one in golds), facts=False)
    return list(zip(golds, parses, strict=True))


def verb_scores(pairs: Pairs) -> Iterator[float]:
    """Verbs' lemmas; the senses that agree with the projected ones; verbs that have a sense."""
    verbs = [
        (word, gold, own)
        for gold, own in pairs
        for word, tag in enumerate(gold.columns["upos"])
        if tag == "VERB"
    ]
    yield mean(gold.lemmas[word].lower() == own.lemmas[word].lower() for word, gold, own in verbs)
    senses = [[one.graph(ROLES).frames.get(word) for one in both] for word, *both in verbs]
    yield mean(projected == own for projected, own in senses if projected and own)
    yield mean(own is not None for _, own in senses)


def treebank_scores(pairs: Pairs, roles: Path) -> Iterator[float]:
    """LAS without subtypes, as in the CoNLL 2018 task; UPOS; lemmas; ARG0 and ARG1."""

    def arcs(sentence: Sentence) -> set[tuple[int, int, str]]:
        return {
            (*edge[:2], edge.label.split(":")[0]) for edge in sentence.graph(SYNTAX).rooted_edges()
        }

    yield sum(len(arcs(gold) & arcs(own)) for gold, own in pairs) / sum(
        len(gold.tokens) for gold, _ in pairs
    )
    for name in ("upos", "lemmas"):
        cells = (zip(getattr(gold, name), getattr(own, name), strict=True) for gold, own in pairs)
        yield mean(one.lower() == other.lower() for row in cells for one, other in row)
    with gzip.open(roles, "rt", encoding="utf-8") as lines:
        projected = [
            (one, gold, parse.graph(ROLES))
            for line, (gold, parse) in zip(lines, pairs, strict=True)
            for one in json.loads(line)["propositions"]
        ]
    for by_names in (False, True):
        yield mean(
            (one["predicate"], heads[argument["head"]], argument["role"])
            in {(edge.source, heads[edge.target], edge.label) for edge in graph.edges}
            for one, gold, graph in projected
            for heads in [_name_heads(gold) if by_names else range(len(gold.tokens))]
            for argument in one["arguments"]
            if argument["role"] in ("ARG0", "ARG1")
        )


def _name_heads(gold: Sentence) -> list[int]:
    """A projected role is often on a name's last word, where the tree's head is its first."""
    heads = list(range(len(gold.tokens)))
    for edge in gold.graph(SYNTAX).edges:
        if edge.label.startswith("flat"):
            heads[edge.target] = edge.source
    return heads


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (_DATA / name).read_text("utf-8").splitlines()[1:]]


def _at(parser: Parser, text: str, predicate: str) -> tuple[Proposition | None, Sequence[str]]:
    for sentence in parser.parse(text):
        for one in sentence.propositions:
            if sentence.tokens[one.predicate] == predicate:
                return one, sentence.tokens
    return None, ()


def plain_mistakes(parser: Parser, language: str) -> Iterator[str]:
    for text, predicate, doer, thing, negated in _rows(f"{language}.tsv"):
        found, tokens = _at(parser, text, predicate)
        heads = {one.role: tokens[one.head] for one in found.arguments} if found else {}
        own = [
            heads.get("ARG0", "-"),
            heads.get("ARG1", "-"),
            "yes" if found and found.negated else "no",
        ]
        if own != [doer, thing, negated]:
            yield f"{text} {found}"


def status_mistakes(parser: Parser, language: str) -> Iterator[str]:
    for code, text, predicate, status in _rows("statuses.tsv"):
        if code == language and not (
            (found := _at(parser, text, predicate)[0]) and found.status == status
        ):
            yield f"{text} {found and found.status}"


def conll_scores(pairs: Pairs) -> dict[str, float]:
    """Against the projected roles, as the joint parser's validation scores them."""
    scorer = ConllScorer()
    for pair in pairs:
        scorer.add(*pair)
    return {name: round(100 * score, 1) for name, score in scorer.scores().items()}


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--model", default="multilingual")
    arguments.add_argument("--mistakes", action="store_true", help="list our own sentences missed")
    options = arguments.parse_args()
    parser, rows, pairs = ips_allennlp.load(options.model), [], {}
    for code in LANGUAGES:
        golds = list(formats.read(options.corpora / f"languages/{code}.dev.conllu.gz"))
        roles = options.corpora / f"languages/{code}.dev.jsonl.gz"
        pairs[code] = parsed(parser, list(with_roles(options.corpora, code, "dev")))
        scores = treebank_scores(pairs[code], roles)
        plain, statuses = (list(own(parser, code)) for own in (plain_mistakes, status_mistakes))
        percents = (100.0 * score for score in (word_f1(golds, code), *scores))
        rows.append((code, *percents, len(plain), len(statuses)))
        print(*(plain + statuses) * options.mistakes, sep="\n")
    header = ["", "word F1", "LAS", "UPOS", "lemmas", "ARG0 and ARG1 recall"]
    header.append("with a name as one word")
    print_table([*header, "plain sentences missed, of 50", "statuses missed, of 12"], rows)
    print("Portuguese, by the CoNLL scorer:", conll_scores(pairs["pt"]))
    pairs["all"] = [pair for own in pairs.values() for pair in own]
    print_table(
        ["", "verbs' lemmas", "senses that agree", "verbs with a sense"],
        [(code, *(100.0 * score for score in verb_scores(own))) for code, own in pairs.items()],
    )


if __name__ == "__main__":
    main()
