"""DM-style graphs from the Redwoods treebank, by the converter of `ips redwoods`."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from ips_allennlp.formats import redwoods
from recipes.corpora.files import written
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("delph-in/erg", redwoods.COMMIT)

_ENDINGS = {"erg-dm": "sdp"}


@cache
def _items(profile: Path) -> list[redwoods.Item]:
    """Converting is slow, and the corpora share profiles."""
    return list(redwoods.read_profile(profile))


def _graphs(split: redwoods.Split, folder: Path) -> Iterator[str]:
    profiles = redwoods.find_profiles(folder).items()
    items = (item for name, path in profiles if split.takes(name) for item in _items(path))
    return written(split.select(items), "sdp")


OUTPUTS = [
    Output(
        f"{corpus}/dm.{part}.{_ENDINGS.get(corpus, 'sdp.gz')}",
        partial(_graphs, split),
        [SOURCE / "tsdb/gold"],
    )
    for corpus, splits in redwoods.CORPORA.items()
    for part, split in splits.items()
]
