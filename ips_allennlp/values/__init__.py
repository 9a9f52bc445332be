"""Dates, durations, money, percentages and quantities, from a parsed sentence."""

from ips_allennlp.values._events import amount_of, date_of, is_paired, sets_apart, times_ahead
from ips_allennlp.values._finding import ValueFinder
from ips_allennlp.values._vocabulary import is_in_the_calendar

__all__ = [
    "ValueFinder",
    "amount_of",
    "date_of",
    "is_in_the_calendar",
    "is_paired",
    "sets_apart",
    "times_ahead",
]
