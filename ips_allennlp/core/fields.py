"""The names of a table's columns or of a JSON object's fields."""

from collections.abc import Iterable, Sequence

from ips_allennlp.core.errors import InputError

_MOST_LISTED = 50


def matching(field: str, names: Iterable[str]) -> list[str]:
    """The names that are `field`; failing those, the ones that differ in case or outer spaces."""
    names = list(names)
    plain = field.strip().casefold()
    return [name for name in names if name == field] or [
        name for name in names if name.strip().casefold() == plain
    ]


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:_MOST_LISTED] + ["..."] * (len(shown) > _MOST_LISTED)) or "none"


def only_match(field: str, names: Sequence[str]) -> str:
    """The one name that is `field`, or else an error that says why there is none."""
    found = matching(field, names)
    if len(found) != 1:
        raise InputError(several_fields(field, found) if found else no_such_field(field, names))
    return found[0]


def several_fields(field: str, names: Iterable[str]) -> str:
    return f"more than one field is called '{field}': {listed(names)}"


def no_such_field(field: str, names: Iterable[str]) -> str:
    return f"there is no field '{field}'; the fields are {listed(names)}"
