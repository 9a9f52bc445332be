"""Whether a text really is markup, a chat or subtitles. Nothing is read by these patterns.

Parsers take any `<` or `*` for markup, and plain text has those too. So one is called only for
a text that shows its signs, and then never sees the marks that are mere characters.
"""

import re
from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace

BLOCK_TAGS = frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main menu
    nav ol option p pre section summary table tbody td textarea tfoot th thead tr ul""".split()
)
SPACING_TAGS = frozenset("button embed img input label select source".split())
# What these hold is not shown, or is struck out.
UNSEEN_TAGS = frozenset(
    """audio canvas datalist del iframe noembed noframes noscript object rp rt s script strike style
    svg template title video xml""".split()
)
_INLINE_TAGS = frozenset(
    """a abbr b bdi bdo big cite code col colgroup dfn em font i ins kbd link mark meta nobr o:p
    picture q ruby samp small span strong sub sup time tt u var wbr""".split()
)
_KNOWN_TAGS = BLOCK_TAGS | SPACING_TAGS | UNSEEN_TAGS | _INLINE_TAGS | {"br"}

# Each kind of markup has one of these. A search for each is quicker than a pattern for all.
_SIGNS = (*"<>*_`[#~\\|\x1b\f\xad", "--", "===", "Page ")
_OTHER_SIGNS = list(map(re.compile, (r"&[#\w]+;", r"-[ \t]*[\r\n]", r":(?:\d\d|\s*[\r\n])")))
_PAGE = re.compile(
    r"(?is)[\s\ufeff]*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).){0,2000}-->\s*){0,9}"
    r"<(?:!doctype html|html)\b"
)


def may_have_markup(text: str) -> bool:
    return any(map(text.__contains__, _SIGNS)) or any(one.search(text) for one in _OTHER_SIGNS)


def is_page(text: str) -> bool:
    """Whether a text begins as a whole HTML page does, and does not just speak of one."""
    return bool(_PAGE.match(text)) and text.count("<", 0, 100_000) > 2


@cache
def _patterns() -> SimpleNamespace:
    """Plain text need not wait for these to be compiled."""
    return SimpleNamespace(
        tag=re.compile(r"""<(/?)([a-zA-Z][\w:-]*)(\s(?:="[^"]*"|='[^']*'|[^<>])*)?/?>"""),
        aside=re.compile(r"<!--|<!\[(?:if|endif)\b|<!(?i:doctype html)|<\?xml "),
        entity=re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[a-zA-Z]\w{1,31});"),
        spoken_of=re.compile(r"""(?:[^\W\d],? |["'`“‘(])\Z"""),
        # Each begins with a plain character, which makes its search quick.
        markdown=[
            re.compile(one)
            for one in (
                r"\n {0,3}(?:#{2,6} +\S|# +[^\sa-z\d]|```|~~~|\|? *:?-+:? *\|[ :|]*-)",
                r"\n {0,3}([-*_=])(?: ?\1){2,}[ \t]*(?:[\r\n]|\Z)",
                *(r"\n[ \t]*[-*+] \[[ xX]\] ", r"\]\([^\s)]{0,200}[/#.:]", r"\[\^\w+\]"),
                *(r"<https?://", r"\\[*_#\[]", r"~~[^\s~]", r"`(?<![\w`]`)[^`\n]+`(?![\w`])"),
                r"\*(?<![\w*]\*)(\*{0,2})[^\s*][^*]{0,1000}(?<![\s*])\1\*(?![\w*])",
                r"_(?<!\w_)(_?)[^\s_][^_]{0,1000}(?<![\s_])\1_(?!\w)",
            )
        ],
        # As in 2*3, don`t, ``this'', "# of items", "> 5 mg" and a line of tildes.
        mere_marks=re.compile(
            r"(?m)(?<=[^\W_])(?:\*+|`)(?=[^\W_])|^#(?= +[a-z\d])|^ {0,3}>"
            r"|(?<!`)``(?!`)|~{4,}"
        ),
        fence=re.compile(r"(?m)^[ \t]*(```+|~~~(?!~))"),
    )


def has_entities(text: str) -> bool:
    return "&" in text and _patterns().entity.search(text) is not None


def is_markdown(text: str) -> bool:
    lines = f"\n{text}"
    return any(one.search(lines) for one in _patterns().markdown)


def mere_marks(text: str) -> Iterator[int]:
    """The characters that Markdown would take for marks, and that in other text are none."""
    for found in _patterns().mere_marks.finditer(text):
        yield from range(found.end() - len(found[0].lstrip()), found.end())
    fences = list(_patterns().fence.finditer(text))
    # One that is never closed would take all the rest with it.
    for fence in fences if len(fences) % 2 else ():
        yield from range(*fence.span(1))


def mere_brackets(text: str) -> list[int]:
    """Where `<` opens neither a tag nor an address, in Markdown."""
    tags = tag_starts(text)
    brackets = re.finditer(r"(?<!\]\()(?<!\]: )(?<!\\)<(?!https?://)", text)
    return [one.start() for one in brackets if one.start() not in tags]


def tag_starts(text: str) -> set[int]:
    """Where `<` opens a tag or a comment that is used, and not spoken of as a word is."""
    if "<" not in text:
        return set()
    starts = set(_aside_starts(text))
    open_tags: dict[str, list[re.Match[str]]] = {}
    for tag in _patterns().tag.finditer(text):
        name, attributes = tag[2].lower(), (tag[3] or "").strip(" /")
        # Without `=`, this is more likely a comparison, as in "if a<b and c>d".
        if name not in _KNOWN_TAGS or ("=" not in attributes and attributes not in ("", "hidden")):
            continue
        is_used = name == "br" or bool(attributes) or not _is_spoken_of(text, *tag.span())
        if not tag[1]:
            open_tags.setdefault(name, []).append(tag)
            # One that hides text must be closed, or it would take all the rest with it.
            if is_used and name not in UNSEEN_TAGS:
                starts.add(tag.start())
            continue
        opening = open_tags[name].pop() if open_tags.get(name) else None
        if opening and (is_used or opening[3] or opening.start() in starts or name in _INLINE_TAGS):
            starts.update((opening.start(), tag.start()))
        elif is_used:
            starts.add(tag.start())
    return starts


def _aside_starts(text: str) -> Iterator[int]:
    last_end = text.rfind("-->")
    for found in _patterns().aside.finditer(text):
        is_closed = found[0] != "<!--" or found.start() < last_end
        if is_closed and not _is_spoken_of(text, *found.span()):
            yield found.start()


def _is_spoken_of(text: str, start: int, end: int) -> bool:
    """Whether it stands apart after a word, or in quotation marks."""
    # It may be the subject of a sentence too: "<html> is the first tag".
    if re.match(r" [a-z]", text[end : end + 2]) and not text[max(0, start - 2) : start].strip(
        " .\n"
    ):
        return text.find("<", end, end + 200) < 0
    is_apart = text[end : end + 1] in " \t\r\n.,;:!?)\"'`”’"
    return is_apart and _patterns().spoken_of.search(text, max(0, start - 3), start) is not None
