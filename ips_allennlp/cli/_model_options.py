"""The options that choose a model, and the parser that they name."""

import argparse
from typing import TYPE_CHECKING

import ips_allennlp
from ips_allennlp.cli import _options
from ips_allennlp.core.collector import without_collecting

if TYPE_CHECKING:
    from ips_allennlp.runtime import Parser


def _fraction(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number from 0 to 1, not '{text}'")


def add_model_arguments(
    parser: argparse.ArgumentParser,
    several: bool = False,
    default: str = "starter",
    filtered: str = "propositions and arcs",
) -> None:
    add = parser.add_argument_group("model").add_argument
    add(
        "--model",
        action="append" if several else "store",
        metavar="MODEL",
        help=f"a name from `ips models`, or an archive; {'can be repeated; ' * several}"
        f"default: {default}",
    )
    add(
        "--min-confidence",
        type=_fraction,
        metavar="P",
        help=f"leave out {filtered} whose confidence is below P",
    )
    add("--language", metavar="CODE", help="that of all the text, such as en; default: identified")
    add("--threads", type=_options.positive, metavar="N", help="default: every available core")
    add("--device", default="cpu", help="such as cuda:0; default: cpu")
    add(
        "--int8",
        action="store_true",
        help="8-bit weights for your own float model; a parse may then vary with its batch",
    )
    add("--batch-words", type=_options.positive, default=2000, metavar="N", help="default: 2000")
    add(
        "--spacy-model",
        metavar="NAME",
        help="a spaCy pipeline to split and tag text with, or blank:LANG",
    )


def add_entity_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--entities",
        default=True,
        metavar="MODEL",
        help="a coreference model; default: the parser's own",
    )
    add("--no-entities", dest="entities", action="store_false", help="do not find who 'she' is")
    parser.add_argument(
        "--aliases", metavar="FILE", help="your own names: a table with the columns alias and name"
    )


def add_scheduler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--scheduler",
        metavar="ADDRESS",
        help="parse on the workers of this Dask scheduler, such as tcp://HOST:8786",
    )


def load_parser(options: argparse.Namespace) -> "Parser":
    with without_collecting():
        return ips_allennlp.load(
            options.model,
            device=options.device,
            limits=_options.limits(options),
            spacy_model=options.spacy_model,
            batch_words=options.batch_words,
            int8=options.int8,
            threads=options.threads,
            min_confidence=options.min_confidence,
            language=options.language,
            entities=getattr(options, "entities", False),
            aliases=getattr(options, "aliases", None),
            scheduler=getattr(options, "scheduler", None),
        )
