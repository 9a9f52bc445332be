"""How much of a saved page's article is read, and how little else.

python -m benchmarks.pages articles.dev.jsonl.gz

The metric is that of scrapinghub's article extraction benchmark: precision and recall of runs of
four words, each averaged over the pages.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean

import trafilatura

from benchmarks.measuring import print_table
from ips_allennlp.core.limits import DEFAULT_LIMITS
from ips_allennlp.reading.markup import shown

RUN = 4
READERS: dict[str, Callable[[str], str]] = {
    "the default": lambda page: shown(page, "article", DEFAULT_LIMITS).text,
    "--markup html": lambda page: shown(page, "html", DEFAULT_LIMITS).text,
    "trafilatura alone": lambda page: trafilatura.extract(page, include_comments=False) or "",
}


def runs(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(tuple(words[start : start + RUN]) for start in range(len(words) - RUN + 1))


def scores(pages: Sequence[dict[str, str]], read: Callable[[str], str]) -> tuple[float, ...]:
    """Precision, recall and F1."""
    precisions, recalls = [], []
    for page in pages:
        gold, found = runs(page["article"]), runs(read(page["html"]))
        right = (gold & found).total()
        precisions += [right / found.total()] if found else []
        recalls += [right / gold.total()] if gold else []
    precision, recall = 100 * mean(precisions), 100 * mean(recalls)
    return precision, recall, 2 * precision * recall / (precision + recall)


def read_pages(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return list(map(json.loads, lines))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    pages = read_pages(parser.parse_args().pages)
    rows = ((name, *scores(pages, read)) for name, read in READERS.items())
    print_table(("reader", "precision", "recall", "F1"), rows)


if __name__ == "__main__":
    main()
