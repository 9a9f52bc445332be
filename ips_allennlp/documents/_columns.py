"""The names under which a result's fields stand, beside those that the user keeps."""

from collections.abc import Collection, Iterable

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
