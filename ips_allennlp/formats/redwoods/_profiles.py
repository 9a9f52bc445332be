"""Reads the treebank's profiles: folders of tables that hold each sentence's chosen analysis."""

import logging
import os
import re
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Sentence
from ips_allennlp.core.installing import require
from ips_allennlp.formats import SDP_GRAPH
from ips_allennlp.formats.redwoods._rules import Token, to_graph

logger = logging.getLogger(__name__)


class Item(NamedTuple):
    sentence: Sentence
    # The treebank also analyses some sentences that it marks as not being good English.
    is_grammatical: bool


def find_profiles(checkout: str | os.PathLike[str]) -> dict[str, Path]:
    """The profiles by name, in a checkout of the grammar, in its tsdb/gold, or in one profile."""
    root = Path(checkout)
    if not root.is_dir():
        raise InputError("no such folder", str(root))
    for pattern in ("tsdb/gold/*/relations", "*/relations", "relations"):
        if schemas := sorted(root.resolve().glob(pattern)):
            return {schema.parent.name: schema.parent for schema in schemas}
    raise InputError(
        "no treebank profile is here; name a checkout of github.com/delph-in/erg, "
        "which holds them in tsdb/gold",
        str(root),
    )


def read_profile(folder: str | os.PathLike[str]) -> Iterator[Item]:
    """Each analysed sentence. One that cannot be converted is left out, with a warning."""
    require("delphin")
    from delphin.exceptions import PyDelphinException

    try:
        for identifier, wellformedness, lattice, semantics in _analyses(folder):
            try:
                yield Item(_sentence(identifier, lattice, semantics), wellformedness == "1")
            # PyDelphin raises Python's own errors on some ill-formed structures.
            except (PyDelphinException, LookupError, StopIteration, ValueError) as error:
                cause = " ".join(str(error).split())[:200] or type(error).__name__
                logger.warning("%s: item %s is left out: %s", folder, identifier, cause)
    except KeyError as error:
        cause = f"the profile's tables do not fit together: {error} is missing"
        raise InputError(cause, os.fspath(folder)) from None
    except (PyDelphinException, OSError, EOFError, IndexError, UnicodeError, zlib.error) as error:
        raise InputError(f"the profile cannot be read: {error}", os.fspath(folder)) from None


def _analyses(folder: str | os.PathLike[str]) -> Iterator[tuple[str, str, str, str]]:
    from delphin import tsdb

    database = tsdb.Database(folder)
    wellformedness = dict(database.select_from("item", ("i-id", "i-wf")))
    parses = {
        parse: (item, lattice)
        for parse, item, lattice in database.select_from("parse", ("parse-id", "i-id", "p-input"))
    }
    done = set()
    for parse, semantics in database.select_from("result", ("parse-id", "mrs")):
        # Where the annotator kept several analyses, the first counts.
        if semantics and parse not in done:
            done.add(parse)
            item, lattice = parses[parse]
            yield item, wellformedness[item], lattice, semantics


def _sentence(identifier: str, lattice: str | None, semantics: str) -> Sentence:
    from delphin import eds
    from delphin.codecs import simplemrs

    tokens = _tokens(lattice or "")
    with warnings.catch_warnings():
        # PyDelphin warns of each gap in a structure, and converts the rest.
        warnings.simplefilter("ignore")
        graph = to_graph(eds.from_mrs(simplemrs.decode(semantics)), tokens)
    return Sentence(
        tuple(token.form for token in tokens),
        tuple(token.form.lower() for token in tokens),
        tuple(token.tag for token in tokens),
        {SDP_GRAPH: graph},
        identifier,
    )


def _tokens(lattice: str) -> list[Token]:
    """The first token at each position of the parser's input."""
    from delphin.tokens import YYTokenLattice

    tokens: dict[int, Token] = {}
    for token in YYTokenLattice.from_string(lattice).tokens:
        form = re.sub(r'\\(["\\])', r"\1", token.form)
        tag = token.pos[0][0] if token.pos else "_"
        if not token.lnk:
            raise ValueError("its tokens have no character offsets")
        tokens.setdefault(token.start, Token(form, tag, *token.lnk.data))
    if not tokens:
        raise ValueError("the profile does not hold its tokens")
    return [tokens[position] for position in sorted(tokens)]
