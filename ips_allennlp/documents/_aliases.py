"""A user's own names for entities, from a table or a mapping."""

import os
import re
from collections.abc import Mapping

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.core.lines import display_name, read_pieces
from ips_allennlp.entities.names import Aliases
from ips_allennlp.reading import Reading, read_table

_ALIAS, _NAME = "alias", "name"
# The reader advises options that are for documents, and do not reach this file.
_ABOUT_OPTIONS = re.compile(r"; with no header.*|(, or|;)(?!.*(, or|;) ).* --.*")


def read_aliases(given: str | os.PathLike[str] | Mapping[str, str]) -> Aliases:
    """A table is CSV or TSV, with the columns `alias` and `name`."""
    if isinstance(given, Mapping):
        return Aliases(given)
    path, aliases = display_name(os.fspath(given)), Aliases()
    pieces = read_pieces(os.fspath(given), DEFAULT_LIMITS)
    try:
        rows = list(read_table(pieces, Reading(_ALIAS, keep_fields=(_NAME,)), path))
    except InputError as error:
        raise InputError(_ABOUT_OPTIONS.sub("", error.cause), path, error.line) from None
    for row in rows:
        try:
            if row.fault or row.kept is None:
                raise InputError(_ABOUT_OPTIONS.sub("", row.fault or ""))
            aliases.add(row.text, row.kept[_NAME])
        except InputError as error:
            raise InputError(error.cause, path, row.line) from None
    return aliases
