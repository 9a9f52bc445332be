"""A vector for each of PropBank's senses, from its description: where a sense head starts."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy
import torch
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer

from ips_allennlp.core.batching import batches_by_length
from ips_allennlp.core.files import replacing
from recipes.lexicon import read_rolesets

_ENCODER = "sentence-transformers/all-mpnet-base-v2"
_MOST_PIECES = 64


def write_sense_vectors(frames: Path, path: Path, size: int) -> None:
    texts = {one.attrib["id"]: _description(one) for one in read_rolesets(frames)}
    write_reduced(list(texts), _encoded(list(texts.values())), path, size)


def write_reduced(senses: Sequence[str], table: numpy.ndarray, path: Path, size: int) -> None:
    """Writes GloVe's text format. The vectors have length 1."""
    table = PCA(size, random_state=0).fit_transform(table)
    table /= numpy.linalg.norm(table, axis=1, keepdims=True)
    with replacing(path) as temporary, open(temporary, "w", encoding="utf-8") as lines:
        for sense, row in zip(senses, table, strict=True):
            if " " not in sense:
                print(sense, *(f"{value:.4f}" for value in row), file=lines)


def _description(roleset: ElementTree.Element) -> str:
    """The examples are left out: they are training data, and would match themselves."""
    word = roleset.attrib["id"].rpartition(".")[0].replace("_", " ")
    roles = ", ".join(role.attrib["descr"] for role in roleset.iter("role"))
    links = (link for link in roleset.iter("lexlink") if link.get("resource") == "FrameNet")
    frames = dict.fromkeys(link.attrib["class"].replace("_", " ").lower() for link in links)
    return ". ".join([f"{word}: {roleset.attrib['name']}", roles, *frames])


def _encoded(texts: list[str]) -> numpy.ndarray:
    tokenizer, encoder = (one.from_pretrained(_ENCODER) for one in (AutoTokenizer, AutoModel))
    ids = tokenizer(texts, truncation=True, max_length=_MOST_PIECES)["input_ids"]
    table = numpy.zeros((len(texts), encoder.config.hidden_size), numpy.float32)
    for batch in batches_by_length(list(map(len, ids)), 1500):
        inputs = tokenizer.pad({"input_ids": [ids[text] for text in batch]}, return_tensors="pt")
        with torch.inference_mode():
            states = encoder(**inputs).last_hidden_state  # (texts, pieces, width)
        sums = (states * inputs["attention_mask"].unsqueeze(2)).sum(1)
        table[batch] = torch.nn.functional.normalize(sums).numpy()
    return table
