"""The benchmark's scores, and the recipe that fits the edges of phrases."""

import pytest

from benchmarks import propositions as benchmark
from recipes import span_edges
from tests.propositions.made import NEVER_PAID, made


def gold(predicate, sense, **spans):
    arguments = [{"role": role, "start": start, "end": end} for role, (start, end) in spans.items()]
    return [{"predicate": predicate, "sense": sense, "arguments": arguments}]


def test_a_span_counts_only_with_its_role_and_both_its_edges():
    found = [{"propositions": [one.to_json() for one in NEVER_PAID.propositions]}]
    wanted = [{"propositions": gold(3, "pay.01", ARG0=(0, 2), ARG1=(4, 7))}]
    assert benchmark.scores(wanted, found, benchmark.spans) == pytest.approx([100 / 3, 50, 40])
    assert benchmark.scores(wanted, found, benchmark.senses) == [100, 100, 100]
    paid = found[0]["propositions"][0]
    assert not benchmark.is_right(paid, wanted[0])
    assert benchmark.is_right(paid, {"propositions": gold(3, "pay.01", ARG0=(0, 2), ARG1=(4, 6))})
    assert not benchmark.is_right(
        paid, {"propositions": gold(3, "pay.02", ARG0=(0, 2), ARG1=(4, 6))}
    )
    outcomes = [(0.85, True), (0.85, False), (0.2, False), (1.0, True)]
    assert benchmark.calibration_error(outcomes) == pytest.approx((0.7 + 0.2) / 4)


def test_the_recipe_learns_a_mistake_that_a_parser_repeats():
    # The tree hangs "of hay" from the verb, though it belongs to the object.
    parse = made(
        "Kim/NNP/nsubj/sold sold/VBD a/DT/det/bale bale/NN/obj/sold of/IN/case/hay hay/NN/obl/sold",
        "sold sell.01 ARG0=Kim ARG1=bale",
    )
    examples = span_edges.examples_of(parse, gold(1, "sell.01", ARG0=(0, 1), ARG1=(2, 6))) * 5
    assert span_edges.accuracies(examples, span_edges.fit(examples)) == (0.5, 1.0)
