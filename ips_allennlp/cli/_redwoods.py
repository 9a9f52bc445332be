"""Convert a checkout of the Redwoods treebank to corpora of DM-style graphs."""

import argparse
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.installing import require
from ips_allennlp.formats.redwoods import COMMIT, CORPORA, Item, Split, find_profiles, read_profile

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkout", metavar="CHECKOUT", help="a clone of github.com/delph-in/erg")
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, default=Path("data"), help="default: data"
    )
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument(
        "--corpus", action="append", choices=CORPORA, help="default: all; can be repeated"
    )
    choice.add_argument(
        "--profile",
        action="append",
        metavar="NAME",
        help="instead, write this profile whole to DIR/NAME.sdp.gz; can be repeated",
    )


def run(options: argparse.Namespace) -> None:
    require("delphin")
    profiles = find_profiles(options.checkout)
    if options.output.exists() and not options.output.is_dir():
        raise InputError("is a file, but -o names the folder to write to", str(options.output))
    if options.profile:
        if unknown := sorted(set(options.profile) - set(profiles)):
            cause = f"no profile {', '.join(unknown)}; there are: {', '.join(profiles)}"
            raise InputError(cause, options.checkout)
        for name, items in _convert(options.profile, profiles).items():
            _write([item.sentence for item in items], options.output / f"{name}.sdp.gz")
        return

    splits = {
        options.output / corpus / f"dm.{part}.sdp.gz": split
        for corpus in options.corpus or CORPORA
        for part, split in CORPORA[corpus].items()
    }
    needed = [name for name in profiles if any(split.takes(name) for split in splits.values())]
    if not needed:
        cause = "none of these profiles belongs to the corpus; convert one with --profile NAME"
        raise InputError(cause, options.checkout)
    converted = _convert(needed, profiles)
    for path, split in splits.items():
        _write_split(split, converted, path)


def _convert(names: Iterable[str], profiles: Mapping[str, Path]) -> dict[str, list[Item]]:
    from tqdm import tqdm

    progress = tqdm(dict.fromkeys(names), unit=" profiles", disable=None, leave=False)
    return {name: list(read_profile(profiles[name])) for name in progress}


def _write_split(split: Split, converted: Mapping[str, list[Item]], path: Path) -> None:
    items = (item for name, own in converted.items() if split.takes(name) for item in own)
    sentences = list(split.select(items))
    _write(sentences, path)
    if sentences and len(sentences) != split.size:
        logger.warning(
            "%s has %d sentences at the treebank's commit %s, so scores on this one will differ",
            *(path, split.size, COMMIT),
        )


def _write(sentences: list[Sentence], path: Path) -> None:
    if not sentences:
        logger.warning("%s is not written: the checkout has none of its sentences", path)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    formats.write(sentences, path, "sdp")
    print(f"{path}: {len(sentences):,} sentences")
