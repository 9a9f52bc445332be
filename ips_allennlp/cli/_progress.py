"""Shows on a terminal how far a long run has come."""

import time
from collections.abc import Iterator

from ips_allennlp.documents import Document


def with_progress(parts: Iterator[Document]) -> Iterator[Document]:
    """Counts the sentences on standard error, once a run has lasted a second."""
    shown_at, count = time.monotonic() + 1, 0
    for part in parts:
        yield part
        count += len(part)
        if time.monotonic() > shown_at:
            from tqdm import tqdm

            with tqdm(unit=" sentences", initial=count, leave=False) as bar:
                for later in parts:
                    yield later
                    bar.update(len(later))
