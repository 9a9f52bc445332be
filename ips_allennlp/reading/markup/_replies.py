"""What a message quotes: lines after `>`, and the earlier mail under a reply."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ips_allennlp.core.blocks import QUOTATION
from ips_allennlp.reading.markup._shown import BREAK, Piece, Shown, Traits, kept, lines_of, space
from ips_allennlp.reading.markup.attribution import (
    LONGEST_LEAD,
    REPLY_LINE,
    cited,
    introduced,
    replied_to,
    sender,
)
from ips_allennlp.reading.markup.dates import day_in, stated_date

_PREFIX = re.compile(r"(?: {0,3}>)+ ?")
# On a line of its own, these are a comparison, an arrow or a face.
_NO_QUOTATION = re.compile(r" *>(?:[ =]*[$€£]?\d|[^\w\s\"'“‘(\[*>])")
_RULE = re.compile(
    r"(?i)[-_ ]*(?:original message|forwarded (?:message|by .*)|begin forwarded message:"
    r"|ursprüngliche nachricht|message d'origine|mensaje original|mensagem original"
    r"|oorspronkelijk bericht)[-_ ]*"
)
_FROM = ("from", "von", "de", "van")
_SENT = ("sent", "gesendet", "envoyé", "enviado", "enviada", "enviado el", "verzonden")
_DATE = (*_SENT, "date", "datum", "fecha", "data")
_OTHERS = "to cc bcc subject reply-to importance attachments an betreff à objet para asunto assunto"
_FIELD = re.compile(
    rf"(?i)\*?({'|'.join((*_FROM, *_DATE, *_OTHERS.split(), 'aan', 'onderwerp'))}) ?:\*?(\s.*|$)"
)
_SIGN = re.compile(rf"\n(?: {{0,3}}>|[* \t]*(?i:{'|'.join(_DATE)}) ?:|[^\n@]{{0,200}}@)")
_LONGEST_HEADER = 30
_QUOTED = {"kind": QUOTATION, "quoted": True}


class _Line(NamedTuple):
    """`text` is stripped. With its line end it lies from `start` to `end`, after `depth` marks."""

    text: str
    start: int
    end: int
    depth: int


class _Header(NamedTuple):
    """It takes `length` lines. The rest `is_earlier` mail, unless that has its own marks."""

    length: int
    traits: Traits
    is_earlier: bool


def may_have_replies(text: str) -> bool:
    return _SIGN.search(f"\n{text}") is not None


def has_earlier_mail(text: str) -> bool:
    """Whether all that follows some line of the text is quoted."""
    lines = _lines(text) if may_have_replies(text) else []
    headers = (_header(lines, number, False) for number in range(len(lines)))
    return any(header and header.is_earlier for header in headers)


def replies(given: str, is_mail: bool = False) -> Shown:
    return Shown(_pieces(given, _lines(given), is_mail))


def _lines(given: str) -> list[_Line]:
    spans = list(lines_of(given))
    prefixes = [_PREFIX.match(given, *span) for span in spans]
    is_sure = [one is not None and not _NO_QUOTATION.match(given, one.start()) for one in prefixes]
    lines: list[_Line] = []
    for number, ((start, end), prefix) in enumerate(zip(spans, prefixes, strict=True)):
        depth = 0
        is_led_in = bool(lines) and (lines[-1].depth or REPLY_LINE.fullmatch(lines[-1].text))
        if prefix and (is_led_in or any(is_sure[number : number + 2])):
            start, depth = prefix.end(), prefix[0].count(">")
        lines.append(_Line(given[start:end].strip(), start, end, depth))
    return lines


def _pieces(given: str, lines: list[_Line], is_mail: bool) -> Iterator[Piece]:
    # Who wrote the lines of each depth, where a header has said so, and else the latest lines.
    authors: dict[int, Traits] = {}
    latest: Traits = {}
    depth = number = 0
    while number < len(lines):
        line = lines[number]
        if line.depth != depth and not _is_overflow(lines, number, depth):
            yield space(BREAK, line.start)
            latest = {"quoted_from": _source(lines, number) if line.depth > depth else None}
            # What a mail quotes was written earlier, so its "yesterday" is another day.
            latest = {**latest, "date": None} if is_mail else latest
            depth = line.depth
        if header := _header(lines, number, is_mail):
            authors = {own: traits for own, traits in authors.items() if own <= depth}
            authors[depth + (not header.is_earlier)] = header.traits
            yield space(BREAK, line.start)
            number += header.length
            continue
        is_quoted = depth or depth in authors
        traits = {**_QUOTED, **authors.get(depth, latest)} if is_quoted else {}
        yield kept(given, line.start, line.end, traits)
        number += 1


def _is_overflow(lines: list[_Line], number: int, depth: int) -> bool:
    """Whether a line is the rest of a quoted one, which a mail program has wrapped without `>`."""
    line, before = lines[number], lines[number - 1]
    is_cut_off = len(before.text) > 50 and before.text[-1] not in ".!?:"
    return line.depth < depth and is_cut_off and line.text[:1].islower()


def _source(lines: list[_Line], number: int) -> str | None:
    before = "\n".join(line.text for line in lines[max(0, number - 6) : number])
    last = number
    while last + 1 < len(lines) and lines[last + 1].depth == lines[number].depth:
        last += 1
    return introduced(before[-LONGEST_LEAD:]) or cited(lines[last].text)


def _header(lines: list[_Line], number: int, is_mail: bool) -> _Header | None:
    """The lines from here on that a mail program has put above another's words."""
    first = lines[number]
    if not first.text:
        return None
    for length in (1, 2, 3):
        text = " ".join(line.text for line in lines[number : number + length])
        if text.endswith(":") and (reply := REPLY_LINE.fullmatch(text)):
            after = lines[number + length : number + length + 4]
            is_marked = any(line.depth > first.depth for line in after)
            # Prose says "On Monday, Lee wrote:" too, and goes on after the quotation.
            if is_marked or ("@" in text and any(map(str.isdigit, text))):
                traits = {"quoted_from": replied_to(reply), "date": day_in(text)}
                return _Header(length, traits, not is_marked)
    return _fields(lines[number : number + _LONGEST_HEADER], is_mail and number > 0)


def _fields(lines: list[_Line], is_mail: bool) -> _Header | None:
    has_rule = bool(_RULE.fullmatch(lines[0].text))
    fields: dict[str, str] = {}
    length, name = int(has_rule), ""
    for number, line in enumerate(lines[length:], length + 1):
        if found := _FIELD.fullmatch(line.text):
            if (name := found[1].lower()) in fields:
                break
            fields[name], length = found[2].strip(), number
        elif line.text and ("@" in line.text or ";" in line.text) and name in ("to", "cc"):
            length = number
        elif line.text:
            break
        if not (has_rule or fields.keys() & _FROM):
            return None
    # A memo has such fields too, but no rule above them, and none for when it was sent.
    if not has_rule and not (len(fields) > 2 and (is_mail or fields.keys() & _SENT)):
        return None
    who, when = (next((fields[one] for one in own if one in fields), "") for own in (_FROM, _DATE))
    traits = {"quoted_from": sender(who), "date": stated_date(when) or day_in(when)}
    is_marked = any(line.depth > lines[0].depth for line in lines[length : length + 3])
    return _Header(length, traits, not is_marked)
