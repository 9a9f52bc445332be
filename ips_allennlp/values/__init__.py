"""Dates, durations, money, percentages and quantities, from a parsed sentence."""

from ips_allennlp.values._events import amount_of, date_of
from ips_allennlp.values._finding import ValueFinder

__all__ = ["ValueFinder", "amount_of", "date_of"]
