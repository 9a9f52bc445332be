"""Each format's reader and writer, by name."""

from collections.abc import Callable

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.graph import Origin, Sentence
from ips_allennlp.formats import (
    _conll,
    _conll2012,
    _conllu,
    _conllup,
    _iob,
    _jsonl,
    _mrp,
    _sdp,
    _semeval2016,
    _text,
)
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._losses import Losses

BLOCK_READERS: dict[str, Callable[[Block], Sentence]] = {
    "sdp": _sdp.read_2015,
    "sdp2014": _sdp.read_2014,
    "sdp_syntax": _sdp.read_with_syntax,
    "tt": _sdp.read_tt,
    "conllu": _conllu.read,
    "conll2009": _conll.read_2009,
    "conll2008": _conll.read_2008,
    "up1": _conllu.read_up1,
    "semeval2016": _semeval2016.read,
    _conllup.NAME: _conllup.read_merged,
}
LINE_READERS: dict[str, Callable[[str, Origin], Sentence]] = {
    "mrp": _mrp.read,
    "json": _jsonl.read,
    "text": _text.read,
}
WRITERS: dict[str, Callable[[Sentence, str | None, Losses], str]] = {
    "sdp": _sdp.write_2015,
    "sdp2014": _sdp.write_2014,
    "sdp_syntax": _sdp.write_with_syntax,
    "tt": _sdp.write_tt,
    "conllu": _conllu.write,
    "conll2009": _conll.write_2009,
    "conll2008": _conll.write_2008,
    "mrp": _mrp.write,
    "json": _jsonl.write,
    "text": _text.write,
    "up1": _conllu.write_up1,
    "semeval2016": _semeval2016.write,
    _iob.NAME: _iob.write,
}
FORMATS = tuple(WRITERS)
READ_FORMATS = (*FORMATS, _conll2012.NAME, _conllup.NAME)


def check_format(name: str, to_read: bool = False) -> str:
    known = READ_FORMATS if to_read else FORMATS
    if name not in known:
        raise InputError(f"unknown format '{name}'; choose from {', '.join(known)}")
    return name
