from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ips_allennlp import Sentence
from ips_allennlp.formats import read
from ips_allennlp.runtime.decoding.joint import Memory, search, traces_of
from tests.joint.reference import Reference
from tests.models import assert_same_loss_and_gradients, read_instances, tensors, untrained
from tests.runs import small_joint
from tests.support import FIXTURES, PLAIN_WORDS, graph_of, joint_sentences

batches = st.lists(joint_sentences(max_length=6), min_size=1, max_size=3)
VARIANTS = {
    "default": {},
    "published": {"encoder": None, "direct_features": False, "stack_layers": 2},
    "syntax": {"mode": "syntax"},
    "semantics": {"mode": "semantics"},
    "found": {},
}
variants = pytest.mark.parametrize("variant", VARIANTS)


@cache
def model_of(variant):
    config = small_joint(**VARIANTS[variant])
    config["validation_dataset_reader"]["predicates"] = "found" if variant == "found" else "given"
    words = tuple(PLAIN_WORDS)
    tree = graph_of(*((0, word, "abc"[word % 3]) for word in range(1, 6)), tops=[0])
    examples = [
        Sentence(
            words,
            words,
            ("NN",) * 6,
            {"syntax": tree, "srl": graph_of((0, 1, "ARG1"), (1, 2, "ARG2"), frames=senses)},
        )
        for senses in ({word: f"{words[word]}.0{number}" for word in range(4)} for number in (1, 2))
    ]
    return untrained(config, lambda reader: read_instances(reader, examples, "conll2009"))


def prepare(variant, batch):
    model, reader = model_of(variant)
    instances = read_instances(reader, batch, "conll2009")
    return (
        model,
        tensors(model, instances),
        [Reference(model, tensors(model, [one])) for one in instances],
    )


@variants
@settings(max_examples=10)
@given(batches)
def test_loss_and_gradients(variant, batch):
    model, inputs, references = prepare(variant, batch)
    slow = sum(
        one.loss(actions) for one, actions in zip(references, inputs["derivations"], strict=True)
    )
    assert_same_loss_and_gradients(model, model(**inputs)["loss"], slow / inputs["lengths"].sum())


@variants
@settings(max_examples=10)
@given(batches)
def test_parses(variant, batch):
    model, inputs, references = prepare(variant, batch)
    for parse, reference in zip(model(**inputs)["predictions"], references, strict=True):
        expected = reference.parse()
        assert parse.graphs == {task: expected[task] for task in model.tasks}
        if "syntax" in model.tasks:
            tree = parse.graphs["syntax"]
            assert len(tree.tops) == 1 and tree.is_acyclic()
            assert sorted([*tree.tops, *(edge.target for edge in tree.edges)]) == list(
                range(len(parse.tokens))
            )


def test_exploring_takes_its_own_actions_and_learns_the_oracles(monkeypatch):
    model, inputs, references = prepare("default", list(read(FIXTURES / "dev.conll09"))[:3])
    encoded = model.encode(inputs["words"], inputs["lengths"], inputs["inputs"])
    with monkeypatch.context() as patch:
        patch.setattr(model, "training", True)
        patch.setattr(model, "_exploration", 1.0)
        given = (inputs[name] for name in ("sentences", "inputs", "derivations"))
        lessons = model._lessons(encoded, *given)
    assert all(own.actions not in inputs["derivations"] for own in lessons)
    slow = sum(one.loss(*own) for one, own in zip(references, lessons, strict=True))
    assert_same_loss_and_gradients(model, model.loss(encoded, inputs["inputs"], lessons), slow)


def test_a_beam_finds_likelier_actions_and_scores_them_as_the_reference_does():
    model, reader = model_of("found")
    batch = [Sentence(tuple(PLAIN_WORDS[start:])) for start in range(5)]
    instances = [reader.text_to_instance(one.tokens) for one in batch]
    inputs, totals = tensors(model, instances), []
    for width in (1, 4):
        encoded = model.encode(inputs["words"], inputs["lengths"], inputs["inputs"])
        memory = Memory(model._decoder_network(encoded))
        paths = search(
            memory, model.inventory, traces_of(memory, inputs["inputs"], model.tasks), width
        )
        for instance, path in zip(instances, paths, strict=True):
            reference, total = Reference(model, tensors(model, [instance])), 0
            for choice in path.choices:
                total += reference.action_scores(reference.hidden()).log_softmax(0)[choice.number]
                reference.apply(choice.action)
            assert reference.state.is_final and path.score == pytest.approx(total.item())
        totals.append(sum(path.score for path in paths))
    assert totals[1] > totals[0]
