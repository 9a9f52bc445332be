"""The `graph_parser` of allennlp-models.

Its reader takes neither SDP 2015 files nor lemmas, and its model has no tops, so instances are
made here, with a root word whose arcs are the tops.
"""

from collections.abc import Iterator
from pathlib import Path

import torch
from allennlp.common import Params
from allennlp.data import Instance, Token, Vocabulary
from allennlp.data.data_loaders import allennlp_collate
from allennlp.data.fields import AdjacencyField, TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer, TokenCharactersIndexer
from allennlp.models import Model
from allennlp_models.structured_prediction.models import GraphParser

from benchmarks.peers.worker import Clock, ParseFile, Settings, serve

Rows = list[list[str]]

_FORM, _LEMMA, _XPOS, _DEPS = 1, 2, 4, 8
_INDEXERS = {
    "words": SingleIdTokenIndexer("words", lowercase_tokens=True),
    "lemmas": SingleIdTokenIndexer("lemmas", lowercase_tokens=True, feature_name="lemma_"),
    "pos": SingleIdTokenIndexer("pos", feature_name="tag_"),
    "characters": TokenCharactersIndexer("characters", min_padding_length=3),
}


def _read(path: str) -> list[Rows]:
    return [
        [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
        for block in Path(path).read_text().strip("\n").split("\n\n")
    ]


def _instance(rows: Rows, settings: Settings, with_arcs: bool) -> Instance:
    tokens = [Token("<root>", lemma_="<root>", tag_="<root>")]
    # SuPar too reads 20 characters of a word.
    tokens += [Token(row[_FORM][:20], lemma_=row[_LEMMA], tag_=row[_XPOS]) for row in rows]
    words = TextField(tokens, {name: _INDEXERS[name] for name in settings["inputs"]})
    instance = Instance({"tokens": words})
    if with_arcs:
        arcs = {
            (word, int(head)): label
            for word, row in enumerate(rows, 1)
            if row[_DEPS] != "_"
            for head, label in (arc.split(":", 1) for arc in row[_DEPS].split("|"))
        }
        instance.add_field("arc_tags", AdjacencyField(list(arcs), words, list(arcs.values())))
    return instance


def _batches(sentences: list[Rows], words: int, noise: float = 0) -> Iterator[list[int]]:
    lengths = torch.tensor([len(rows) for rows in sentences])
    batch: list[int] = []
    for place in (lengths * (1 + noise * torch.rand(len(lengths)))).argsort().tolist():
        if batch and (len(batch) + 1) * len(sentences[place]) > words:
            yield batch
            batch = []
        batch.append(place)
    yield batch


def _model(settings: Settings, vocab: Vocabulary) -> GraphParser:
    sizes = {"words": 100, "lemmas": 50, "pos": 50}
    embedders = {
        name: {"type": "embedding", "vocab_namespace": name, "embedding_dim": size}
        for name, size in sizes.items()
    }
    embedders["characters"] = {
        "type": "character_encoding",
        "embedding": {"vocab_namespace": "characters", "embedding_dim": 24},
        "encoder": {"type": "cnn", "embedding_dim": 24, "num_filters": 100,
                    "ngram_filter_sizes": [3]},
    }  # fmt: skip
    inputs = {name: embedders[name] for name in settings["inputs"]}
    encoder = {"input_size": sum(sizes.get(name, 100) for name in inputs), **settings["encoder"]}
    config = {"text_field_embedder": {"token_embedders": inputs}, "encoder": encoder}
    return Model.from_params(
        Params({"type": "graph_parser", **config, **settings["model"]}).duplicate(), vocab=vocab
    )


def train(job: Settings, clock: Clock) -> float:
    settings = job["settings"]
    # Its loss divides by a batch's number of arcs.
    sentences = [rows for rows in _read(job["fit"]) if any(row[_DEPS] != "_" for row in rows)]
    instances = [_instance(rows, settings, with_arcs=True) for rows in sentences]
    least = {name: settings["min_count"] for name in settings["inputs"] if name != "pos"}
    vocab = Vocabulary.from_instances(instances, min_count=least)
    for instance in instances:
        instance.index_fields(vocab)
    model = _model(settings, vocab)
    optimizer = torch.optim.AdamW(
        model.parameters(), 0.0, (0.9, 0.95), weight_decay=0.02, fused=True
    )
    seen, epoch = 0, []
    while clock.elapsed < clock.budget:
        if not epoch:
            batches = list(_batches(sentences, settings["batch_words"], noise=0.08))
            epoch = [batches[place] for place in torch.randperm(len(batches))]
        batch = epoch.pop()
        optimizer.param_groups[0]["lr"] = clock.next_rate(settings["lr"], clock.budget)
        optimizer.zero_grad()
        model(**allennlp_collate([instances[place] for place in batch]))["loss"].backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5.0)
        optimizer.step()
        seen += len(batch)
    vocab.save_to_files(f"{job['folder']}/vocabulary")
    torch.save(model.state_dict(), f"{job['folder']}/weights.th")
    return seen / len(sentences)


def load(job: Settings) -> ParseFile:
    settings = job["settings"]
    model = _model(settings, Vocabulary.from_files(f"{job['folder']}/vocabulary")).eval()
    model.load_state_dict(torch.load(f"{job['folder']}/weights.th"))
    model.edge_prediction_threshold = settings["predict"]["threshold"]

    def parse_file(source: str, target: str) -> None:
        sentences = _read(source)
        for batch in _batches(sentences, settings["predict"]["batch_words"]):
            instances = [_instance(sentences[place], settings, with_arcs=False) for place in batch]
            for place, output in zip(batch, model.forward_on_instances(instances), strict=True):
                arcs = list(zip(output["arcs"], output["arc_tags"], strict=True))
                for word, row in enumerate(sentences[place], 1):
                    own = [f"{head}:{label}" for (end, head), label in arcs if end == word]
                    row[_DEPS] = "|".join(own) or "_"
        blocks = ("".join("\t".join(row) + "\n" for row in rows) + "\n" for rows in sentences)
        Path(target).write_text("".join(blocks))

    return parse_file


if __name__ == "__main__":
    serve(train, load)
