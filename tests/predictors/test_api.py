"""The Python API, on the starter model."""

import itertools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ips_allennlp
from ips_allennlp import InputError, Limits, Sentence
from tests.support import ROOT, arcs

TEXT = "  The nurse wants to fix the lamp.  “It isn’t broken,” he said.\n\nA heading\n\nDogs bark."


@pytest.fixture(scope="module")
def parser():
    return ips_allennlp.load()


def test_the_starter_parses_tags_and_lemmatizes(parser):
    assert os.path.getsize(ips_allennlp.STARTER) <= 50e6
    (sentence,) = parser.parse("The nurse wants to fix the lamp.")
    assert {(2, 1, "ARG1"), (2, 4, "ARG2"), (4, 1, "ARG1"), (4, 6, "ARG2")} <= arcs(
        sentence.graphs["dm"]
    )
    assert (2, 1, "nsubj") in arcs(sentence.graphs["enhanced"])
    assert sentence.graphs["srl"].frames[2] == "want.01"
    assert (sentence.lemmas[2], sentence.pos[2]) == ("want", "VBZ")


def test_sentences_and_offsets(parser):
    document = parser.parse(TEXT, "dm")
    assert [one.text for one in document] == [
        "The nurse wants to fix the lamp.",
        "“It isn’t broken,” he said.",
        "A heading",
        "Dogs bark.",
    ]
    for sentence in document:
        assert tuple(TEXT[start:end] for start, end in sentence.offsets) == sentence.tokens
        assert list(sentence.graphs) == ["dm"]


def test_straight_and_typographic_quotes_parse_alike(parser):
    curly, straight = (
        parser.parse(text)[0]
        for text in ("“It isn’t Al’s ‘job’,” he said.", "\"It isn't Al's 'job',\" he said.")
    )
    assert (curly.offsets, curly.pos, curly.graphs) == (
        straight.offsets,
        straight.pos,
        straight.graphs,
    )


def test_pipe_streams_one_document_a_text(parser):
    texts = itertools.cycle(["Dogs bark. Cats sleep.", "", " \n", "Hi."])
    documents = list(itertools.islice(ips_allennlp.load(batch_words=5).pipe(texts), 50))
    assert [len(document) for document in documents] == ([2, 0, 0, 1] * 13)[:50]
    assert documents[3].text == "Hi."


def test_networkx_and_notebooks(parser):
    document = parser.parse("They slept.")
    graph = document[0].to_networkx("dm")
    assert [graph.nodes[1][name] for name in ("token", "start", "end", "top")] == [
        "slept",
        5,
        10,
        True,
    ]
    assert graph[1][0][0]["label"] == "ARG1"
    assert "slept" in "".join(ElementTree.fromstring(document[0]._repr_svg_()).itertext())
    assert document[0]._repr_svg_() in document._repr_html_()


def test_limits_apply_and_can_be_raised(parser):
    with pytest.raises(InputError, match="longer than the limit of 1,000 words"):
        parser.parse([["word"] * 1001])
    with pytest.raises(InputError, match="a word of 10,001 characters"):
        parser.parse("x" * 10_001)
    roomy = ips_allennlp.load(limits=Limits(max_word_length=20_000))
    assert next(roomy.parse_sentences([Sentence(("x" * 10_001,))])).tokens == ("x" * 10_001,)


@pytest.mark.parametrize("page", ["README.md", "docs/asking.md"])
def test_the_readme_examples(tmp_path, page):
    """A text block after an example is what it prints, but for a confidence's last digits."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    blocks = re.findall(r"```(\w+)\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    examples = [
        (*block, after[1]) for block, after in itertools.pairwise(blocks) if after[0] == "text"
    ]
    assert {language for language, *_ in examples} == {"sh", "python"}
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for language, code, expected in examples:
        command = (
            ["bash", "-eo", "pipefail", "-c", code]
            if language == "sh"
            else [sys.executable, "-c", code]
        )
        output = subprocess.run(
            command, check=True, capture_output=True, text=True, cwd=tmp_path, env=environment
        )
        printed, shown = (re.sub(r" [01]\.\d\d ", " P ", one) for one in (output.stdout, expected))
        assert printed.strip() == shown.strip()
