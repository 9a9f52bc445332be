"""Chat exports, in which each message begins a line with its time and its speaker."""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import pairwise

from ips_allennlp.core.blocks import MESSAGE
from ips_allennlp.reading.markup._shown import BREAK, Piece, Shown, kept, space

_DAY = r"(?P<day>\d{1,4}[./-]\d\d?[./-]\d{2,4})\.?,?[ \xa0T] ?"
_TIME = r"(?P<time>\d\d?:\d\d(?::\d\d)?)(?:[ \u202f\xa0]?(?P<half>[AaPp])\.? ?[Mm]\b\.?)?"
_STAMP = rf"(?:{_DAY})?{_TIME}"
_NAME = r"[^\s:<\[][^:\r\n]{0,59}?"
_LAYOUTS = [
    re.compile(rf"(?m)^[\u200e\ufeff ]{{0,3}}{layout}")
    for layout in (
        # WhatsApp, Telegram and transcripts. The program's own notices have no speaker.
        rf"\[{_STAMP}\]:?[ \t\xa0](?:<[@+]?(?P<nick>[^\s>]+)>|(?P<name>{_NAME}):(?=\s))?",
        rf"{_DAY}{_TIME} [-–] (?:(?P<name>{_NAME}):(?=\s))?",
        # IRC and Zoom.
        rf"{_STAMP}[ \t]+(?:<[@+ ]?(?P<nick>[^\s>]+)>|(?:From +)?(?P<name>{_NAME})"
        r"(?: +[Tt]o +[^:\r\n]{1,60})? ?:(?=\s))",
        # Slack, Teams and Discord, where the words are on the next line.
        rf"\[{_STAMP}\] (?P<name>{_NAME})[ \t]*\r?$",
        rf"(?P<name>{_NAME})(?:, \[| [\[(]| [—-] |  ){_STAMP}(?:[\])]:?|[ \t]*\r?$)",
    )
]
_NOTICE = re.compile(
    r"(?is)\s*(?:\u200e.*|<[^<>]*>|messages .{0,40}end-to-end encrypted.*"
    r"|(?:this message was|you) deleted(?: this message)?\.?)\s*"
)
_HEAD_CHARACTERS, _LINES_ABOVE = 5_000, 8
_MOST_NAME_WORDS = 5
_UNSETTLED = "the dates of this chat, in which the day cannot be told from the month"


def is_chat(text: str) -> bool:
    return _layout(text) is not None


def _layout(text: str) -> re.Pattern[str] | None:
    """The one in which most of the first lines have a speaker, if enough do."""
    head = text[:_HEAD_CHARACTERS]
    lines = sum(map(bool, map(str.strip, head.splitlines())))
    best, most = None, 0
    for layout in _LAYOUTS:
        found = [one for one in layout.finditer(head) if _speaker(one)]
        # A timetable has names and times too, and nothing between them.
        if not any(head[one.end() : after.start()].strip() for one, after in pairwise(found)):
            found = found if len(found) == 1 else []
        above = head.count("\n", 0, found[0].start()) if found else 0
        is_enough = len(found) > 1 and 5 * len(found) >= lines and above <= _LINES_ABOVE
        if len(found) > most and (is_enough or (not above and found[0]["day"])):
            best, most = layout, len(found)
    return best


def _speaker(header: re.Match[str]) -> str | None:
    name = (header.groupdict().get("nick") or header["name"] or "").strip("~\u202a\u202c")
    words = name.split()
    # Before a colon there may also stand a clause.
    is_name = len(words) < 3 or (not words[-1].islower() and len(words) <= _MOST_NAME_WORDS)
    return " ".join(words) if words and is_name else None


def chat(given: str) -> Shown:
    layout = _layout(given)
    assert layout is not None
    headers = list(layout.finditer(given))
    date_of = _date_reader(headers)
    is_unsettled = any(one["day"] and not date_of(one) for one in headers)
    return Shown(_messages(given, headers, date_of), [_UNSETTLED] * is_unsettled)


def _messages(
    given: str, headers: list[re.Match[str]], date_of: Callable[[re.Match[str]], str | None]
) -> Iterator[Piece]:
    yield kept(given, 0, headers[0].start())
    ends = [*(one.start() for one in headers[1:]), len(given)]
    for header, end in zip(headers, ends, strict=True):
        speaker = _speaker(header)
        start = header.end() if speaker or not header["name"] else header.start("name")
        if _NOTICE.fullmatch(given, start, end):
            continue
        text = given[start:end].rstrip().removesuffix("<This message was edited>")
        traits = {"kind": MESSAGE, "speaker": speaker, "date": date_of(header)}
        yield from (space(BREAK, start), kept(given, start, start + len(text), traits))


def _date_reader(headers: list[re.Match[str]]) -> Callable[[re.Match[str]], str | None]:
    """A date is given where all the orders agree in which the whole chat's dates are possible."""
    days = {one["day"] for one in headers if one["day"]}
    # Nobody writes the month first with dots.
    orders = ["dmy"] if all("." in day for day in days) else ["dmy", "mdy"]
    readings = [{day: _day(day, order) for day in days} for order in orders]
    readings = [own for own in readings if all(own.values())]

    def date_of(header: re.Match[str]) -> str | None:
        found = {own.get(header["day"]) for own in readings}
        if len(found) != 1 or (day := found.pop()) is None:
            return None
        hour, minute, second = map(int, f"{header['time']}:0".split(":")[:3])
        if header["half"]:
            hour = hour % 12 + 12 * (header["half"] in "Pp")
        return f"{day}T{hour:02}:{minute:02}:{second:02}"

    return date_of


def _day(written: str, order: str) -> str | None:
    parts = re.split(r"\D", written)
    own = dict(zip("ymd" if len(parts[0]) == 4 else order, map(int, parts), strict=True))
    try:
        return datetime(own["y"] + 2000 * (own["y"] < 100), own["m"], own["d"]).date().isoformat()
    except ValueError:
        return None
