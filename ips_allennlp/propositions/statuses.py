"""What the author makes of a proposition."""

from collections.abc import Iterable

from ips_allennlp.core.errors import InputError

STATUSES = (
    *("fact", "denied", "claimed", "planned", "possible"),
    *("required", "forbidden", "conditional", "asked"),
)
FACT, DENIED, CLAIMED, PLANNED, POSSIBLE, REQUIRED, FORBIDDEN, CONDITIONAL, ASKED = STATUSES


def check_statuses(given: Iterable[str], path: str | None = None) -> None:
    for status in given:
        if status not in STATUSES:
            cause = f"unknown status '{status[:50]}'; there are {', '.join(STATUSES)}"
            raise InputError(cause, path)
