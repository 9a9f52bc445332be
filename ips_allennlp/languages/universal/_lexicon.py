"""Every word that a rule needs, by class. `classes.tsv` says what each class is for."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ips_allennlp.core.errors import InputError

CLASSES_PATH = Path(__file__).parent / "classes.tsv"
# A phrase of one of these classes is a clause's marker, however it was parsed.
_OPENERS = "conditions exceptions times givens purposes pretences attributions openers".split()


class Words(dict[str, str]):
    """The words of a class, in lower case, each with its value if the class has values."""

    def any_of(self, words: Iterable[str]) -> bool:
        return not self.keys().isdisjoint(words)


class Lexicon:
    """It has each class as an attribute, which is empty if the language gives it no words."""

    def __init__(self, path: Path | None, given: Mapping[str, Iterable[str]]) -> None:
        values = {name: own.split() for _, (name, own, _) in _rows(CLASSES_PATH, 3)}
        signatures = values.pop("signatures")
        values |= {name: signatures for name, own in values.items() if own == ["SIGNATURE"]}
        classes = {name: Words() for name in values}
        entries = list(_entries(path)) if path else []
        for name, words in given.items():
            own = words if isinstance(words, Mapping) else dict.fromkeys(words, "")
            entries += ((None, name, value, [word]) for word, value in own.items())
        for line, name, value, words in entries:
            allowed = values.get(name)
            if allowed is None or not (value in (allowed or [""]) or allowed == ["*"]):
                cause = f"{CLASSES_PATH.name} has no class '{name}{f':{value}' * bool(value)}'"
                raise InputError(cause, str(path) if line else None, line)
            classes[name].update(dict.fromkeys(words, value))
        vars(self).update(classes)
        self.phrases = {word for name in _OPENERS for word in classes[name] if " " in word}
        self.phrase_starts = {phrase.partition(" ")[0] for phrase in self.phrases}
        self.idiom_verbs = {idiom.partition(" ")[0] for idiom in self.idioms}
        self.plain_negation = next(iter(self.negations), "")
        # Every sentence with a negation has one of these words.
        negative = (self.negations, self.negative_pronouns, self.negative_articles, self.privatives)
        self.negative_words = frozenset().union(*negative)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Words: ...


def _entries(path: Path) -> Iterator[tuple[int | None, str, str, list[str]]]:
    for line, (keys, text) in _rows(path, 2):
        words = [word.replace("_", " ") for word in text.split()]
        for name, _, value in (key.partition(":") for key in keys.split()):
            yield line, name, value.replace("_", " "), words


def _rows(path: Path, width: int) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            if len(cells := line.rstrip("\t").split("\t")) != width:
                raise InputError(f"a line needs {width} cells, parted by tabs", str(path), number)
            yield number, cells
