"""Graphs as arcs over their sentence. Nothing here imports torch or AllenNLP."""

from ips_allennlp.drawing._layout import display_width, printable
from ips_allennlp.drawing._svg import html_page, svg_page, to_svg
from ips_allennlp.drawing._terminal import to_text

__all__ = ["display_width", "html_page", "printable", "svg_page", "to_svg", "to_text"]
