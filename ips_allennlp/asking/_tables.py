"""A table: several wordings of one question, as a TOML file has them."""

import os
from pathlib import Path

import msgspec

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.core.lines import read_pieces
from ips_allennlp.propositions.statuses import check_statuses

_SHIPPED = Path(__file__).with_name("tables")


class Group(msgspec.Struct, forbid_unknown_fields=True):
    """Questions whose rows get these fixed `cells`, and whose `statuses` are renamed so.

    With `same_modal`, a text must have its question's own modal verb. `unless` has verbs that
    give no row.
    """

    questions: list[str]
    cells: dict[str, str] = {}
    statuses: dict[str, str] = {}
    same_modal: bool = False
    unless: list[str] = []


class Table(msgspec.Struct, forbid_unknown_fields=True):
    """A row needs its `required` slots, besides its subject and object.

    `sort` names a column, or is `text` for the order of the documents.
    """

    name: str = ""
    description: str = ""
    questions: list[str] = []
    groups: list[Group] = []
    columns: list[str] = []
    required: list[str] = []
    sort: str | None = None

    @property
    def all_groups(self) -> list[Group]:
        return [one for one in (Group(self.questions), *self.groups) if one.questions]


def shipped_tables() -> dict[str, Table]:
    return {path.stem: read_table(path) for path in sorted(_SHIPPED.glob("*.toml"))}


def read_table(name: str | os.PathLike[str]) -> Table:
    """A shipped table by its name, or a user's by its path."""
    names = sorted(path.stem for path in _SHIPPED.glob("*.toml"))
    path = _SHIPPED / f"{name}.toml" if name in names else Path(name)
    if not path.is_file():
        cause = f"no such table; give a TOML file, or one of {', '.join(names)}"
        raise InputError(cause, os.fspath(name))
    text = "".join(read_pieces(os.fspath(path), DEFAULT_LIMITS)).removeprefix("\ufeff")
    try:
        table = msgspec.toml.decode(text, type=Table)
    except msgspec.DecodeError as error:
        raise InputError(f"this is no table: {error}", os.fspath(name)) from None
    if not table.all_groups:
        raise InputError('it has no questions; add questions = ["Who bought what?"]', str(name))
    for group in table.groups:
        check_statuses([*group.statuses, *group.statuses.values()], os.fspath(name))
    return table
