"""The names of a table's columns or of a JSON object's fields."""

from collections.abc import Iterable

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


def no_such_field(field: str, names: Iterable[str]) -> str:
    return f"there is no field '{field}'; the fields are {listed(names)}"
