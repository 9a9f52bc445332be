"""Plain text, one record a line. Splitting it into words and sentences is left to a parser."""

from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.formats._columns import is_blank
from ips_allennlp.formats._losses import Losses


def read(line: str, origin: Origin) -> Sentence:
    return Sentence(text=line, origin=origin)


def write(sentence: Sentence, task: str | None, losses: Losses) -> str:
    losses.add_unwritten(sentence)
    losses.add("sentence ids", sentence.id is not None)
    losses.add(
        "sentences' lemmas and tags", not (is_blank(sentence.lemmas) and is_blank(sentence.pos))
    )
    text = " ".join(sentence.tokens) if sentence.text is None else sentence.text
    return text.replace("\r", " ").replace("\n", " ") + "\n"
