"""Five treebanks of Universal Dependencies 2.9, with the roles of Universal Propositions 2.0."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ips_allennlp import formats
from recipes.corpora.files import SPLITS, blocks, json_lines
from recipes.corpora.sources import Output, Repository

# Each treebank's name, and the commit of its roles.
_TREEBANKS = {
    "de": ("German-GSD", "d6568c0"),
    "es": ("Spanish-GSD", "c7418fb"),
    "fr": ("French-GSD", "eee15d9"),
    "nl": ("Dutch-Alpino", "09e0bc4"),
    "pt": ("Portuguese-Bosque", "231a838"),
}
# These keep their publishers' split. Of the others only the dev set is used, a fifth as our dev.
_WHOLE = ("pt",)
_SHARES = {"train": lambda number: number % 5 != 0, "dev": lambda number: number % 5 == 0}

Choice = Callable[[int], bool]


def _trees(takes: Choice, treebank: Path) -> Iterator[str]:
    return (block + "\n\n" for number, block in enumerate(blocks(treebank)) if takes(number))


def _roles(takes: Choice, treebank: Path, roles: Path) -> Iterator[str]:
    by_id = {}
    for lines in map(str.splitlines, blocks(roles)):
        (name,) = (line.partition("=")[2].strip() for line in lines if line.startswith("# sent_id"))
        by_id[name] = [line.split("\t") for line in lines if not line.startswith("#")]
    return json_lines(
        {"id": one.id, "tokens": one.tokens, "propositions": list(_propositions(by_id[one.id]))}
        for number, one in enumerate(formats.read(treebank, "conllu"))
        if takes(number)
    )


def _propositions(rows: list[list[str]]) -> Iterator[dict[str, Any]]:
    for number, sense, heads, spans in rows:
        if sense != "_":
            pairs = zip(heads.split("|"), spans.split("|"), strict=True) if heads != "_" else ()
            arguments = [_argument(head, span) for head, span in pairs]
            yield {"predicate": int(number) - 1, "sense": sense, "arguments": arguments}


def _argument(head: str, span: str) -> dict[str, Any]:
    role, word = head.replace("A", "ARG", 1).split(":")
    first, last = map(int, span.partition(":")[2].split("-"))
    return {"role": role, "head": int(word) - 1, "start": first - 1, "end": last}


def _outputs(code: str, split: str) -> Iterator[Output]:
    name, commit = _TREEBANKS[code]
    part, takes = (split, lambda number: True) if code in _WHOLE else ("dev", _SHARES[split])
    stem = f"{code}_{name.partition('-')[2].lower()}"
    trees = Repository(f"UniversalDependencies/UD_{name}", "r2.9") / f"{stem}-ud-{part}.conllu"
    roles = Repository(f"UniversalPropositions/UP_{name}", commit) / f"{stem}-up-{part}.conllup"
    yield Output(f"languages/{code}.{split}.conllu.gz", partial(_trees, takes), [trees])
    yield Output(f"languages/{code}.{split}.jsonl.gz", partial(_roles, takes), [trees, roles])


OUTPUTS = [one for code in _TREEBANKS for split in SPLITS for one in _outputs(code, split)]
