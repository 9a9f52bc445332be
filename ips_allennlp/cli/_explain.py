"""Say in plain words what a task, label, role or sense means."""

import argparse
import re
import shutil
import textwrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ips_allennlp.lexicon.glossary import Entry

_USAGE = """\
Ask for more with:
  ips explain srl             a task and all its labels
  ips explain nsubj:pass      a label or a role
  ips explain sell.01         a sense and its roles
  ips explain sell.01 ARG2    one role of a sense
  ips explain gave up         all the senses of a word
  ips explain confidence      a field of the output"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        metavar="NAME",
        nargs="*",
        help="such as dm, nsubj, ARG2, sell.01, sell.01 ARG2 or sold; default: list the tasks",
    )
    parser.add_argument("--task", help="explain the label as this task uses it")


def run(options: argparse.Namespace) -> None:
    from ips_allennlp.lexicon import glossary

    names = options.names or ([options.task] if options.task else [])
    senses = [name for name in names if re.fullmatch(r"\S+\.(\d+|LV)", name)]
    roles = [name for name in names if re.fullmatch(r"(?i)([RC]-)?A(RG)?(\d|M-\w+)", name)]
    if not names:
        entries = glossary.tasks()
    elif len(senses) == 1 and roles:
        entries = [glossary.explain_role(senses[0], role) for role in roles]
    else:
        entries = _entries(names, options.task if options.names else None)
    print(*map(_paragraph, entries), *([] if names else [_USAGE]), sep="\n\n")


def _entries(names: list[str], task: str | None) -> list["Entry"]:
    """Several words are a phrasal verb if there is such a verb, and else several names."""
    from ips_allennlp import InputError
    from ips_allennlp.lexicon import glossary

    try:
        return glossary.explain(" ".join(names), task)
    except InputError:
        return [entry for name in names for entry in glossary.explain(name, task)]


def _paragraph(entry: "Entry") -> str:
    lines = [f"{entry.name} ({entry.title})", _wrapped("  ", entry.meaning)]
    if entry.example:
        lines.append(_wrapped("  Example: ", entry.example))
    width = max((len(name) for name, _ in entry.parts), default=0)
    lines += (_wrapped(f"    {name:{width}}  ", meaning) for name, meaning in entry.parts)
    return "\n".join(lines)


def _wrapped(lead: str, text: str) -> str:
    width = max(60, min(shutil.get_terminal_size().columns, 100))
    return textwrap.fill(text, width, initial_indent=lead, subsequent_indent=" " * len(lead))
