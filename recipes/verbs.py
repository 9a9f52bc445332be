"""Writes each language's tables of verbs and of their endings. It reads no dev file.

python -m recipes.verbs CORPORA
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy
import torch
from transformers import AutoModel, AutoTokenizer
from wordfreq import zipf_frequency

from ips_allennlp import formats
from ips_allennlp.core.batching import batches_by_length
from ips_allennlp.core.graph import ROLES, SYNTAX, Sentence
from ips_allennlp.languages.verbs import ENDINGS, FOLDER, VERBS, with_particle
from recipes import verb_forms
from recipes.languages import LANGUAGES, with_roles
from recipes.lexicon import read_rolesets
from recipes.verb_senses import ForeignVerb, Sense, sense_chances

_ENCODER = "sentence-transformers/LaBSE"
# On the Zipf scale. The encoder knows little of rarer verbs.
_LEAST_FREQUENCY, _LEAST_ENGLISH_FREQUENCY = 3.0, 2.7


def write_tables(corpora: Path, folder: Path = FOLDER) -> None:
    verbs: list[ForeignVerb] = []
    for code in LANGUAGES:
        sentences = list(with_roles(corpora, code, "train"))
        forms = verb_forms.verb_forms(code, _attested(sentences))
        _write(verb_forms.endings(code, forms), folder / code / ENDINGS)
        counts, frequencies = _sense_counts(sentences), verb_forms.frequencies(code, forms)
        verbs += (ForeignVerb(code, lemma, frequencies[lemma], counts[lemma]) for lemma in forms)
    known = [verb for verb in verbs if verb.counts or verb.frequency >= _LEAST_FREQUENCY]
    chances = sense_chances(known, list(_senses(corpora)), _encoded)
    senses = {verb[:2]: own for verb, own in zip(known, chances, strict=True)}
    for code in LANGUAGES:
        rows = (
            (verb.lemma, verb.frequency, *chain(*senses.get(verb[:2], {}).items()))
            for verb in verbs
            if verb.language == code
        )
        _write(rows, folder / code / VERBS)


def _attested(sentences: Iterable[Sentence]) -> Iterator[tuple[str, str]]:
    for one in sentences:
        for word, lemma, tag in zip(one.tokens, one.lemmas or (), one.upos or (), strict=True):
            if tag in ("VERB", "AUX"):
                yield word.lower(), lemma.lower()


def _sense_counts(sentences: Iterable[Sentence]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for one in sentences:
        for word, sense in one.graph(ROLES).frames.items():
            if one.lemmas and one.columns["upos"][word] == "VERB":
                counts[with_particle(word, one.lemmas, one.tokens, one.graph(SYNTAX))][sense] += 1
    return counts


def _senses(corpora: Path) -> Iterator[Sense]:
    """Those that an English verb can have."""
    counts = Counter(
        sense
        for one in formats.read(corpora / "ewt-graphs/srl.train.sdp")
        for word, sense in one.graph().frames.items()
        if one.pos and one.pos[word].startswith("VB")
    )
    names = {
        roleset.attrib["id"]
        for roleset in read_rolesets(corpora / "propbank-frames.tar.gz")
        if any(alias.get("pos") == "v" for alias in roleset.iter("alias"))
    }
    for name in sorted(names):
        frequency = zipf_frequency(name.partition(".")[0].partition("_")[0], "en")
        if frequency >= _LEAST_ENGLISH_FREQUENCY and " " not in name:
            yield Sense(name, frequency, counts[name])


def _encoded(texts: Sequence[str]) -> numpy.ndarray:
    tokenizer, encoder = (one.from_pretrained(_ENCODER) for one in (AutoTokenizer, AutoModel))
    distinct, rows = numpy.unique(texts, return_inverse=True)
    ids = tokenizer(distinct.tolist())["input_ids"]
    table = numpy.zeros((len(ids), encoder.config.hidden_size), numpy.float32)
    for batch in batches_by_length(list(map(len, ids)), 1500):
        inputs = tokenizer.pad({"input_ids": [ids[text] for text in batch]}, return_tensors="pt")
        with torch.inference_mode():
            table[batch] = torch.nn.functional.normalize(encoder(**inputs).pooler_output).numpy()
    return table[rows]


def _write(rows: Iterable[Iterable[object]], path: Path) -> None:
    formats.write_text(("\t".join(map(str, row)) + "\n" for row in rows), path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", type=Path, help="has languages/, ewt-graphs/ and PropBank's frames"
    )
    write_tables(parser.parse_args().corpora)
