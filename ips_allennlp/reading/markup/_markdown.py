"""Markdown as marked HTML, without its code and front matter. markdown-it-py parses it."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from ips_allennlp.core.errors import InputError
from ips_allennlp.core.limits import Limits
from ips_allennlp.reading.markup._front_matter import front_matter
from ips_allennlp.reading.markup._marked import LESS_THAN, marked_html, marked_text
from ips_allennlp.reading.markup._shown import NO_TRAITS, Traits

# These stand for marks that the parser must take as characters.
_MERE = dict(zip("<*`#>~", LESS_THAN + "\ufdd4\ufdd5\ufdd6\ufdd7\ufdd8", strict=True))
_RESTORED = str.maketrans({own: mark for mark, own in _MERE.items() if own != LESS_THAN})
_TASK = re.compile(r"\[([ xX])\] ")
_ADDRESS = re.compile(r"[/#]|:\S|\.\w|^$")
Rule = Callable[[StateInline, bool], bool]


def as_html(given: str, mere: Collection[int], limits: Limits, is_text: bool) -> tuple[str, Traits]:
    """The marked HTML and what the front matter says. The characters at `mere` are no marks.

    In text that only holds some Markdown, an indented paragraph is no code.
    """
    characters = list(given)
    for place in mere:
        characters[place] = _MERE[given[place]]
    source = "".join(characters)
    try:
        tokens = _parser(is_text, limits.max_nesting).parse(source)
    except RecursionError:
        raise InputError(limits.too_deep()) from None
    # The parser leaves out what lies deeper, and says nothing.
    if any(token.level >= limits.max_nesting - 1 for token in tokens):
        raise InputError(limits.too_deep())
    about = NO_TRAITS
    if tokens and tokens[0].type == "front_matter":
        found = front_matter(tokens[0].content.translate(_RESTORED).replace(LESS_THAN, "<"))
        if found is None:
            # It is prose between two rules.
            return as_html(given.replace("---", "***", 1), mere, limits, is_text)
        about = found
    return "".join(_Writer(source).html(tokens)).translate(_RESTORED), about


@cache
def _parser(is_text: bool, max_nesting: int) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": max_nesting})
    parser.enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    # Entities are left to the reader of HTML, and escapes stay tokens of their own.
    parser.disable(["entity", "text_join", *["code"] * is_text])
    for name in ("link", "image", "autolink"):
        parser.inline.ruler.at(name, _noting_end(getattr(rules_inline, name)))
    parser.block.ruler.before("reference", "after_note", _after_note, {"alt": ["paragraph"]})
    if is_text:
        # Neither `a[i](x)` nor "[Kim]: yes" has a link.
        parser.validateLink = lambda url: bool(_ADDRESS.search(url))  # type: ignore[method-assign]
    return parser


def _after_note(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A link's address on the line under a note ends that, though CommonMark has it go on."""
    return silent and state.blkIndent > 0 and rules_block.reference(state, start, end, silent)


def _noting_end(rule: Rule) -> Rule:
    """Tokens have no positions, and the text after a link might be found within its address."""

    def noting(state: StateInline, silent: bool) -> bool:
        is_found = rule(state, silent)
        if is_found and not silent:
            state.tokens[-1].meta["end"] = state.pos
        return is_found

    return noting


class _Writer:
    """Finds each token's text in the source, in order, from the lines that the parser gives."""

    def __init__(self, source: str) -> None:
        self._source, self._place = source, 0
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]

    def html(self, tokens: list[Token]) -> Iterator[str]:
        item_mark = ""
        for token in tokens:
            if token.map:
                self._place = max(self._place, self._line_starts[token.map[0]])
            if token.type == "inline":
                task = _TASK.match(token.content) if item_mark else None
                if task and task[1] == " ":
                    yield '<input type="checkbox">'
                yield item_mark * (not task)
                content = _Content(token.content, self._line_places(token))
                yield from content.inline(token.children or [], task.end() if task else 0)
                item_mark = ""
            elif token.type == "html_block":
                yield from _Content(token.content, self._line_places(token)).html(token.content)
            elif token.type.startswith("footnote_reference"):
                yield '<div id="footnote-">' if token.nesting > 0 else "</div>"
            elif token.nesting:
                yield _tag(token)
            else:
                yield "<hr>"
            if token.type == "list_item_open":
                item_mark = self._found(token.info + token.markup) + " "

    def _found(self, text: str) -> str:
        start = self._source.index(text, self._place)
        self._place = start + len(text)
        return marked_text(text, start)

    def _line_places(self, token: Token) -> list[tuple[int, int]]:
        """Where stretches of a token's content begin, in it and in the source.

        The parser has taken indents and `>` from its lines, and a backslash from a cell's `|`.
        """
        places = []
        for stretch in re.finditer(r"\S[^\n|]*", token.content):
            start = self._source.index(text := stretch[0].rstrip(), self._place)
            self._place = start + len(text)
            places.append((stretch.start(), start))
        return places


class _Content:
    """A paragraph's or a cell's own text, and the `places` of its stretches."""

    def __init__(self, text: str, places: list[tuple[int, int]]) -> None:
        self._text, self._places, self._done = text, places, 0

    def inline(self, tokens: list[Token], start: int) -> Iterator[str]:
        """Text before `start` is left out."""
        for token in tokens:
            if token.type == "text" and token.content:
                yield from self._marked(token.content, marked_text, start)
            elif token.type == "text_special":
                self._pass(token.markup[: -len(token.content)])
                yield from self._marked(token.content, marked_text)
            elif token.type == "code_inline":
                self._pass(token.markup)
                code = self._text[self._done :].lstrip()
                yield from self._marked(code[: len(token.content.strip())], marked_text)
                self._pass(token.markup)
            elif token.type == "html_inline":
                yield from self.html(token.content)
            elif token.type == "footnote_ref":
                self._pass(f"[^{token.meta['label']}]")
            elif token.type in ("softbreak", "hardbreak"):
                yield "\n" if token.type == "softbreak" else "<br>"
            elif token.tag in ("em", "strong", "s"):
                self._pass(token.markup)
                yield _tag(token)
            self._done = token.meta.get("end", self._done)

    def html(self, html: str) -> Iterator[str]:
        return self._marked(html.strip(), marked_html)

    def _pass(self, text: str) -> int:
        """Where `text` next begins. The parser decodes an address that it shows."""
        start = self._text.find(text, self._done)
        if start < 0:
            return self._done
        self._done = start + len(text)
        return start

    def _marked(self, text: str, mark: Callable[[str, int], str], least: int = 0) -> Iterator[str]:
        start = max(self._pass(text), least)
        while start < self._done and self._places:
            number = max(1, bisect_right(self._places, start, key=lambda place: place[0]))
            own, given = self._places[number - 1]
            end = self._places[number][0] if number < len(self._places) else self._done
            end = min(end, self._done)
            yield mark(self._text[start:end], given + start - own)
            start = end


def _tag(token: Token) -> str:
    return f"<{'/' * (token.nesting < 0)}{token.tag}>"
