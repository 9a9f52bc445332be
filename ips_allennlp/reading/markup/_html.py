"""The blocks of HTML, as a browser shows them. Lexbor, through selectolax, builds the tree."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ips_allennlp.core.blocks import CELL, HEADING, ITEM, NOTE, QUOTATION
from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.reading.markup._marked import AMPERSAND, runs, unmarked
from ips_allennlp.reading.markup._shown import BREAK, NO_TRAITS, Piece, Traits, space
from ips_allennlp.reading.markup._signs import BLOCK_TAGS, SPACING_TAGS
from ips_allennlp.reading.markup._unseen import hiding_classes, is_unseen
from ips_allennlp.reading.markup.attribution import LONGEST_LEAD, cited, introduced

_KINDS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), HEADING),
    **dict.fromkeys(("li", "dt", "dd"), ITEM),
    **dict.fromkeys(("td", "th"), CELL),
    "blockquote": QUOTATION,
}
_NOTE_ID = re.compile(r"(?:foot|end)note-|cite_note-|fn[-:]?\d")
_NOTE_MARK = re.compile(r"[\[(]?(?:\d{1,3}(?:[,–-] ?\d{1,3})*|[*†‡]+|[↑↩^]\W?)[\])]?|\[.{1,20}\]")
_EXPONENT = re.compile(r"[-+−–]?\d+(?:\.\d+)?")
_RAISED = str.maketrans("23", "²³")
_ENTITY = r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});?"
_IN_FLOW = re.compile(rf"{_ENTITY}|[ \t\n\f]{{2,}}|[\t\n\f]|^ ")
_IN_PREFORMATTED = re.compile(_ENTITY)
# Scraped text has often been escaped twice. In other text, `&copy=1` is no entity.
_IN_TEXT = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});")
_CONTAINER = re.compile(r"(?i)<(/?)(?:blockquote|center|div|dl|ol|section|table|ul)\b")
_VERBATIM = re.compile(r"(?i)(?<=<)(/?)(?:plaintext|textarea|xmp)\b")
_NOSCRIPT = re.compile(r"(?i)(?<=<)(/?)noscript\b")


def html_pieces(marked: str, limits: Limits, is_text: bool = False) -> list[Piece]:
    """In text that only holds some markup, line ends count as they do in any other."""
    _check_nesting(marked, limits)
    # A browser that runs scripts parses nothing within `<noscript>`, as none does in `<noembed>`.
    marked = _NOSCRIPT.sub(r"\1noembed", marked)
    # Within these, tags would be text that has no markers.
    marked = _VERBATIM.sub(r"\1pre", marked).replace("&", AMPERSAND)
    body = LexborHTMLParser("<!doctype html><body>" + marked).body
    assert body is not None
    return _Walk(limits, is_text).pieces(body)


def _check_nesting(marked: str, limits: Limits) -> None:
    """The parser's time grows by the square of the depth, so the worst is refused before it."""
    depth = 0
    for tag in _CONTAINER.finditer(marked):
        depth = max(0, depth - 1) if tag[1] else depth + 1
        if depth > 10 * limits.max_nesting:
            raise InputError(limits.too_deep())


class _Walk:
    def __init__(self, limits: Limits, is_text: bool) -> None:
        self._limits, self._is_text = limits, is_text
        self._pieces: list[Piece] = []
        self._place = self._preformatted = 0
        self._traits = NO_TRAITS

    def pieces(self, body: LexborNode) -> list[Piece]:
        # The open elements are on a list, since pages nest deeper than Python's calls may.
        stack, hiding = [self._children(body)], hiding_classes(body)
        while stack:
            node = next(stack[-1], None)
            if node is None:
                stack.pop()
            elif node.is_text_node:
                self._add_text(node.text_content or "")
            elif node.is_element_node and not is_unseen(node, hiding):
                stack.append(self._children(node))
                if len(stack) > self._limits.max_nesting:
                    raise InputError(self._limits.too_deep())
        # The parser moves text that is astray in a table to before the table.
        return sorted(self._pieces, key=lambda piece: piece.start)

    def _children(self, node: LexborNode) -> Iterator[LexborNode]:
        """Opens an element, gives its children, and closes it."""
        tag, outer = node.tag, self._traits
        if tag == "br":
            self._add_space("\n")
            return
        gap = BREAK if tag in BLOCK_TAGS else " " * (tag in SPACING_TAGS)
        self._traits = self._traits_within(node)
        self._add_space(gap)
        first = len(self._pieces)
        self._preformatted += tag == "pre"
        yield from node.iter(include_text=True)
        self._preformatted -= tag == "pre"
        if tag == "sup" or (tag == "a" and _is_link_to_note(node)):
            self._pieces[first:] = self._raised(node, first)
        self._add_space(gap)
        self._traits = outer

    def _traits_within(self, node: LexborNode) -> Traits:
        kind = _KINDS.get(node.tag or "")
        if node.tag in ("li", "div") and _NOTE_ID.match(node.id or ""):
            kind = NOTE
        if kind != QUOTATION:
            return {**self._traits, "kind": kind} if kind else self._traits
        before = "".join(piece.text for piece in self._pieces[-LONGEST_LEAD:])
        source = introduced(before) or _source_of(node)
        return {"kind": kind, "quoted": True, "quoted_from": source}

    def _raised(self, node: LexborNode, first: int) -> list[Piece]:
        """What stays of a superscript: an ordinal's ending or an exponent, but no note's mark."""
        own = self._pieces[first:]
        text = "".join(piece.text for piece in own).strip()
        before = self._pieces[first - 1] if first else space(" ", 0)
        is_link = node.css_first("a") is not None
        if not is_link and _EXPONENT.fullmatch(text):
            if before.text[-1].isdigit():
                return [Piece("^", before.end, own[0].start, self._traits), *own]
            if text in "23" and re.search(r"(?<![^\W\d])(?:[kcm]?m|ft|mi|[a-z])$", before.text):
                return [piece._replace(text=piece.text.translate(_RAISED)) for piece in own]
        return [] if _NOTE_MARK.fullmatch(text) else own

    def _add_space(self, text: str) -> None:
        last = self._pieces[-1].text if self._pieces else BREAK
        is_spare = last == BREAK or (text == " " and last[-1] in " \n")
        if text and not is_spare:
            self._pieces.append(space(text, self._place))

    def _add_text(self, text: str) -> None:
        for run, start, end in runs(text):
            if start is not None and end is not None:
                self._add(run[:1], start, end)
                run, start = run[1:], None
            if start is not None:
                self._add_run(run, start)
            elif run.strip():
                self._add(run, self._place, self._place + 1)
            elif run:
                is_kept = self._is_text or self._preformatted
                self._add_space(self._line_ends(run) if is_kept else " ")

    def _line_ends(self, run: str) -> str:
        """`<br>` and the line end after it are one."""
        is_after_break = bool(self._pieces) and self._pieces[-1].text == "\n"
        return run.replace("\n", "", is_after_break)

    def _add_run(self, run: str, start: int) -> None:
        pattern = (
            _IN_TEXT if self._is_text else _IN_PREFORMATTED if self._preformatted else _IN_FLOW
        )
        done = 0
        for found in pattern.finditer(run):
            self._add(run[done : found.start()], start + done, start + found.start())
            done = found.end()
            if found[0].isspace():
                self._add_space(" ")
                continue
            shown, length = _entity(found)
            done = found.start() + length
            self._add(shown, start + found.start(), start + done)
        self._add(run[done:], start + done, start + len(run))

    def _add(self, text: str, start: int, end: int) -> None:
        if text:
            self._pieces.append(Piece(text, start, end, self._traits))
            self._place = end


def _entity(found: re.Match[str]) -> tuple[str, int]:
    """What an entity shows, and its length. That of `&pound5` ends before the digit."""
    written = found[0]
    if found.re is _IN_TEXT:
        is_known = found[1][0] == "#" or f"{found[1]};" in html5
        return unescape(f"&{found[1]};") if is_known else written, len(written)
    shown = unescape(written)
    if written[1] == "#" or written[1:] in html5:
        return shown, len(written)
    return shown[0], len(written) - len(shown[1:])


def _is_link_to_note(node: LexborNode) -> bool:
    return (node.attributes.get("href") or "").startswith("#") and not _words(node).isdecimal()


def _source_of(quotation: LexborNode) -> str | None:
    own = [one for one in quotation.iter() if one.tag != "blockquote"]
    if quotation.parent is not None and quotation.parent.tag == "figure":
        own += [one for one in quotation.parent.iter() if one.tag == "figcaption"]
    if not own:
        return None
    return cited(_words(own[-1]), is_credit=own[-1].tag in ("cite", "footer", "figcaption"))


def _words(node: LexborNode) -> str:
    return " ".join(unescape(unmarked(node.text())).split())
