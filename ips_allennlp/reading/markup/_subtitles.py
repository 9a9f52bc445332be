"""Subtitles as running text: SubRip, WebVTT, SubViewer and SubStation.

Their libraries give no offsets, and a cue is no more than a line of times and its words.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

from ips_allennlp.core.blocks import MESSAGE
from ips_allennlp.reading.markup._shown import BREAK, Piece, Shown, Span, edited, lines_of, space

_TIME = r"(?:\d+:)?\d\d?:\d\d[.,]\d{1,3}"
_TIMES = re.compile(rf"(?m)^[ \t]*({_TIME})(?:[ \t]*-->[ \t]*|,)({_TIME})")
_DIALOGUE = re.compile(
    rf"(?m)^Dialogue:[^,]*,({_TIME}),({_TIME}),[^,]*,([^,]*),(?:[^,]*,){{4}}(.*)"
)
_HEAD = re.compile(
    rf"\s*(?:WEBVTT\b|\[Script Info\]|(?:\d+[ \t]*[\r\n]+)?{_TIME}(?: *-->|,{_TIME}))"
)
# Styles, times within a cue, and sounds such as "[music]" or "(LAUGHS)".
_UNSAID = re.compile(
    r"</?[a-z\d][^<>]*>|\{\\[^{}]*\}|\[[^\[\]]*\]|\([A-Z ]+\)|[♪♫]|\\[Nnh]|&#?\w+;"
)
_TURN = re.compile(
    r"\s*(?:<[ibu]>|\{\\[^{}]*\})*(?P<dash>[-–—](?![-\d]) ?|>> ?|&gt;&gt; ?)?"
    r"(?:<v(?:\.[\w.]+)? +(?P<voice>[^<>]+)>|(?P<name>[A-Z][\w.'-]*(?: [A-Z\d][\w.'-]*){0,3}): )?"
)
_ELLIPSIS = re.compile(r"(?:\.\.\.|…)\s*$")
# A silence of so many seconds ends a sentence that has no stop, if a capital follows.
_PAUSE = 4.0


class _Cue(NamedTuple):
    begins: float
    ends: float
    lines: list[Span]
    speaker: str | None = None


def are_subtitles(text: str) -> bool:
    return _HEAD.match(text) is not None


def subtitles(given: str) -> Shown:
    pieces: list[Piece] = []
    speaker, said, ended = None, "", 0.0
    for cue in _dialogue(given) if given.lstrip().startswith("[") else _cues(given):
        is_rolling = cue.begins - ended < 0.1
        for number, (start, end) in enumerate(cue.lines):
            turn = _TURN.match(given, start, end)
            assert turn is not None
            name = turn["voice"] or turn["name"] or cue.speaker
            own = list(_words(given, turn.end(), end))
            text = " ".join("".join(piece.text for piece in own).split())
            is_new_turn = bool(turn["dash"]) or (name or speaker) != speaker
            speaker = name or (None if turn["dash"] else speaker)
            # Captions that roll show each line again, above the next.
            if not text or (text == said and is_rolling and not number and not is_new_turn):
                continue
            is_late = not number and cue.begins - ended > _PAUSE and text[0].isupper()
            if is_new_turn or is_late:
                pieces.append(space(BREAK, start))
            else:
                own = _joined(pieces, own)
            traits = {"kind": MESSAGE, "speaker": speaker} if speaker else {}
            pieces += (piece._replace(traits=traits) for piece in own)
            said = text
        ended = cue.ends
    return Shown(pieces)


def _joined(pieces: list[Piece], own: list[Piece]) -> list[Piece]:
    """Dots at the end of one cue and the start of the next only show that a sentence goes on."""
    text, start, end, _ = own[0]
    rest = text.lstrip(".… ")
    if (
        pieces
        and (dots := _ELLIPSIS.search(pieces[-1].text))
        and (rest != text or text[0].islower())
    ):
        last = pieces[-1]
        pieces[-1] = last._replace(text=last.text[: dots.start()], end=last.start + dots.start())
        own = [Piece(rest, end - len(rest), end), *own[1:]]
    return [space(" ", start), *own]


def _words(given: str, start: int, end: int) -> Iterator[Piece]:
    def shown(found: re.Match[str]) -> Piece:
        text = " " * (found[0][0] == "\\")
        if found[0][0] == "&":
            text = own if len(own := unescape(found[0])) == 1 else found[0]
        return Piece(text, *found.span())

    end = start + len(given[start:end].rstrip())
    edits = map(shown, _UNSAID.finditer(given, start, end))
    return (piece for piece in edited(given, edits, start, end) if piece.text)


def _cues(given: str) -> Iterator[_Cue]:
    found = list(_TIMES.finditer(given))
    for times, following in zip(found, [*found[1:], None], strict=False):
        offset, lines = times.end(), list[Span]()
        rest = given[offset : following.start() if following else len(given)]
        for start, end in list(lines_of(rest))[1:]:
            # An empty line ends a cue, and a number just above the next times is that one's.
            is_number = following and end == len(rest) and rest[start:end].strip().isdecimal()
            if is_number or (lines and not rest[start:end].strip()):
                break
            if rest[start:end].strip():
                lines.append((offset + start, offset + end))
            elif rest[start] in "\r\n":
                break
        yield _Cue(_seconds(times[1]), _seconds(times[2]), lines)


def _dialogue(given: str) -> Iterator[_Cue]:
    for line in _DIALOGUE.finditer(given):
        yield _Cue(_seconds(line[1]), _seconds(line[2]), [line.span(4)], line[3].strip() or None)


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60**place for place, part in enumerate(parts))
