"""`Parser.pipe` is the one way through the package, whichever front end calls it."""

import asyncio
import gc
import json
import logging
import os
import subprocess
import sys
import tracemalloc
import weakref
from collections import deque

import msgspec
import pytest
import spacy
from spacy.tokens import DocBin

import ips_allennlp
from ips_allennlp import InputError, Limits
from ips_allennlp.documents import Document, Reading, read_documents
from ips_allennlp.runtime import Parser
from ips_allennlp.server import create_app
from tests.propositions.made import StandInBackend

AWKWARD = (
    "# Zoë’s **review** 🙂\r\n\r\nThe well-known <i>hose</i> doesn&#39;t leak.<br>Dr. Lee ﬁled "
    "a\r\nclaim, and the fund returned -5%.\r\n\r\n  Kim and Lee never sold it to the U.K."
    + "\r\n\r\nThe bank turned down our loan, and Sam picked the parcel up."
    * 50
)


@pytest.fixture(scope="module")
def parser():
    return ips_allennlp.load()


def posted(app, path, body):
    sent, waiting = [], [{"type": "http.request", "body": json.dumps(body).encode()}]

    async def receive():
        return waiting.pop() if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message.get("body", b""))

    headers = [(b"content-type", b"application/json")]
    scope = {
        "type": "http",
        "method": "POST",
        "path": path,
        "headers": headers,
        "query_string": b"",
    }
    asyncio.run(app(scope, receive, send))
    return json.loads(b"".join(sent))


def as_lines(document):
    return [
        {
            "tokens": one.tokens,
            "offsets": one.offsets,
            "text": one.text,
            "propositions": one.propositions,
            "language": document.language,
        }
        for one in document
    ]


def test_all_four_front_ends_give_the_same(ips, tmp_path):
    (tmp_path / "review.md").write_bytes(AWKWARD.encode())
    parser, nlp = ips_allennlp.load(min_confidence=0.6), spacy.blank("en")
    nlp.add_pipe("ips", config={"min_confidence": 0.6})
    stored = DocBin(store_user_data=True, docs=[nlp(AWKWARD)]).to_bytes()
    output = ips("extract", tmp_path / "review.md", "--min-confidence", 0.6)[1]
    results = [
        as_lines(parser.parse(AWKWARD)),
        as_lines(next(DocBin().from_bytes(stored).get_docs(nlp.vocab))._.ips),
        list(map(json.loads, output.splitlines())),
        posted(create_app(parser), "/api/extract", {"text": AWKWARD})["sentences"],
    ]
    keys = results[0][0]
    api, *others = (
        json.loads(msgspec.json.encode([{key: line[key] for key in keys} for line in lines]))
        for lines in results
    )
    for proposition in (
        one for lines in (api, *others) for line in lines for one in line["propositions"]
    ):
        # The command and the server give these only on request.
        proposition.pop("reasons", None)
    assert others == [api] * 3 and len(api) == 54
    (leak,) = (one for one in api[1]["propositions"] if one["kind"] == "verb" and one["negated"])
    (hose, _) = leak["arguments"]
    assert hose["text"] == "The well-known hose"
    assert AWKWARD[hose["start_char"] : hose["end_char"]] == "The well-known <i>hose"


def triples(parser, text):
    return [str(triple) for triple in parser.parse(text).triples]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The fund returned -5%.", "The fund | returned | -5%"),
        ("The account shows -$300.", "The account | shows | -$300"),
        ("The account shows −300 euros.", "The account | shows | −300 euros"),
        ("The test showed <5 mg.", "The test | showed | <5 mg"),
        ("The test showed ≥ 12 cases.", "The test | showed | ≥ 12 cases"),
        ("The gauge showed +/-2 degrees.", "The gauge | showed | +/-2 degrees"),
        ("-5 degrees is too cold.", "-5 degrees | is | too cold"),
        ("Kim bought 3-5 hats.", "Kim | bought | 3-5 hats"),
        ("The firm left the U.K.", "The firm | left | the U.K."),
        ("Kim sued Acme Inc.", "Kim | sued | Acme Inc."),
        ("The gps isnt accurate.", "The gps | is not | accurate"),
        ("Wham! sold the rights.", "Wham! | sold | the rights"),
        ("We used to sell hats.", "We | used to sell | hats"),
    ],
)
def test_a_phrase_keeps_what_is_written_with_it(parser, text, expected):
    assert triples(parser, text) == [expected]


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("The plant laid off 200 workers.", "lay_off.02"),
        ("The union called off the strike.", "call_off.06"),
        ("The city shut down the bridge.", "shut_down.05"),
        ("The director stepped down in May.", "step_down.04"),
    ],
)
def test_a_particle_chooses_among_its_own_senses(parser, text, sense):
    for tasks in (None, "srl"):
        assert sense in parser.parse(text, tasks)[0].graphs["srl"].frames.values()


def test_used_to_is_a_modal(parser):
    used, smoke = parser.parse("He used to smoke.").propositions
    assert (used.kind, smoke.modal, smoke.context) == ("auxiliary", "used to", None)


def test_lemmas_are_of_the_plain_spelling(parser):
    assert parser.parse("He ﬁled it.")[0].lemmas[1] == "file"
    assert parser.parse("I ❤️ New York.")[0].lemmas == ("I", "❤", "New", "York", ".")


@pytest.mark.parametrize("least", [0.5, 0.7, 0.9, 0.99, 1])
def test_no_threshold_changes_what_a_proposition_says(parser, least):
    text = "The insurer never paid the claim. It doesn't leak. Nobody refused to pay."
    whole, kept = parser.parse(text), ips_allennlp.load(min_confidence=least).parse(text)
    assert kept.propositions == tuple(one for one in whole.propositions if one.confidence >= least)
    assert set(kept.triples) <= set(whole.triples)
    labels = [edge.label for sentence in kept for edge in sentence.graphs["srl"].edges]
    assert labels.count("ARGM-NEG") >= 2


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Der Akku ist nach zwei Tagen kaputt gegangen.", "de"),
        ("La empresa vendió la fábrica el año pasado.", "es"),
        ("L'usine a fermé ses portes la semaine dernière.", "fr"),
        ("Компания продала завод в прошлом году.", "ru"),
        ("这家公司去年卖掉了工厂。", "zh"),
        ("Great!", "en"),
        ("thx, wrks gr8 lol", "en"),
        ("Ngozi Okonjo met François Hollande in São Paulo.", "en"),
        ("محمد sold the shop.", "en"),
        ("BATTERY DIED AFTER TWO DAYS", "en"),
    ],
)
def test_only_a_language_that_the_model_knows_is_parsed(parser, text, language, caplog):
    with caplog.at_level(logging.WARNING):
        document = parser.parse(text)
    assert document.language == language and document[0].tokens
    assert bool(document[0].graphs["syntax"].tops) == (language == "en") == (not caplog.records)
    assert language == "en" or not document.propositions


def test_a_language_can_be_named():
    document = ips_allennlp.load(language="en").parse("La empresa vendió la fábrica el año pasado.")
    assert document.language == "en" and document[0].graphs["syntax"].tops


def test_a_sentence_is_freed_without_the_collector(parser):
    gc.disable()
    try:
        document = parser.parse("Kim said that Lee, who left, did not want to sell old hats.")
        assert document.triples
        graph = weakref.ref(document[0].graphs["syntax"])
        del document
        assert graph() is None
    finally:
        gc.enable()


def peak_memory(parser, path, reading):
    tracemalloc.start()
    deque(parser.pipe(read_documents(path, reading), facts=True, in_parts=True), 0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("kind", ["table", "book", "one paragraph", "foreign book"])
def test_memory_does_not_grow_with_the_input(tmp_path, kind):
    line = {
        "table": "Kim sold old hats to the very tall gentleman from Lisbon yesterday.\n",
        "book": "Kim sold old hats to the very tall gentleman from Lisbon yesterday.\n\n",
        "one paragraph": "Kim sold old hats to the very tall gentleman from Lisbon yesterday.\n",
        "foreign book": "Der Akku ist leider schon nach zwei kurzen Tagen kaputt gegangen.\n\n",
    }[kind].replace(" ", " " * 260)
    parser, peaks = Parser(StandInBackend(), batch_words=50), []
    for copies in (30, 400, 1200):
        (tmp_path / "file").write_text("text\n" + line * copies)
        reading = Reading("text", quoting="double") if kind == "table" else Reading()
        peaks.append(peak_memory(parser, tmp_path / "file", reading))
    assert peaks[2] - peaks[1] < 0.4 * 800 * len(line)


@pytest.mark.parametrize("words", ["word, ", "a,\n", "a,"])
def test_little_of_an_endless_sentence_is_split(words):
    parser, errors = Parser(StandInBackend(), limits=Limits(max_word_length=10**7)), []
    endless = Document(words * 40_000, is_continued=True)
    documents = iter([endless] * 100)
    with pytest.raises(InputError, match="limit of 1,000 words"):
        next(parser.pipe(documents, in_parts=True))
    assert len(list(documents)) == 99
    text = f"Kim sold hats.\n\n{words * 12_000}\n\nLee sold caps."
    (document,) = parser.pipe([text], on_error=errors.append)
    assert [len(one.tokens) for one in document] == [4, 0, 4] and len(errors) == 1


def fresh_python(script):
    environment = {key: own for key, own in os.environ.items() if key != "ORT_DISABLE_TELEMETRY"}
    result = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.split()


def test_onnx_runtime_s_telemetry_is_off_before_it_starts():
    """A stand-in takes the library's place, so that the real one never starts with it on."""
    script = """
import importlib.abc, importlib.util, os, sys

class StandIn(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def find_spec(self, name, *_):
        return importlib.util.spec_from_loader(name, self) if name == "onnxruntime" else None

    def exec_module(self, module):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
        module.SessionOptions = object
        module.disable_telemetry_events = lambda: print("disabled")

sys.meta_path.insert(0, StandIn())
import ips_allennlp
try:
    ips_allennlp.load()
except ips_allennlp.ArchiveError:
    pass
"""
    assert fresh_python(script) == ["1", "disabled"]


def test_importing_changes_no_other_library():
    script = """
import os
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import allennlp.common.params, allennlp.models.archival, allennlp.training, sys, torch
from allennlp.common import Tqdm

def state():
    return (
        torch.optim.lr_scheduler.ReduceLROnPlateau.__init__,
        set(torch.serialization.get_safe_globals()),
        allennlp.common.params.evaluate_file, allennlp.models.archival.tarfile, Tqdm.tqdm,
        sys.excepthook,
    )

before = state()
import ips_allennlp.plugin
print(state() == before)
"""
    assert fresh_python(script) == ["True"]
