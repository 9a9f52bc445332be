"""Text as a reader sees it: without HTML, Markdown or terminal codes, and with the way back.

Libraries for these give no offsets within a paragraph, and take any `<` or `*` for markup. Plain
text has those too, so only what is well formed counts here.
"""

import html
import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Literal, get_args

from ips_allennlp.text._spelling import Span

# `auto` is for text that may hold any of the three. In `html`, line ends and `*` mean nothing.
Markup = Literal["auto", "html", "none"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)

_BREAK = "\n\n"
# Stands where a pass has found markup or code, so that later passes leave that alone.
_TAKEN = "\ufffc"
_BLOCK_TAGS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl
    dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr html
    legend li main menu nav ol option p pre section summary table tbody td textarea
    tfoot th thead title tr ul""".split()
)
_SPACING_TAGS = frozenset("audio embed iframe img input label select source sup video".split())
_INLINE_TAGS = frozenset(
    """a abbr b bdi bdo big cite code col colgroup del dfn em font i ins kbd link mark meta
    nobr o:p picture q s samp small span strike strong sub time tt u var wbr""".split()
)
_KNOWN_TAGS = _BLOCK_TAGS | _SPACING_TAGS | _INLINE_TAGS | {"br"}

_MAY_HAVE_MARKUP = re.compile(r"[<>&*_`\[\x1b#~\\]|---|===")
_PAGE = re.compile(r"(?i)\W*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b")
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-B])")
# Text that is struck out is not said. One that is never closed runs to the end.
_UNSEEN = re.compile(
    r"(?is)<!--.*?(?:(?P<closed>-->)|\Z)|<!doctype[^<>]*(?P<type>>)|<\?xml[^<>]*(?P<xml>>)"
    r"|<(?P<name>script|style|template|svg|del|strike)(?:\s[^<>]*)?(?<!/)>"
    r".*?(?:(?P<ended></(?P=name)\s*>)|\Z)"
)
_TAG = re.compile(r"""<(/?)([a-zA-Z][\w:-]*)((?:\s(?:"[^"]*"|'[^']*'|[^"'<>])*)?)/?>""")
_CUT_TAG = re.compile(r"""<[a-zA-Z][\w:-]*\s+[\w:-]+=["'][^<>]*\Z""")
_ENTITY = re.compile(r"&((?:amp;)*)(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});")
_PREFORMATTED_OR_SPACE = re.compile(r"(?is)(<pre\b.*?</pre>)|[ \t\r\n]{2,}|[\t\r\n]")

# In each of these, the groups are the marks, and what lies between them stays.
_WITHIN = r"(?:(?!\n[ \t\r]*\n)[\s\S]){1,1000}?"
_CODE = re.compile(r"(?<![\w`])(`)[^`\n]+(`)(?![\w`])")
_TARGET = r"""\((?:[^\s()]|\([^\s()]*\))*(?:\s+"[^"\n]*")?\)"""
_IMAGE = re.compile(rf"!\[[^\[\]\n]*\]{_TARGET}")
_PAIRED_MARKS = (
    ("](", re.compile(rf"(?<![\w\]])(\[)[^\[\]]+(\]{_TARGET})")),
    ("<http", re.compile(r"(<)https?://[^\s<>]+(>)")),
    ("**", re.compile(rf"(?<![^\W_])(\*\*)(?=\S){_WITHIN}(?<=[^\s])(\*\*)(?![^\W_])")),
    ("__", re.compile(rf"(?<!\w)(__)(?=[^\s_]){_WITHIN}(?<=[^\s_])(__)(?!\w)")),
    ("*", re.compile(r"(?<![^\W_])(?<!\*)(\*)(?=[^\s*])[^*]{1,1000}(?<=\S)(\*)(?![^\W_]|\*)")),
    ("_", re.compile(r"(?<!\w)(_)(?=[^\s_])[^_]{1,1000}(?<=\S)(_)(?!\w)")),
)
_STRUCK = re.compile(r"(?<!~)~~(?=[^\s~])[^~\n]{1,1000}(?<=\S)~~(?!~)")
_ESCAPE = re.compile(r"\\([*_`#\[\]()<>.!$~+-])")
# A rule, a heading's underline, a code fence, or the address of a link.
_LAYOUT_LINE = re.compile(
    r"(?m)^ {0,3}(?:([-*_=])(?: ?\1){2,}|(?:```+|~~~+) ?[\w+-]*|\[[^\]\n]+\]: +\w+://\S+)[ \t]*\r?$"
)
_HEADING = re.compile(r"(?m)^ {0,3}(#{2,6} +|# +(?![a-z\d]))[^\r\n]*?((?: +#+)?\r?(?:\n|\Z))")
# Before a number, `>` is a comparison.
_QUOTED = re.compile(r"(?m)^ {0,3}(?:> ?)*>(?: (?![\s$€£]*\d)|(?=\r?$))")


def is_page(text: str) -> bool:
    """Whether a text begins as a whole HTML page does."""
    return _PAGE.match(text) is not None


class Shown:
    """`text` is what a reader sees of `given`. If it `is_cut`, more of it follows."""

    def __init__(self, given: str, markup: Markup, is_cut: bool = False) -> None:
        self.text = self._rest = given
        self._edits: list[tuple[int, int, str]] = []
        if markup == "html":
            self._replace(_PREFORMATTED_OR_SPACE, lambda found: None if found[1] else " ", False)
            self._read_html(is_cut, is_page=True)
        elif markup == "auto" and _MAY_HAVE_MARKUP.search(given):
            self._replace(_TERMINAL_CODE, lambda _: "")
            self._drop_marks(_CODE, takes_all=True)
            self._read_html(is_cut, is_page=False)
            self._read_markdown()
        # For each stretch of `text`: where it begins, and where it and its edit's end are given.
        self._places: list[int] = [0]
        self._sources: list[tuple[int, int | None]] = [(0, None)]
        if self._edits:
            self._apply(given)

    def _read_html(self, is_cut: bool, is_page: bool) -> None:
        def unseen(found: re.Match[str]) -> str | None:
            is_closed = any(found.group("closed", "type", "xml", "ended"))
            return "" if is_closed or is_cut else None

        def tag(found: re.Match[str]) -> str | None:
            name, attributes = found[2].lower(), found[3].strip(" /")
            # Without `=`, this is more likely a comparison, as in "if a<b and c>d".
            if not is_page and (name not in _KNOWN_TAGS or (attributes and "=" not in attributes)):
                return None
            if name == "sup" and not found[1] and found.string[: found.start()][-1:].isdigit():
                return "^"
            if name in _BLOCK_TAGS:
                return _BREAK
            return "\n" if name == "br" else " " * (name in _SPACING_TAGS)

        def entity(found: re.Match[str]) -> str | None:
            # Scraped text has often been escaped twice. A page shows the inner entity as it is.
            written = found[0] if is_page else f"&{found[2]};"
            character = html.unescape(written)
            return (
                None if character == written or (len(character) > 2 and not is_page) else character
            )

        if "<" in self._rest:
            self._replace(_UNSEEN, unseen)
            self._replace(_TAG, tag)
            self._replace(_CUT_TAG, lambda _: "" if is_cut else None)
        self._replace(_ENTITY, entity)

    def _read_markdown(self) -> None:
        self._replace(_LAYOUT_LINE, lambda _: _BREAK)
        self._replace(_QUOTED, lambda _: "")
        for found in _HEADING.finditer(self._rest):
            self._edits += ((*found.span(1), _BREAK), (*found.span(2), _BREAK))
        self._replace(_ESCAPE, lambda found: found[1])
        self._replace(_IMAGE, lambda _: " ")
        self._replace(_STRUCK, lambda _: "")
        for sign, pattern in _PAIRED_MARKS:
            if sign in self._rest:
                self._drop_marks(pattern)

    def _replace(
        self,
        pattern: re.Pattern[str],
        shown: Callable[[re.Match[str]], str | None],
        takes: bool = True,
    ) -> None:
        """`shown` gives what a match looks like, or None if it is no markup after all."""

        def note(found: re.Match[str]) -> str:
            if (replacement := shown(found)) is None:
                return found[0]
            self._edits.append((*found.span(), replacement))
            return _TAKEN * len(found[0]) if takes else found[0]

        self._rest = pattern.sub(note, self._rest)

    def _drop_marks(self, pattern: re.Pattern[str], takes_all: bool = False) -> None:
        def note(found: re.Match[str]) -> str:
            inner = found.string[found.end(1) : found.start(2)]
            if _BREAK in inner.replace("\r", ""):
                return found[0]
            self._edits += ((*found.span(1), ""), (*found.span(2), ""))
            inner = _TAKEN * len(inner) if takes_all else inner
            return _TAKEN * len(found[1]) + inner + _TAKEN * len(found[2])

        self._rest = pattern.sub(note, self._rest)

    def _apply(self, given: str) -> None:
        parts: list[str] = []
        done = length = 0
        # An edit within another, such as a line end inside a tag, gives way to that one.
        for start, end, replacement in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:
                parts += (given[done:start], replacement)
                length += start - done + len(replacement)
                self._places += (length - len(replacement), length)
                self._sources += ((start, end), (end, None))
                done = end
        self.text = "".join(parts) + given[done:]

    def given_spans(self, spans: list[Span]) -> list[Span]:
        """Where stretches of `text`, none of them empty, lie in the given text."""
        if not self._edits:
            return spans
        return [(self._given(start)[0], self._given(end - 1)[1]) for start, end in spans]

    def _given(self, place: int) -> Span:
        stretch = bisect_right(self._places, place) - 1
        start, end = self._sources[stretch]
        if end is None:
            start += place - self._places[stretch]
        return start, start + 1 if end is None else end
