"""Graphs as arcs over their sentence. Nothing here imports torch or AllenNLP."""

from ips_allennlp.drawing._svg import html_page, to_svg
from ips_allennlp.drawing._terminal import to_text

__all__ = ["html_page", "to_svg", "to_text"]
