"""Open text from NLTK's data. In all but `fiction` and `speeches`, each line is a sentence."""

import html
import random
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from recipes.corpora.files import open_text
from recipes.corpora.sources import Download

SOURCE = Download.from_conda("nltk_data", "nltk_data=2022.05.27")

# Its sentences with further attributes are from running text, some of it the Wall Street Journal's.
_FRAMENET_EXAMPLE = re.compile(r"<sentence (?![^>]*docID)[^>]*>\s*<text>(.*?)</text>", re.DOTALL)
_VERB_EXAMPLES, _OTHER_EXAMPLES = 20, 4


def _read(folder: Path, pattern: str) -> Iterator[str]:
    """Without the underscores of italics, and the control characters of old files."""
    for path in sorted(folder.glob(pattern)):
        yield re.sub(r"[_\x1a\x80-\xff]", "", path.read_text("latin-1"))


def _masc(folder: Path) -> Iterator[str]:
    """EWT and DeepBank have test sentences from its Enron e-mails and its WSJ, so those go."""
    for name, kind in map(str.split, (folder / "categories.txt").read_text().splitlines()):
        is_private_mail = kind == "email" and not name.startswith("written/lists-")
        if not is_private_mail and "wsj" not in name.lower() and "enron" not in name.lower():
            tagged = (folder / name).read_text("utf-8", "ignore")
            # Its tagger made a word of each curly apostrophe.
            yield re.sub(r" ’ (?=(s|t|d|m|ll|re|ve)\b)", "’", re.sub(r"_[^_\s]*(?!\S)", "", tagged))


def _product_reviews(nltk: Path) -> Iterator[str]:
    for text in _read(nltk, "product_reviews_?/*.txt"):
        for review in text.split("[t]"):
            yield html.unescape("\n".join(re.findall("##(.+)", review)))


def _pros_and_cons(nltk: Path) -> Iterator[str]:
    for text in _read(nltk, "pros_cons/Integrated*.txt"):
        yield html.unescape("\n".join(re.findall(">(.+)</", text)))


def _wordnet(folder: Path) -> Iterator[str]:
    """WordNet writes its examples without a capital or a full stop, so most are given them."""
    chance = random.Random(0)
    for part, fewest_words in (("verb", 3), ("noun", 5), ("adv", 4), ("adj", 5)):
        found = re.findall(r'"([^"\n]+)"', (folder / f"data.{part}").read_text())
        texts = (one.strip().replace("`", "'") for one in found if len(one.split()) >= fewest_words)
        yield "\n".join(
            text[0].upper() + text[1:] + "." * text[-1].isalnum()
            if chance.random() < 0.85
            else text
            for text in texts
        )


def _framenet(folder: Path) -> Iterator[str]:
    """The shortest examples of each word in each sense, so that rare verbs have many."""
    for path in sorted(folder.glob("lu/*.xml")):
        content = path.read_text("utf-8")
        most = _VERB_EXAMPLES if 'POS="V"' in content[:1000] else _OTHER_EXAMPLES
        found = sorted(_FRAMENET_EXAMPLE.findall(content), key=len)[:most]
        yield (
            html.unescape("\n".join(found)).replace("`", '"').replace('""', '"').replace("''", '"')
        )


_CORPORA = "lib/nltk_data/corpora"
# Each kind's folder, and what reads it.
_KINDS = {
    "masc": ("masc_tagged", _masc),
    "products": ("", _product_reviews),
    "films": ("movie_reviews", partial(_read, pattern="*/cv*0_*.txt")),
    "speeches": ("state_union", partial(_read, pattern="[12][09][0789]*.txt")),
    "fiction": ("gutenberg", partial(_read, pattern="[bce][ahdru]*.txt")),
    "notes": ("", _pros_and_cons),
    "wordnet": ("wordnet", _wordnet),
    "framenet": ("framenet_v17", _framenet),
}

OUTPUTS = [
    open_text(kind, read, SOURCE / f"{_CORPORA}/{folder}")
    for kind, (folder, read) in _KINDS.items()
]
