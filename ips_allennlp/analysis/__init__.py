"""Where a parser goes wrong, and how a run learnt. Nothing here imports torch or AllenNLP."""

from ips_allennlp.analysis._curves import Curves, plot_curves, read_curves
from ips_allennlp.analysis._errors import ErrorAnalysis
from ips_allennlp.analysis._page import to_html
from ips_allennlp.analysis._terminal import curves_to_text, to_text

__all__ = [
    "Curves",
    "ErrorAnalysis",
    "curves_to_text",
    "plot_curves",
    "read_curves",
    "to_html",
    "to_text",
]
