"""Builds the data files of `ips_allennlp.lexicon`.

    python -m recipes.lexicon propbank-frames.tar.gz /usr/share/wordnet srl.train.sdp

The arguments are an archive of github.com/propbank/propbank-frames, the folder of WordNet 3.0's
database, and a corpus with PropBank's senses as its frames, whose counts order a word's senses.
"""

import argparse
import gzip
import re
import tarfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from xml.etree import ElementTree

import ips_allennlp
from ips_allennlp import formats

DATA = Path(ips_allennlp.__file__).parent / "lexicon" / "data"
WORDNET_LETTERS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# Two frame files are not well-formed XML. Their faults are in examples, which are not needed.
EXAMPLE = re.compile(r"<example\b[^>]*(?<!/)>.*?</example>", re.DOTALL)
# In a sentence with one of these words, a phrasal sense is likelier than the plain one.
ADVERBS = {"up", "down", "out", "off", "away"}
OTHER_PARTICLES = (
    "about across after against ahead along apart around aside at back behind by for forth forward "
    "from in into of on onto over round through to together under upon with"
)
PARTICLES = ADVERBS.union(OTHER_PARTICLES.split())

# A sense, with the other words that it needs in the sentence.
Reading = tuple[str, tuple[str, ...]]


def read_rolesets(archive: Path) -> Iterator[ElementTree.Element]:
    with tarfile.open(archive) as files:
        for member in files:
            if member.name.endswith(".xml") and (file := files.extractfile(member)):
                text = EXAMPLE.sub("", file.read().decode("utf-8"))
                yield from ElementTree.fromstring(text).iter("roleset")


def describe(roleset: ElementTree.Element) -> list[str]:
    fields = [roleset.attrib["name"]]
    for role in roleset.iter("role"):
        number = role.attrib["n"].upper()
        name = f"ARGM-{role.attrib['f'].upper()}" if number == "M" else f"ARG{number}"
        fields += [name, role.attrib["descr"]]
    return [" ".join(field.split()) for field in fields]


def read_alias(alias: str, letter: str, sense: str) -> Iterator[tuple[str, str, Reading]]:
    """The words under which to file an alias, each with its part of speech and its reading."""
    words = [word.replace("-", "") for word in re.split("[_ ]+", alias.strip().lower())]
    named = sense.rpartition(".")[0].split("_")
    if words == named[:1] and letter == "v":
        words = named
    if letter == "l":
        # In "make a decision" the noun has the sense, and the verb is light.
        if len(words) > 1:
            yield words[0], "v", (f"{words[0]}.LV", ())
        if words[-1] not in PARTICLES:
            yield words[-1], "n", (sense, ())
        return
    letter = "v" if letter == "m" else letter
    yield "".join(words), letter, (sense, ())
    if len(words) > 1:
        head = 0 if letter == "v" or words[-1] in PARTICLES else len(words) - 1
        yield words[head], letter, (sense, (*words[:head], *words[head + 1 :]))
    elif "-" in alias.strip("-"):
        # A hyphen may part words, of which one is then the predicate.
        yield from read_alias(alias.replace("-", "_"), "n" if letter == "v" else letter, sense)


def read_uses(corpus: Path) -> dict[str, list[tuple[str, set[str]]]]:
    """For each lemma, the sense and the sentence's words wherever it is a predicate."""
    uses = defaultdict(list)
    for sentence in formats.read(corpus):
        context = {word.lower() for word in sentence.tokens}
        for word, sense in sentence.graph().frames.items():
            uses[(sentence.lemmas or sentence.tokens)[word].lower()].append((sense, context))
    return uses


def likelihood(word: str, reading: Reading, uses: list[tuple[str, set[str]]]) -> float:
    """How often a word has this sense where it could, smoothed for words that are seldom seen."""
    sense, particles = reading
    counts = Counter(used for used, context in uses if context.issuperset(particles))
    if particles:
        prior = 0.6 if ADVERBS.issuperset(particles) else 0.1
    else:
        prior = 0.0 if sense.endswith(".LV") else 0.5 if sense.startswith(word + ".") else 0.3
    return (counts[sense] + prior) / (counts.total() + 1)


def propbank_tables(archive: Path, corpus: Path) -> tuple[dict[str, list[str]], ...]:
    rolesets: dict[str, list[str]] = {}
    letters: dict[str, dict[Reading, set[str]]] = defaultdict(lambda: defaultdict(set))
    for roleset in read_rolesets(archive):
        sense = roleset.attrib["id"]
        rolesets.setdefault(sense, describe(roleset))
        for alias in roleset.iter("alias"):
            for word, letter, reading in read_alias(alias.text or "", alias.attrib["pos"], sense):
                letters[word][reading].add(letter)
    letters.pop("", None)
    uses = read_uses(corpus)
    senses = {}
    for word, readings in letters.items():
        light = f"{word}.LV"
        # Only "make" and "take" have a light roleset, though the corpus marks other verbs alike.
        if any(sense == light for sense, _ in uses.get(word, [])):
            readings[light, ()].add("v")
            rolesets.setdefault(light, ["light verb"])
        ranked = sorted(readings, key=lambda one: (-likelihood(word, one, uses.get(word, [])), one))
        senses[word] = [
            " ".join([sense, "".join(sorted(readings[sense, particles])), *particles])
            for sense, particles in ranked
            if sense in rolesets
        ]
    return rolesets, {word: fields for word, fields in senses.items() if fields}


def wordnet_tables(folder: Path) -> tuple[dict[str, list[str]], ...]:
    letters: dict[str, str] = defaultdict(str)
    irregular = defaultdict(list)
    for part, letter in WORDNET_LETTERS.items():
        for line in (folder / f"index.{part}").read_text("utf-8").splitlines():
            word = line.partition(" ")[0]
            if re.fullmatch("[a-z-]+", word):
                letters[word] += letter
        for line in (folder / f"{part}.exc").read_text("utf-8").splitlines():
            form, *bases = line.split()
            if "_" not in form:
                known = [base for base in bases if letter in letters.get(base, "")]
                irregular[form] += [letter + base for base in known]
    for part in WORDNET_LETTERS:
        for line in (folder / f"data.{part}").read_text("utf-8").splitlines():
            # A synset's line gives the number of its words in hexadecimal, and then each of them.
            fields = line.split()
            for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2] if line[0].isdigit() else ():
                if word.istitle() and "N" not in letters.get(word.lower(), "N"):
                    letters[word.lower()] += "N"
    words = {word: [own] for word, own in letters.items()}
    return words, {form: bases for form, bases in irregular.items() if bases}


def write_table(name: str, table: Mapping[str, Iterable[str]]) -> None:
    lines = sorted("\t".join([key, *fields]).encode("utf-8") for key, fields in table.items())
    packed = gzip.compress(b"\n".join(lines) + b"\n", mtime=0)
    (DATA / f"{name}.tsv.gz").write_bytes(packed)
    print(f"{name}: {len(lines):,} lines, {len(packed):,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    for name in ("frames", "wordnet", "corpus"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    rolesets, senses = propbank_tables(arguments.frames, arguments.corpus)
    words, irregular = wordnet_tables(arguments.wordnet)
    write_table("rolesets", rolesets)
    write_table("senses", senses)
    write_table("words", words)
    write_table("irregular", irregular)


if __name__ == "__main__":
    main()
