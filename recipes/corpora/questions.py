"""The QA-SRL Gold Standard: questions about each verb, with their answers."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from recipes.corpora.files import json_lines
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("plroit/qasrl-gs", "f7c64ae9b")


def _rows(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        yield from csv.DictReader(lines)


def _records(folder: Path) -> Iterator[dict[str, Any]]:
    for domain in ("wikinews", "wikipedia"):
        sentences = _rows(folder / f"sentences/{domain}.dev.full.csv")
        words = {row["qasrl_id"]: row["tokens"].split() for row in sentences}
        questions: dict[str, list[dict[str, Any]]] = {}
        for row in _rows(folder / f"gold/{domain}.dev.gold.csv"):
            # A verb about which nothing was asked has a row without a question.
            if row["question"]:
                questions.setdefault(row["qasrl_id"], []).append(_question(row))
        for name, own in questions.items():
            yield {"id": name, "tokens": words[name], "questions": own}


def _question(row: dict[str, str]) -> dict[str, Any]:
    answers = [list(map(int, span.split(":"))) for span in row["answer_range"].split("~!~")]
    return {"question": row["question"], "verb": int(row["verb_idx"]), "answers": answers}


OUTPUTS = [
    Output(
        "questions/qasrl.dev.jsonl.gz", lambda data: json_lines(_records(data)), [SOURCE / "data"]
    )
]
