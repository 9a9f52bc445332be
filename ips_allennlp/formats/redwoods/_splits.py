"""Which of the treebank's sentences make up each corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

from ips_allennlp.core.graph import Sentence
from ips_allennlp.formats.redwoods._profiles import Item

COMMIT = "af1a9d13"


@dataclass(frozen=True)
class Split:
    """The profiles whose names match `profiles` and not `excluded`, in the order of their names.

    `size` is the number of sentences at the treebank's commit `COMMIT`.
    """

    size: int
    profiles: tuple[str, ...]
    excluded: tuple[str, ...] = ()
    ids: range | None = None
    only_grammatical: bool = False
    # The ids of different profiles collide, so a mixture of profiles is numbered anew.
    first_new_id: int | None = None

    def takes(self, profile: str) -> bool:
        wanted, unwanted = (
            any(fnmatchcase(profile, pattern) for pattern in patterns)
            for patterns in (self.profiles, self.excluded)
        )
        return wanted and not unwanted

    def select(self, items: Iterable[Item]) -> Iterator[Sentence]:
        kept = (
            sentence
            for sentence, is_grammatical in items
            if (is_grammatical or not self.only_grammatical)
            and (self.ids is None or int(sentence.id or 0) in self.ids)
        )
        if self.first_new_id is None:
            return kept
        return (replace(one, id=str(number)) for number, one in enumerate(kept, self.first_new_id))


_WIKIPEDIA_DEV = Split(568, ("ws212",), first_new_id=29000001)

CORPORA = {
    # A Wall Street Journal id is 2SSDDIII: section, document, sentence. Training begins after
    # the documents of SemEval's trial release, so that it stays a fair test.
    "deepbank-dm": {
        "train": Split(33209, ("wsj*",), ids=range(20021000, 22000000)),
        "dev": Split(1966, ("wsj*",), ids=range(22000000, 22100000)),
        "id": Split(1610, ("wsj*",), ids=range(22100000, 22200000)),
        "ood": Split(2479, ("bcs",)),
    },
    # Left out are texts that are not open, and the Wikipedia articles kept for testing.
    "redwoods-dm": {
        "train": Split(
            40475,
            ("*",),
            excluded=("wsj*", "bcs", "scm", "pe*", "cb", "sh-*", "ws21[234]"),
            only_grammatical=True,
            first_new_id=29200000,
        ),
        "dev": _WIKIPEDIA_DEV,
    },
    "erg-dm": {
        "train": Split(8663, ("ws20[1-9]", "ws21[01]"), first_new_id=29003367),
        "dev": _WIKIPEDIA_DEV,
    },
}
