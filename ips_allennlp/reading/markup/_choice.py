"""Chooses the readers that a text needs. Each is imported only then, so plain text loads none."""

import re
from typing import Literal, get_args

from ips_allennlp.core.limits import Limits
from ips_allennlp.reading.markup import _signs
from ips_allennlp.reading.markup._shown import Piece, Shown, edited

# `auto` reads whatever a text really holds. Of a whole page, that is its `article`.
Markup = Literal["auto", "article", "html", "markdown", "none"]
MARKUPS: tuple[Markup, ...] = get_args(Markup)

_TERMINAL_CODE = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[()][0-B])"
_TIME = re.compile(r":\d\d")
_HEAD_CHARACTERS = 2_000


def shown(given: str, markup: Markup, limits: Limits) -> Shown:
    """A whole text, or a stretch of one that need not be `read_whole`."""
    if markup == "none" or (markup == "auto" and not _signs.may_have_markup(given)):
        return Shown.as_given(given)
    if markup == "markdown":
        return _markdown(given, limits, is_text=False)
    if markup != "auto" or _signs.is_page(given):
        return _html(given, limits, wants_article=markup != "html")
    if is_timed(given):
        from ips_allennlp.reading.markup import _chats, _subtitles

        read = _subtitles.subtitles if _subtitles.are_subtitles(given) else _chats.chat
        return _without_codes(_with_line_feeds(given)).then(read)
    return _prose(given, limits, is_mail=False)


def shown_line(given: str, markup: Markup, limits: Limits) -> Shown:
    """A text that is one sentence."""
    if markup in ("html", "article"):
        return _html(given, limits, wants_article=False)
    if markup == "none" or not _signs.may_have_markup(given):
        return Shown.as_given(given)
    return _prose(given, limits, is_mail=False)


def shown_mail(given: str, is_html: bool, limits: Limits) -> Shown:
    from ips_allennlp.reading.markup._replies import replies

    if not (is_html or _signs.is_page(given)):
        return _prose(given, limits, is_mail=True)
    return _html(given, limits, wants_article=False).then(lambda text: replies(text, is_mail=True))


def is_timed(head: str) -> bool:
    """Whether a text begins as subtitles or a chat do."""
    if not (_TIME.search(head, 0, _HEAD_CHARACTERS) or head.startswith(("WEBVTT", "[Script"))):
        return False
    from ips_allennlp.reading.markup import _chats, _subtitles

    return _subtitles.are_subtitles(head) or _chats.is_chat(
        _without_codes(_with_line_feeds(head)).text
    )


def is_read_whole(head: str, markup: Markup) -> bool:
    """Whether the reading of any part of a text that begins so may depend on any other."""
    if markup != "auto":
        return markup != "none"
    if not _signs.may_have_markup(head):
        return False
    from ips_allennlp.reading.markup import _replies, pages

    signs = (_signs.is_page, is_timed, pages.has_pages, _replies.has_earlier_mail)
    head = _with_line_feeds(head)
    return head.startswith("---") or "```" in head or any(has(head) for has in signs)


def _with_line_feeds(text: str) -> str:
    return re.sub(r"\r(?!\n)", "\n", text)


def _without_codes(text: str) -> Shown:
    if "\x1b" not in text:
        return Shown.as_given(text)
    codes = (Piece("", *code.span()) for code in re.finditer(_TERMINAL_CODE, text))
    return Shown(edited(text, codes))


def _prose(given: str, limits: Limits, is_mail: bool) -> Shown:
    from ips_allennlp.reading.markup import _replies, hyphens, pages

    own = _without_codes(_with_line_feeds(given))
    if pages.has_pages(own.text):
        own = own.then(pages.pages)
    if _replies.may_have_replies(own.text):
        own = own.then(lambda text: _replies.replies(text, is_mail))
    if _signs.is_markdown(own.text):
        own = own.then(lambda text: _markdown(text, limits, is_text=True))
    elif _signs.has_entities(own.text) or _signs.tag_starts(own.text):
        own = own.then(lambda text: _some_html(text, limits))
    if hyphens.has_broken_words(own.text):
        own = own.then(hyphens.whole_words)
    return Shown.as_given(given) if own.is_as_given else own


def _html(given: str, limits: Limits, wants_article: bool) -> Shown:
    from ips_allennlp.reading.markup._article import article
    from ips_allennlp.reading.markup._html import html_pieces
    from ips_allennlp.reading.markup._marked import marked_html, prepared

    page = prepared(given)
    pieces = html_pieces(marked_html(page), limits)
    is_whole = wants_article and re.search(r"(?i)<(?:!doctype html|html|head|body)\b", page)
    return Shown(article(page, pieces) if is_whole else pieces)


def _some_html(given: str, limits: Limits) -> Shown:
    from ips_allennlp.reading.markup._html import html_pieces
    from ips_allennlp.reading.markup._marked import LESS_THAN, marked_html, prepared

    tags = _signs.tag_starts(given)
    html = re.sub("<", lambda one: "<" if one.start() in tags else LESS_THAN, prepared(given))
    return Shown(html_pieces(marked_html(html), limits, is_text=True))


def _markdown(given: str, limits: Limits, is_text: bool) -> Shown:
    from ips_allennlp.reading.markup._html import html_pieces
    from ips_allennlp.reading.markup._markdown import as_html
    from ips_allennlp.reading.markup._marked import prepared

    mere = [*_signs.mere_brackets(given), *(_signs.mere_marks(given) if is_text else ())]
    html, about = as_html(prepared(given), mere, limits, is_text)
    pieces = html_pieces(html, limits, is_text=True)
    return Shown(piece._replace(traits={**about, **piece.traits}) for piece in pieces)
