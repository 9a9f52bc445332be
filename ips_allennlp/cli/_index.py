"""Parse documents into an index that `ips ask` searches. Run again, it reads only what changed."""

import argparse
import logging
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from operator import attrgetter
from pathlib import Path

from ips_allennlp import __version__
from ips_allennlp.cli import _document_options, _model_options
from ips_allennlp.cli._documents import Documents
from ips_allennlp.cli._progress import with_progress
from ips_allennlp.cli._written import Written, written
from ips_allennlp.core.errors import InputError
from ips_allennlp.documents.shares import loads_of
from ips_allennlp.models import BUNDLED, coreference_for, path_of
from ips_allennlp.models.bases import checksum

logger = logging.getLogger(__name__)

# The options, besides those of reading and the models, that change what is found in a text.
_BEARING = ("encoding", "language", "min_confidence", "int8", "spacy_model")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _document_options.add_arguments(parser, output="the index, such as facts.db")
    parser.add_argument(
        "--prune", action="store_true", help="remove the documents whose files no longer exist"
    )
    _model_options.add_model_arguments(parser, default="the index's own, or starter")
    _model_options.add_entity_arguments(parser)
    _model_options.add_scheduler(parser)


def run(options: argparse.Namespace) -> None:
    from ips_allennlp import index

    if options.output == "-":
        raise InputError("an index is a file; name it with -o, as in -o facts.db")
    documents = Documents(options)
    with index.writing(options.output) as database:
        options.model = options.model or _recorded(index.model_of(database), options.output)
        model = options.model if options.model in BUNDLED else _whole_path(options.model)
        update = index.Update(database, options.output, model, _settings(options))
        files = (index.File(one.path, partial(documents.of, one)) for one in documents.sources)
        unparsed = update.unparsed(files)
        parts: Iterator[Written] = iter(())
        # The model is not even loaded if nothing has changed.
        if (first := next(unparsed, None)) is not None:
            parser = _model_options.load_parser(options)
            loads = loads_of(chain([first], unparsed))
            parts = written(parser, loads, index.RowMaker(), documents.report, with_ids=False)
        parts = with_progress(parts, attrgetter("sentences")) if sys.stderr.isatty() else parts
        update.write(one.result for one in parts)
        gone = update.gone()
        update.remove(gone if options.prune else ())
    counts = ", ".join(f"{count:,} {what}" for what, count in vars(update.changes).items() if count)
    print(f"ips: documents: {counts or 'none'}", file=sys.stderr)
    if gone and not options.prune:
        logger.warning(
            "the index keeps %s that no longer exist, such as %s; --prune removes them",
            f"the documents of {len(gone):,} file{'s' * (len(gone) > 1)}",
            gone[0],
        )


def _whole_path(model: str) -> str:
    return str(Path(model).resolve()) if Path(model).exists() else model


def _recorded(model: str | None, index: str) -> str:
    """An index may come from anyone, so only a bundled model is loaded on its word."""
    if model is not None and model not in BUNDLED:
        raise InputError(f"it was made with the model {model}; name one with --model", index)
    return model or "starter"


def _settings(options: argparse.Namespace) -> str:
    """With other settings or other weights, a document is parsed again."""
    entities = coreference_for(options.model) if options.entities is True else options.entities
    files = [path_of(options.model), entities, options.aliases]
    contents = [checksum(Path(one)) if one and Path(one).is_file() else one for one in files]
    own = [getattr(options, name) for name in _BEARING]
    return ascii((__version__, contents, own, _document_options.reading(options)))
