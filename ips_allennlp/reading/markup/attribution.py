"""Whose words a quoted block has, by the line that leads to it or the credit under it."""

import re
from functools import cache

from ips_allennlp.text import ENGLISH, writing_of

# The characters before a quotation in which its source is looked for.
LONGEST_LEAD = 300
_WROTE = r"(?:wrote|writes|schrieb|a écrit|escribió|escreveu|schreef)"
# As mail programs write it: "On Mon, 3 Mar 2025 at 10:01, Lee Park <lee@example.com> wrote:".
REPLY_LINE = re.compile(
    rf"(?s)(?:On|Am|Le|El|Em|Op) (?P<before>.{{3,200}}?)\s{_WROTE}(?P<after>\s.{{1,120}}?)?\s?:"
)
# All up to a date's last number, and a time's ending.
_WHEN = re.compile(
    r"(?s).*\d(?:\s?(?:[AaPp]\.?[Mm]\b\.?|Uhr))?(?: \(?[A-Z]{3,4}\b\)?)?,?\s|[^,]*,\s"
)
_ADDRESS = re.compile(r"\s*[<\[(]\s*(?:mailto:)?([^\s<>\[\]()]+@[^\s<>\[\]()]+)\s*[>\])]")
_NAME = r"[A-ZÀ-Þ][\w'’&-]*\.?"
_NAMES = rf"{_NAME}(?: (?:(?:of|de|van|von|der|da) )?{_NAME}){{0,5}}"
_CREDIT = re.compile(rf"(?P<dash>[—–―]|--?|~)?\s*(?P<name>{_NAMES})\s*(?:[,(].*)?")


def sender(field: str) -> str | None:
    """The name in "Lee Park <lee@example.com>", or else the address."""
    address = _ADDRESS.search(field)
    name = " ".join((field[: address.start()] if address else field).split()).strip("\"'*, ")
    return name or (address[1] if address else None)


def replied_to(line: re.Match[str]) -> str | None:
    """The sender in a `REPLY_LINE`."""
    if line["after"]:
        return sender(line["after"])
    who = line["before"]
    address = _ADDRESS.search(who)
    when = _WHEN.match(who, 0, address.start() + 1 if address else len(who))
    return sender(who[when.end() :] if when else who)


def introduced(before: str) -> str | None:
    """The one whom the last paragraph before a quotation leads in, as "Kim said:" does."""
    lead = re.split(r"\n\s*\n", before.rstrip()[-LONGEST_LEAD:])[-1].strip()
    if not lead.endswith((":", ",")):
        return None
    for own in (lead.splitlines()[-1], lead):
        if line := REPLY_LINE.fullmatch(own):
            return replied_to(line)
    sentence = re.split(r"(?<=[a-z]{3}[.!?])\s+", _ADDRESS.sub("", lead))[-1]
    found = _lead_in().search(" ".join(sentence.split()))
    if found is None:
        return None
    first, _, rest = (name := found[1] or found[2]).partition(" ")
    if first.lower() in writing_of(ENGLISH).subjects:
        return None
    return rest if first == "As" else name


@cache
def _lead_in() -> re.Pattern[str]:
    verbs = "|".join(sorted({*writing_of(ENGLISH).speech_verbs, "put it", "puts it"}))
    saying = rf"(?:{verbs}|{_WROTE}|state[sd]|claim(?:s|ed)|explain(?:s|ed)|note[sd]|argue[sd])"
    return re.compile(
        rf"(?:^|, )({_NAMES}|[Tt]he(?: [\w'’-]+){{1,3}}?)(?:, [^,]+,)? {saying}\b[^.!?]*$"
        rf"|[Aa]ccording to ({_NAMES}|the(?: [\w'’-]+){{1,3}})[:,]$"
    )


def cited(line: str, is_credit: bool = False) -> str | None:
    """The name in a quotation's last line, if that is a credit or begins with a dash."""
    found = _CREDIT.fullmatch(line)
    return found["name"] if found and (is_credit or found["dash"]) else None
