"""GUM's open genres, with OntoGUM's coreference and, as `typed`, with GUM's own."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path

from recipes.corpora.files import SPLITS
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("amir-zeldes/gum", "72ce5ac14")

_OPEN_DOCUMENT = re.compile(r"GUM_(?:academic|bio|court|interview|news|voyage)_\w+")
# Its source may be under CC BY-ND.
DOUBTFULLY_LICENSED = "GUM_court_carpet"
_COMMENTS = (
    *("newdoc id", "global.Entity", "newpar", "sent_id", "speaker", "text"),
    *("meta::author", "meta::sourceURL", "meta::title"),
)
_MISC = ("Entity=", "SpaceAfter=")


def _documents(
    split: str, splits: Path, folder: Path, *, comments: Collection[str], without: str = ""
) -> Iterator[str]:
    listed = splits.read_text("utf-8").partition(f"## {split}\n")[2].partition("##")[0]
    for name in sorted(set(_OPEN_DOCUMENT.findall(listed)) - {without}):
        for line in (folder / f"{name}.conllu").read_text("utf-8").rstrip("\n").split("\n"):
            if not line.startswith("#"):
                yield _with_less_misc(line) + "\n"
            elif line[1:].partition("=")[0].strip() in comments:
                yield line + "\n"
        yield "\n"


def _with_less_misc(line: str) -> str:
    cells, _, misc = line.rpartition("\t")
    kept = "|".join(item for item in misc.split("|") if item.startswith(_MISC))
    return line and f"{cells}\t{kept or '_'}"


_LAYERS = {
    "": ("coref/ontogum/conllu", partial(_documents, comments=_COMMENTS)),
    "typed.": (
        "dep",
        partial(
            _documents, comments=(*_COMMENTS, "meta::dateCreated"), without=DOUBTFULLY_LICENSED
        ),
    ),
}

OUTPUTS = [
    Output(
        f"gum/{prefix}{split}.conllu.gz",
        partial(content, split),
        [SOURCE / "splits.md", SOURCE / folder],
    )
    for prefix, (folder, content) in _LAYERS.items()
    for split in SPLITS
]
