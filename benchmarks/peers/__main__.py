"""Trains each system until it stops improving, then scores and times its parses on the CPU.

The best use of several cores is one process a system, with `--only-train`. Parses use one thread.
The LF table has every system in WORK/counts, so copy there the files of those trained elsewhere.

A system trains until three epochs in a row fail to beat its best dev LF. SuPar is without its own
variational LSTM, and no peer has IPS's distance feature. All score arcs at a width of 200 and
labels at 128; `vi` scores pairs of arcs at 64. SuPar's label loss has the weight 0.025 of Dozat and
Manning (2018). A peer's layers learn at an eighth of the encoder's rate, since the whole rate did
worse, and its arc threshold is the best of six on dev. The docs' figures are from:

    python -m recipes.word_vectors EN_CORE_WEB_LG vectors.txt
    python -m benchmarks.peers deepbank-dm vectors.txt WORK --parts dev id ood sdp2015-trial/dm.sdp
    python -m benchmarks.peers deepbank-dm vectors.txt OTHER --epochs 1 --parts dev --repeats 3
"""

import argparse
import json
import statistics
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import torch

import ips_allennlp
from benchmarks import training
from benchmarks.corpus import Corpus, read_parts
from benchmarks.measuring import print_table, timed
from benchmarks.peers.model import PeerParser
from benchmarks.peers.scores import keep_counts, print_scores
from benchmarks.peers.systems import PEERS, import_peers
from benchmarks.peers.training import trained
from benchmarks.training import Counts
from ips_allennlp import Sentence
from ips_allennlp.export import export
from ips_allennlp.plugin.archives import load_model
from ips_allennlp.plugin.backend import TorchBackend
from ips_allennlp.runtime import Parser

MODEL = "ips.large({file}, {size})"
# In log-odds. Policy gradient lets IPS trade precision against recall, so the peers may too.
_THRESHOLDS = (0, -0.25, 0.25, -0.5, 0.5, -0.75)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add, systems = parser.add_argument, ["ips", *PEERS]
    add("corpus", type=Path, help="a corpus folder; its first task is used")
    add("vectors", type=Path, help="lower-case word vectors in GloVe's text format")
    add("work", type=Path, help="for the runs, which are reused and recovered")
    add("--systems", nargs="+", choices=systems, default=systems)
    add("--parts", nargs="+", default=["dev", "id", "ood"], help="to score: parts, or paths")
    add("--repeats", type=int, default=5, help="the median parse of dev is reported")
    add("--gpu", action="store_true", help="train on the first GPU")
    add("--threads", type=int, default=1, help="to train on")
    add("--epochs", type=int, help="stop after so many, to time training")
    add("--only-train", action="store_true")
    return parser.parse_args()


def _config_of_ips(options: argparse.Namespace, corpus: Corpus) -> training.Config:
    with options.vectors.open(encoding="utf-8") as lines:
        size = len(lines.readline().split()) - 1
    model = MODEL.format(file=json.dumps(str(options.vectors.resolve())), size=size)
    settings = training.config(model, corpus, corpus.tasks[:1], ("train", "dev"))
    # By default AllenNLP takes a GPU if there is one.
    settings["trainer"]["cuda_device"] = 0 if options.gpu else -1
    if options.epochs:
        settings["trainer"]["num_epochs"] = options.epochs
    return settings


def _counts(parser: Parser, gold: Sequence[Sentence]) -> Counts:
    return training.scored(gold, training.parses(parser, gold))


def _parser(archive: Path, dev: Sequence[Sentence]) -> Parser:
    model, reader = load_model(archive)
    parser = Parser(TorchBackend(model, reader, threads=1))

    def score_at(threshold: float) -> float:
        model.threshold = threshold
        return training.labelled_f(_counts(parser, dev))

    if isinstance(model, PeerParser):
        model.threshold = max(_THRESHOLDS, key=score_at)
    return parser


def _cost_rows(
    archives: Mapping[str, Path], parsers: dict[str, Parser], dev: Sequence[Sentence], repeats: int
) -> Iterator[list[object]]:
    if "ips" in archives:
        export(archives["ips"], exported := archives["ips"].with_name("exported.tar.gz"))
        parsers = {**parsers, "ips, exported": ips_allennlp.load(exported, threads=1)}
    # The systems take turns, so that a slow spell of the machine falls on all.
    seconds = [
        [timed(partial(training.parses, parser, dev))[1] for parser in parsers.values()]
        for _ in range(repeats)
    ]
    for name, own in zip(parsers, zip(*seconds, strict=True), strict=True):
        cost = ["", ""]
        if name in archives:
            metrics = training.metrics(archives[name])
            cost = [metrics["epoch"] + 1, f"{metrics['processor_seconds'] / 60:.1f}"]
        yield [name, *cost, round(len(dev) / statistics.median(own))]


def main() -> None:
    options = _arguments()
    torch.set_num_threads(options.threads)
    corpus = Corpus.split(options.corpus, options.work)
    if PEERS.keys() & options.systems:
        import_peers(options.work / "packages")
    settings = _config_of_ips(options, corpus)
    archives = {name: trained(name, settings, options.work) for name in options.systems}
    if options.only_train:
        return
    torch.set_num_threads(1)
    golds = read_parts(options.corpus, corpus.tasks[0], options.parts)
    dev = golds.get("dev") or corpus.read(corpus.tasks[0], "dev")
    parsers = {name: _parser(archive, dev) for name, archive in archives.items()}
    for name, parser in parsers.items():
        counts = {part: _counts(parser, gold) for part, gold in golds.items()}
        keep_counts(options.work / "counts", name, counts)
    print_scores(options.work / "counts")
    print()
    header = ["system", "epochs", "minutes of training", "sentences a second"]
    print_table(header, _cost_rows(archives, parsers, dev, options.repeats))


if __name__ == "__main__":
    main()
