from functools import cache
from unittest import mock

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.plugin.ips._rollout import RolloutSettings
from ips_allennlp.plugin.ips._rows import Rows
from tests.ips.literal import Literal
from tests.models import assert_same_loss_and_gradients, read_instances, tensors, untrained
from tests.runs import small_ips
from tests.support import PLAIN_WORDS, graph_of, sentences

batches = st.lists(sentences(max_length=6), min_size=1, max_size=3)
variants = pytest.mark.parametrize("variant", ["paper", "compact", "chunked"])


@cache
def model_of(variant, seed):
    config = small_ips()
    if variant != "compact":
        config["model"].update(
            state_encoder={"type": "row_lstm", "hidden_size": 5},
            selection={
                "hidden_dim": 7,
                "max_chunk_elements": 300 if variant == "chunked" else 2**24,
            },
            label_encoder=dict(config["model"]["encoder"]),
        )
    labels = graph_of((0, 1, "ARG1"), (0, 2, "ARG2"), (1, 2, "_and_c"), (2, 3, "nmod:in"))
    words = tuple(PLAIN_WORDS)
    example = Sentence(words, words, ("NN", "VBZ", ".") * 2, {"sdp": labels})
    return untrained(config, lambda reader: read_instances(reader, [example], "sdp"), seed)


def prepare(variant, seed, batch):
    model, reader = model_of(variant, seed)
    instances = read_instances(reader, batch, "sdp")
    literals = [Literal(model, "dm", tensors(model, [instance])["words"]) for instance in instances]
    return model, tensors(model, instances), literals


def gold_rows(sentence):
    graph = sentence.graph()
    return [
        {edge.source + 2 for edge in graph.edges if edge.target == word}
        | ({1} if word in graph.tops else set())
        for word in range(len(sentence.tokens))
    ]


@variants
@settings(max_examples=15)
@given(batches, st.integers(0, 2))
def test_scores_of_any_partial_graph(variant, batch, seed):
    model, inputs, literals = prepare(variant, seed, batch)
    encoded = model.encode(inputs["words"], inputs["lengths"])
    rows = Rows.empty(encoded.mask)
    for selected, row in zip(
        rows.selected, (row for one in batch for row in gold_rows(one)), strict=True
    ):
        selected[sorted(row)] = True
    fast = model._scorer("dm", encoded)(rows).split([literal.n for literal in literals])
    for scores, literal, sentence in zip(fast, literals, batch, strict=True):
        torch.testing.assert_close(scores[:, : literal.n + 2], literal.scores(gold_rows(sentence)))
        assert (scores[:, literal.n + 2 :] == -torch.inf).all()


@variants
@settings(max_examples=15)
@given(batches, st.integers(0, 2))
def test_supervised_loss_and_gradients(variant, batch, seed):
    model, inputs, literals = prepare(variant, seed, batch)
    names = model.head("dm").labeller.labels
    slow = sum(
        literal.loss(
            gold_rows(one), {edge[:2]: names.index(edge.label) for edge in one.graph().edges}
        )
        for literal, one in zip(literals, batch, strict=True)
    )
    assert_same_loss_and_gradients(model, model(**inputs)["loss"], slow / inputs["lengths"].sum())


@variants
@settings(max_examples=25)
@given(batches, st.integers(0, 2), st.booleans())
def test_graphs(variant, batch, seed, acyclic):
    model, inputs, literals = prepare(variant, seed, batch)
    model.acyclic_tasks = {"dm"} if acyclic else set()
    for parse, literal in zip(model(**inputs)["predictions"], literals, strict=True):
        graph, (tops, arcs) = parse.graph(), literal.parse(acyclic)
        assert set(graph.tops) == tops
        assert {(*edge[:3], edge.step): edge.probability for edge in graph.edges} == pytest.approx(
            arcs, abs=1e-4
        )
        assert graph.is_acyclic() or not acyclic


def scripted_sample(log_probabilities):
    """Draws by a number that depends on the row's distribution alone, not on its batch."""
    threshold = (log_probabilities.max(1).values.abs() * 1000 % 1).unsqueeze(1)
    return (log_probabilities.exp().cumsum(1) > threshold).long().argmax(1)


@variants
@settings(max_examples=20)
@given(batches, st.integers(0, 2), st.sampled_from([1, 3, 10]))
def test_policy_gradient(variant, batch, seed, max_steps):
    model, inputs, literals = prepare(variant, seed, batch)
    slow = [
        literal.policy_loss(gold_rows(one), scripted_sample, max_steps)
        for literal, one in zip(literals, batch, strict=True)
    ]
    model.get_metrics(reset=True)
    with mock.patch("ips_allennlp.plugin.ips._rollout.sample", scripted_sample):
        encoded = model.encode(inputs["words"], inputs["lengths"])
        fast = model._policy_loss(encoded, inputs["graphs"], RolloutSettings(max_steps), False)
    assert_same_loss_and_gradients(model, fast, sum(loss for loss, _ in slow))
    rewards = [reward for _, own in slow for reward in own]
    expected = pytest.approx(sum(rewards) / len(rewards)) if rewards else None
    assert model.get_metrics(reset=True).get("mean_reward") == expected
