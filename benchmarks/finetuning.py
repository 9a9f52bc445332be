"""LF on a new task against the number of training sentences, from a model and from scratch.

The corpus's last 32 sentences are scored, the 32 before them choose the epoch, and training takes
its sentences from the beginning. `kept` shows what fine-tuning costs one of the model's old tasks.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from allennlp.common import Params

import ips_allennlp
from benchmarks import training
from benchmarks.measuring import print_table
from ips_allennlp import Sentence, formats
from ips_allennlp.scoring import SdpScorer

_CONFIGS = Path(__file__).resolve().parent.parent / "training_configs"
_HELD_OUT = 32


def labelled_f(archive: Path | str, golds: Sequence[Sentence], task: str) -> float:
    """The model is shown the words alone."""
    parses = ips_allennlp.load(archive).parse_sentences(
        [Sentence(gold.tokens) for gold in golds], task
    )
    scorer = SdpScorer()
    for pair in zip(golds, parses, strict=True):
        scorer.add(*pair)
    return 100 * scorer.scores()["LF"]


def _train(config: str, folder: Path, overrides: dict[str, object]) -> tuple[Path, float]:
    """The archive, and the CPU-minutes that it took. A finished run is reused."""
    settings = Params.from_file(_CONFIGS / f"{config}.jsonnet", overrides).as_dict(quiet=True)
    start = time.process_time()
    archive = training.train(settings, folder)
    if not (minutes := folder / "minutes.txt").exists():
        minutes.write_text(str((time.process_time() - start) / 60))
    return archive, float(minutes.read_text())


def _rows(options: argparse.Namespace) -> Iterator[list[object]]:
    new, old = formats.resolve_one(options.corpus), formats.resolve_one(options.kept)
    corpus, kept = list(new.read()), list(old.read())
    pool, dev, test = (
        corpus[: -2 * _HELD_OUT],
        corpus[-2 * _HELD_OUT : -_HELD_OUT],
        corpus[-_HELD_OUT:],
    )
    if max(options.sizes) > len(pool):
        raise SystemExit(f"{options.corpus} leaves only {len(pool)} sentences to train on")
    before = labelled_f(options.model, kept, old.task)
    for size in options.sizes:
        folder, paths = options.work.resolve() / str(size), {}
        folder.mkdir(parents=True, exist_ok=True)
        for key, name, part in (("train", "train", pool[:size]), ("validation", "dev", dev)):
            paths[f"{key}_data_path"] = path = str(folder / f"{new.task}.{name}.sdp")
            formats.write(part, path, "sdp")
        start = {"model.archive_file": str(options.model)}
        tuned, minutes = _train("ips_finetune", folder / "tuned", paths | start)
        scratch, _ = _train("ips_mtl", folder / "scratch", paths)
        yield [
            size,
            *(f"{labelled_f(archive, test, new.task):.1f}" for archive in (tuned, scratch)),
            f"{before:.1f} to {labelled_f(tuned, kept, old.task):.1f}",
            f"{minutes:.1f}",
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="graphs of the new task, such as the trial data's pas.sdp")
    parser.add_argument("kept", help="unseen graphs of an old task, such as srl.dev.sdp")
    parser.add_argument("work", type=Path, help="a folder for the runs")
    parser.add_argument("--model", default=ips_allennlp.STARTER, help="default: the starter")
    parser.add_argument("--sizes", type=int, nargs="+", default=[16, 32, 64, 128])
    header = ["sentences", "LF, fine-tuned", "LF, from scratch", "old task's LF", "CPU-minutes"]
    print_table(header, _rows(parser.parse_args()))


if __name__ == "__main__":
    main()
