"""A text's blocks as a reader sees them, with the way back to the characters that were given.

The modules without an underscore also serve the readers of mail and PDF.
"""

from ips_allennlp.reading.markup._choice import (
    MARKUPS,
    Markup,
    is_timed,
    shown,
    shown_line,
    shown_mail,
)
from ips_allennlp.reading.markup._shown import BREAK, Mark, Shown, Traits, traits_at
from ips_allennlp.reading.markup._signs import is_page
from ips_allennlp.reading.markup._stream import ShownStream, split_shown

__all__ = [
    "BREAK",
    "MARKUPS",
    "Mark",
    "Markup",
    "Shown",
    "ShownStream",
    "Traits",
    "is_page",
    "is_timed",
    "shown",
    "shown_line",
    "shown_mail",
    "split_shown",
    "traits_at",
]
