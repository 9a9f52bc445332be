"""A result's columns: their names, beside those that the user keeps, and their typed cells."""

from collections.abc import Collection, Iterable
from typing import Any

from ips_allennlp.core.lines import without_surrogates

# What a row or an edge tells of its sentence's block, with the block's own name for each.
BLOCK_FIELDS = {"page": "page", "speaker": "speaker", "document_date": "date", "title": "title"}
# The event's own, from its words.
VALUE_FIELDS = ("date", "amount", "unit")
REASONS = "reasons"


def further_names(taken: Collection[str], kept: Iterable[str], later: Iterable[str]) -> list[str]:
    """Distinct names for the user's `kept` fields, and then for our `later` ones.

    Ours give way, so that a field which we add never takes the name of a user's.
    """
    names: list[str] = []
    for prefix, wanted in (("input_", kept), ("ips_", later)):
        for name in wanted:
            while name in taken or name in names:
                name = prefix + name
            names.append(name)
    return names


def typed_cells(cells: Iterable[Any], kind: type) -> list[Any]:
    """One column's cells, each of that type. What is an empty cell in a CSV file is None."""
    if kind is str:
        return [None if one is None else without_surrogates(str(one)) or None for one in cells]
    # By way of its digits, a whole number past a float's range becomes infinite, and no error.
    return [one and float(str(one)) for one in cells] if kind is float else list(cells)
