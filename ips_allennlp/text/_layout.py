"""Tells the end of a heading, a greeting or a list item from a line that is only wrapped."""

import re
from typing import NamedTuple

from ips_allennlp.writing.passage import Passage

BULLETS = "•◦▪▫‣⁃●○■□►▶➢✓✔☐☑·"
# Nobody wraps text at a greater width than this, or at a smaller one than that.
_WIDEST, _NARROWEST = 130, 24
_BULLET = re.compile(rf"[{BULLETS}]|[-*+–—] +\S|#{{1,6}} |\|")
_NUMBER = re.compile(r"\(?(\d\d?(?:\.\d\d?)*|[a-zA-Z]|[ivx]{2,4})[.)] +\S|\[\d+\] ")
_FIELD = re.compile(r"[A-Z][\w-]*(?: [\w-]+)?: ")
_RULE = re.compile(r"([-=_*~#`+] ?)\1{2,}|--$")
_MARKED_UP = re.compile(r"#{1,6} |\|")
_BYLINE = re.compile(r"(?:B[yY]|[A-Z][a-z]+ by):? [A-ZÀ-Þ][\w.'-]* (?:[a-z]{2,3} )?[A-ZÀ-Þ]")
_BARE = re.compile(r"[^.?!]*[\w:)]")
_ENDS_IN_STOP = re.compile(r"""[.?!]["')\]]*$""")


class _Lines(NamedTuple):
    """The two lines on either side of a line end. They are empty outside the paragraph."""

    above: str
    line: str
    following: str
    below: str

    @classmethod
    def around(cls, text: str, end: int, start: int) -> "_Lines":
        before = ["", *text[max(0, end - 3 * _WIDEST) : end].split("\n")][-2:]
        after = [*text[start : start + 3 * _WIDEST].split("\n", 2), ""][:2]
        return cls(*(line.strip() for line in before + after))

    def is_full(self) -> bool:
        """Whether the next word would not have fitted on the line, or hardly."""
        needed = len(self.line) + 1 + len(self.following.split(" ", 1)[0])
        width = min(max(map(len, self)), _WIDEST)
        return len(self.line) <= _WIDEST and needed >= max(_NARROWEST, 0.8 * width)


def ends_line(passage: Passage, start: int, place: int) -> bool:
    """Whether the line end before a word ends the sentence that began at `start`."""
    end = passage.spans[place - 1][1]
    lines = _Lines.around(passage.text, end, passage.spans[place][0])
    above, line, following, below = lines
    last, is_full = passage.words[place - 1], lines.is_full()
    if _RULE.match(line) or _RULE.match(following) or _MARKED_UP.match(line):
        return True
    is_whole_line = passage.spans[start][0] >= end - len(line)
    if is_whole_line and last in (",", ":") and _is_salutation(passage, line):
        return True
    ends_in_link = (last.lower() if line.isupper() else last) in passage.writing.leading_on
    leads_on = ends_in_link or last in (",", "-", "&", "(", "/")
    if _is_item(following):
        in_list = last == ":" or any(map(_is_item, (above, line, below)))
        return in_list or following[0] in BULLETS + "#" or not (is_full or leads_on)
    if _FIELD.match(following) and (_FIELD.match(line) or _FIELD.match(below) or not is_full):
        return not ends_in_link
    if last == ":" and is_full and (following[0] in "\"'`" or above[-1:].isalpha()):
        return False
    if last == ":":
        return not following[0].islower() or _is_bare_list(following, below)
    if (
        leads_on
        or last == ";"
        or last in passage.writing.forms_of_address
        or following[0] in ",.;:)?!"
    ):
        return False
    if passage.words[passage.first_word(place)][0].islower():
        if not is_whole_line or _is_item(line):
            return False
        return _is_bare_list(line, following, below or above) or _are_messages(lines)
    if last == ".":
        # The stop is an abbreviation's, which says nothing either way.
        return not is_full
    if not is_full:
        return not _lacks_object(passage, last, following)
    return _begins_anew(passage, place, is_whole_line, lines)


def _lacks_object(passage: Passage, last: str, following: str) -> bool:
    """Whether a short line ends in a verb, and the next has only the rest of its sentence."""
    words = following.split()
    if not _ENDS_IN_STOP.search(following) or words[0].lower() in passage.writing.openers:
        return False
    return passage.writing.is_verb(last) and not any(
        passage.writing.is_verb(word.strip(".,?!")) for word in words
    )


def _begins_anew(passage: Passage, place: int, is_whole_line: bool, lines: _Lines) -> bool:
    """Whether the capital that follows a full line begins a sentence, and not just a name."""
    last, first, second = passage.words[place - 1 : place + 2]
    if (
        first.lower() in passage.writing.openers
        and first.istitle()
        and first not in passage.writing.capitalised
    ):
        return last != '"' or passage.is_glued(place - 1)
    if not is_whole_line or not first[0].isupper():
        return False
    if _is_item(lines.line) or _is_title(passage, lines.line) or _is_byline(passage, lines.line):
        return True
    if last.istitle() or passage.writing.is_due(passage, place - 1, place - 1):
        return False
    # A headline has no pronoun or comma, and the text under it may open with any plain word.
    words = lines.line.lower().split()
    is_headline = (
        not lines.above and "," not in lines.line and passage.writing.subjects.isdisjoint(words)
    )
    is_plain_word = first.istitle() and second.islower() and passage.writing.is_common_word(first)
    return (is_headline and is_plain_word) or _are_capitalised(lines)


def _is_item(line: str) -> bool:
    return bool(_BULLET.match(line) or _NUMBER.match(line))


def _is_salutation(passage: Passage, line: str) -> bool:
    """As "Dear Ms Park,", "Kind regards," and "Tom," are."""
    words = line.rstrip(",:").lower().split()
    if not 0 < len(words) <= 6:
        return False
    is_sign_off = len(words) <= 4 and not passage.writing.sign_offs.isdisjoint(
        [*words, " ".join(words)]
    )
    is_name = len(words) == 1 and line.istitle() and words[0] not in passage.writing.openers
    return words[0] in passage.writing.greetings or is_sign_off or is_name


def _is_bare_list(*lines: str) -> bool:
    """Whether these lines are a few words each, with no stops."""
    return all(
        0 < len(line.split()) <= 3 and len(line) < _NARROWEST and _BARE.fullmatch(line)
        for line in lines
    )


def _are_messages(lines: _Lines) -> bool:
    """Whether lines have no capitals or stops to go by, and are too ragged to be wrapped."""
    if not all(line[0].islower() and _BARE.fullmatch(line) for line in lines if line):
        return False
    pairs = ((lines.above, lines.line), (lines.line, lines.following))
    width = max(map(len, lines))
    return any(line and len(line) + 1 + len(after.split()[0]) < width for line, after in pairs)


def _is_title(passage: Passage, line: str) -> bool:
    words = [word for word in line.split() if len(word) > 3 or passage.writing.is_verb(word)]
    return len(words) > 1 and not any(word[0].islower() or word[-1] == "," for word in words)


def _is_byline(passage: Passage, line: str) -> bool:
    """It names an author, and may add a paper, a post or a date, but has no clause."""
    found = _BYLINE.match(line)
    rest = line[found.end() :].split() if found else []
    is_prose = any(passage.writing.is_verb(word) or word in ("the", "a", "an") for word in rest)
    return bool(found) and not is_prose


def _are_capitalised(lines: _Lines) -> bool:
    """Lines that all begin with a capital are a list, however even their lengths are."""
    present = [line for line in lines if line]
    if len(present) == 2 and _ENDS_IN_STOP.search(lines.following):
        return False
    return all(line[0].isupper() and ". " not in line for line in present)
