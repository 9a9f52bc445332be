"""The verbs of a language other than English: their lemmas, and their likely PropBank senses."""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from math import log10
from pathlib import Path
from typing import NamedTuple

from ips_allennlp.core.graph import Graph

FOLDER = Path(__file__).parent
# In a language's folder, if it has them. `recipes/verbs.py` writes a `Verb` or an `Ending` a line.
VERBS, ENDINGS = "verbs.tsv.gz", "endings.tsv.gz"
# A model wrote this one, for common verbs whose learnt senses are doubtful or wrong.
SENSES = "senses.tsv"
# In an ending, this stands before a word's first letter.
START = "^"

# German and Dutch put these into participles and infinitives.
_PARTICIPLES_INFIX = "ge"
_INFIX = re.compile(f"{_PARTICIPLES_INFIX}|zu")
_AGREEMENT = re.compile("(e[ns]?|s)$")
_LONGEST_VERB = 40
# On the Zipf scale. Without a limit, the commonest verbs would take the forms of their neighbours.
_COMMON = 5.0
# What speaks for a lemma, in steps of that scale: the model, and each letter that a rule explains.
_FOR_THE_GUESS, _FOR_A_LETTER = 1.0, 0.2
# A rule that this many verbs follow may be tried on an unknown one.
_PRODUCTIVE = 20
# The chance that a verb has one of its written senses. Each is half as likely as the one before.
_WRITTEN = 0.9


class Verb(NamedTuple):
    lemma: str
    frequency: float
    # The chance of each likely sense. What they leave of 1 is that of all others.
    senses: Mapping[str, float]


class Ending(NamedTuple):
    """A word that has `of_form` once `infix` is taken out may have a lemma with `of_lemma`."""

    infix: str
    of_form: str
    of_lemma: str
    # How many of the verbs with that ending have such a form, as a share and as a count.
    share: float
    verbs: int

    @property
    def letters(self) -> int:
        """How much of a word it explains."""
        return len(self.infix) + len(self.of_form)


class Verbs:
    def __init__(self, verbs: Iterable[Verb], endings: Iterable[Ending]) -> None:
        self._verbs = {verb.lemma: verb for verb in verbs}
        self._endings: dict[tuple[str, str], list[Ending]] = defaultdict(list)
        for ending in endings:
            self._endings[ending.infix, ending.of_form].append(ending)
        self._cached_lemma = lru_cache(2**14)(self._lemma)

    def __len__(self) -> int:
        return len(self._verbs)

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._verbs

    def senses(self, lemma: str) -> Mapping[str, float]:
        return self._verbs[lemma].senses if lemma in self else {}

    def lemma(self, word: str, guess: str) -> str:
        """The likeliest verb of which `word` is a form. `guess` is a model's lemma for it."""
        # A rare rule must not turn a verb that the model took for its own lemma into another.
        if len(word) > _LONGEST_VERB or (word == guess and word in self):
            return guess
        return self._cached_lemma(word.lower(), guess.lower()) or guess

    def familiarity(self, word: str) -> float:
        """How common the verb is of which `word` is a form: 0 if there is none."""
        lemma = self.lemma(word, "")
        return self._verbs[lemma].frequency if lemma in self else 0.0

    def _lemma(self, word: str, guess: str) -> str | None:
        if known := self._known(without_infixes(word), guess):
            return known
        if guess in self:
            return None
        # The dictionary lists many irregular participles only as adjectives. After a prefix, one
        # follows its plain verb's rule but for the infix.
        stems = dict.fromkeys((word, _AGREEMENT.sub("", word)))
        if known := self._known(product(("", _PARTICIPLES_INFIX), stems), guess):
            return known
        regular = [
            (lemma, own)
            for lemma, own in self._readings(without_infixes(word))
            if own.verbs >= _PRODUCTIVE
        ]
        if guess in dict(regular) or not regular:
            return None
        return max(regular, key=lambda one: (one[1].letters, one[1].verbs))[0]

    def _known(self, forms: Iterable[tuple[str, str]], guess: str) -> str | None:
        known = [
            (self._fit(*one, guess), one[0]) for one in self._readings(forms) if one[0] in self
        ]
        return max(known)[1] if known else None

    def _readings(self, forms: Iterable[tuple[str, str]]) -> Iterator[tuple[str, Ending]]:
        for infix, rest in forms:
            rest = START + rest
            for place in range(len(rest) + 1):
                for ending in self._endings.get((infix, rest[place:]), ()):
                    yield (rest[:place] + ending.of_lemma)[len(START) :], ending

    def _fit(self, lemma: str, ending: Ending, guess: str) -> float:
        chance = min(self._verbs[lemma].frequency, _COMMON) + log10(ending.share)
        return chance + _FOR_A_LETTER * ending.letters + _FOR_THE_GUESS * (lemma == guess)


def with_particle(verb: int, lemmas: Sequence[str], words: Sequence[str], tree: Graph) -> str:
    """The lemma under which a verb's senses are listed: `festnehmen` for *nahm ihn fest*."""
    lemma = lemmas[verb].lower()
    for edge in tree.edges:
        if edge.source == verb and edge.label == "compound:prt":
            particle = words[edge.target].lower()
            return particle + lemma.removeprefix(particle)
    return lemma


def without_infixes(word: str) -> Iterator[tuple[str, str]]:
    """The word itself, and then what is left without each infix that it may have."""
    yield "", word
    for found in _INFIX.finditer(word):
        yield found[0], word[: found.start()] + word[found.end() :]


@cache
def verbs_of(language: str | None) -> Verbs:
    """Empty for a language that has no tables."""
    written = written_senses(language)
    verbs = (
        Verb(lemma, float(zipf), written.get(lemma) or _paired(senses))
        for lemma, zipf, *senses in _rows(language, VERBS)
    )
    endings = (
        Ending(infix, of_form, of_lemma, float(share), int(count))
        for infix, of_form, of_lemma, share, count in _rows(language, ENDINGS)
    )
    return Verbs(verbs, endings)


def written_senses(language: str | None) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, float]] = {}
    for senses, lemmas in _rows(language, SENSES):
        shares = {sense: 0.5**place for place, sense in enumerate(senses.split())}
        chances = {one: _WRITTEN * shares[one] / sum(shares.values()) for one in shares}
        found.update(dict.fromkeys(lemmas.split(), chances))
    return found


def _paired(cells: Sequence[str]) -> dict[str, float]:
    return dict(zip(cells[::2], map(float, cells[1::2]), strict=True))


def _rows(language: str | None, name: str) -> Iterator[list[str]]:
    for path in FOLDER.glob(f"*/{name}"):
        if path.parent.name == language:
            content = path.read_bytes()
            lines = (gzip.decompress(content) if path.suffix == ".gz" else content).decode()
            yield from (line.split("\t") for line in lines.splitlines() if line[:1] not in "#")
