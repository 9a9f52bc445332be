import copy
import json
import pickle
import shutil
import subprocess
import sys
import tarfile
from dataclasses import replace

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin

import ips_allennlp
from benchmarks.boundaries import awkward_passages
from ips_allennlp import InputError, formats
from ips_allennlp.core.names import Name
from ips_allennlp.runtime import Parser
from ips_allennlp.spacy_component import _json
from ips_allennlp.text import TextSplitter
from tests.propositions.made import StandInBackend
from tests.support import ROOT

STORED = ROOT / "tests/stored"
TEXT = "The dog  chased the cat. The cook did not open the jar. Birds sing."


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("ips", config=config)
    return nlp


def arcs(sentence):
    graphs = sentence.graphs.items()
    return sentence.tokens, {task: [edge[:3] for edge in graph.edges] for task, graph in graphs}


def assert_offsets_hold(doc):
    for sentence in doc._.ips:
        assert tuple(doc.text[start:end] for start, end in sentence.offsets) == sentence.tokens


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture
def doc(nlp):
    return nlp(TEXT)


@pytest.fixture
def old_pipeline(tmp_path):
    with tarfile.open(STORED / "pipeline-v1.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "pipeline"


def test_a_doc_has_the_parse_that_the_api_gives(nlp, doc):
    expected = ips_allennlp.load().parse(TEXT)
    assert doc._.ips == expected and not doc._.ips != expected  # noqa: SIM202
    assert [sentence._.ips for sentence in doc.sents] == list(expected)
    assert [len(own._.ips) for own in nlp.pipe(["", " \u200b ", TEXT])] == [0, 0, 3]
    assert nlp.make_doc(TEXT)._.ips is None
    assert doc[1:3]._.ips is None


def test_a_blank_pipeline_splits_sentences_as_the_command_does(nlp):
    text = "\n\n".join("".join(passage) for passage in awkward_passages("dev")[:70])
    expected = [sentence.text for sentence in TextSplitter().sentences(text)]
    assert [sentence.text.strip() for sentence in nlp(text).sents] == expected


def test_the_pipelines_own_sentences_are_kept(nlp):
    doc = Doc(nlp.vocab, ["Dogs", "bark", "cats", "sleep"], sent_starts=[True, False, True, False])
    assert [sentence.text for sentence in nlp(doc)._.ips] == ["Dogs bark", "cats sleep"]


def test_parses_move_with_their_text(nlp, doc):
    first, second, third = parts = [one.as_doc(copy_user_data=True) for one in doc.sents]
    assert [arcs(*part._.ips) for part in parts] == list(map(arcs, doc._.ips))
    joined = Doc.from_docs([third, nlp(""), first, nlp("Fish swim."), second])
    assert [one.tokens[1] for one in joined._.ips] == ["sing", "dog", "swim", "cook"]
    assert [one._.ips for one in joined.sents] == list(joined._.ips)
    for own in (*parts, joined):
        assert_offsets_hold(own)


def test_text_that_was_not_parsed_has_no_parse(nlp, doc):
    assert doc[:3].as_doc(copy_user_data=True)._.ips is None
    assert doc[2:].as_doc(copy_user_data=True)._.ips is None
    assert next(doc.sents).as_doc()._.ips is None
    joined = Doc.from_docs([nlp.make_doc("Fish swim."), doc])
    assert joined._.ips is None
    assert joined[3:]._.ips.text == doc._.ips[0].text
    other = nlp.make_doc(TEXT.replace("dog", "fox"))
    other.user_data = doc.user_data
    assert other._.ips is None and other[:3]._.ips is None
    with pytest.raises(InputError, match="not of this Doc's text"):
        other._.ips = doc._.ips


def test_a_doc_keeps_its_parse_however_it_is_stored(nlp, doc):
    record = json.loads(json.dumps(doc.to_json(underscore=["ips"])))
    assert record["_"]["ips"][2]["tokens"] == ["Birds", "sing", "."]
    assert json.loads(srsly.json_dumps(doc.to_json(underscore=["ips"]))) == record
    stored = DocBin(docs=[doc], store_user_data=True).to_bytes()
    copies = [
        Doc(nlp.vocab).from_json(record),
        Doc(nlp.vocab).from_json(doc.to_json(underscore=["ips"])),
        Doc(nlp.vocab).from_bytes(doc.to_bytes()),
        next(DocBin().from_bytes(stored).get_docs(nlp.vocab)),
        doc.copy(),
    ]
    assert [own._.ips for own in copies] == [doc._.ips] * len(copies)
    assert pickle.loads(pickle.dumps(doc._.ips)) == copy.deepcopy(doc._.ips) == doc._.ips


def test_each_sentence_is_decoded_once(doc, monkeypatch):
    decoded = []
    monkeypatch.setattr(
        _json, "from_record", lambda record: decoded.append(1) or formats.from_record(record)
    )
    assert all(sentence._.ips for sentence in doc.sents) and doc._.ips
    assert len(decoded) == 3


def test_propositions_are_spans(doc):
    second = list(doc.sents)[1]
    (opening,) = (one for one in second._.ips_propositions if one.predicate.text == "open")
    assert opening.predicate.label_ == "open.01" and opening.details.negated
    assert (opening.argument("ARG0").text, opening.argument("ARG0").start) == ("The cook", 7)
    assert [one.details for one in doc._.ips_propositions] == list(doc._.ips.propositions)
    assert opening.predicate._.ips_propositions == [opening]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[7:9])
    assert len(doc[9:11]._.ips_propositions[-1].argument("ARG0")) == 1


def test_the_error_handler_gets_only_the_bad_doc():
    nlp, failed = pipeline(tasks=["dm"], limits={"max_words": 4}), []
    texts = ["Dogs bark.", "One two three four five.", "Cats sleep."]
    with pytest.raises(InputError, match="limit of 4 words"):
        list(nlp.pipe(texts))
    nlp.set_error_handler(lambda name, _, docs, error: failed.append((name, docs[0].text)))
    assert [list(doc._.ips[0].graphs) for doc in nlp.pipe(texts)] == [["dm"], ["dm"]]
    assert nlp(texts[1])._.ips is None
    assert failed == [("ips", texts[1])] * 2


def test_what_an_earlier_version_stored_opens_whole(old_pipeline):
    """Never renew these files: they stand for what users have stored."""
    expected = list(formats.read(STORED / "docs-v1.jsonl"))
    nlp = spacy.load(old_pipeline)
    doc, empty = DocBin().from_disk(STORED / "docs-v1.spacy").get_docs(nlp.vocab)
    assert list(doc._.ips) == [sentence._.ips for sentence in doc.sents] == expected
    assert len(empty._.ips) == 0
    assert list(doc.sents)[1].as_doc(copy_user_data=True)._.ips is None
    assert list(map(arcs, nlp(doc.text)._.ips)) == list(map(arcs, expected))
    assert list(map(arcs, nlp(doc)._.ips)) == list(map(arcs, expected))


def test_a_saved_pipeline_carries_its_model(old_pipeline, tmp_path):
    nlp, text = spacy.load(old_pipeline), "The cook opened a jar."
    expected, content = nlp(text)._.ips, nlp.to_bytes()
    (old_pipeline / "ips/model.tar.gz").unlink()
    restored = spacy.util.load_model_from_config(nlp.config).from_bytes(content)
    assert restored(text)._.ips == expected
    restored.to_disk(tmp_path / "again")
    assert spacy.load(tmp_path / "again")(text)._.ips == expected


def test_a_new_process_finds_the_component_by_its_entry_point(nlp, doc, tmp_path):
    nlp.to_disk(tmp_path)
    script = f"import spacy; print(spacy.load({str(tmp_path)!r})({TEXT!r})._.ips[0].graphs)"
    output = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert output.stdout.decode().strip() == str(doc._.ips[0].graphs)


def test_a_loaded_pipeline_no_longer_needs_its_folder(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("ips", config={"archive": "starter"})
    nlp.to_disk(tmp_path / "saved")
    loaded = spacy.load(tmp_path / "saved")
    shutil.rmtree(tmp_path / "saved")
    assert str(loaded("Dogs bark.")._.ips.triples[0]) == "Dogs | bark"


def test_entities_are_span_groups_that_are_saved_and_renewed():
    nlp = spacy.blank("en")
    nlp.add_pipe("ips")
    doc = nlp(nlp("Dana Keller founded a bank. She left it later."))
    (saved,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    )
    for own in (doc, saved):
        spans = [(span.text, span.label_) for span in own.spans["ips_entity_1"]]
        assert spans == [("Dana Keller", "Dana Keller"), ("She", "Dana Keller")]
        assert own._.ips.entities[0].name == own._.ips.triples[1].subject_entity == "Dana Keller"
    nlp.replace_pipe("ips", "ips", config={"entities": False})
    assert not nlp(doc).spans


class NamingBackend(StandInBackend):
    """It takes each sentence's first word for a person."""

    def _parse(self, sentence, tasks):
        name = Name(0, 1, "person", *sentence.offsets[0], sentence.tokens[0])
        return replace(super()._parse(sentence, tasks), names=(name,))


def test_names_are_the_entities_of_a_doc_that_has_none():
    nlp = pipeline()
    nlp.get_pipe("ips")._parser = Parser(NamingBackend(), language="en")
    doc = nlp("Kim sold hats. Lee sold caps.")
    assert [(one.text, one.label_) for one in doc.ents] == [("Kim", "person"), ("Lee", "person")]
    assert doc._.ips_propositions[0].condition is None
    (name,) = doc[4:].as_doc(copy_user_data=True)._.ips.names
    assert (name.start_char, name.end_char, name.text) == (0, 3, "Lee")
    doc = nlp.make_doc("Kim sold hats.")
    doc.ents = [doc.char_span(9, 13, "PRODUCT")]
    assert [one.text for one in nlp(doc).ents] == ["hats"]


def test_each_sentence_keeps_its_language(nlp):
    text = "Der Akku ist nach zwei Tagen kaputt gegangen.\n\n" + TEXT
    (doc,) = DocBin(docs=[nlp(text)], store_user_data=True).get_docs(nlp.vocab)
    assert [one.block.language for one in doc._.ips] == ["de", "en", "en", "en"]
    assert doc._.ips.language == "en"


def test_values_are_spans_that_move_with_their_text(nlp):
    doc = nlp("Birds sing. Kim paid $5 million in March 2019.")
    for own in (doc, doc[3:], doc[3:].as_doc(copy_user_data=True)):
        found = [(one.span.text, one.span.label_, one.details.value) for one in own._.ips_values]
        assert found == [("$5 million", "money", 5_000_000), ("March 2019", "date", "2019-03")]
    sentence = doc._.ips[1]
    assert [one.kind for one in sentence.values] == ["money", "date"]
    assert list(sentence.values()) == [sentence[key] for key in sentence]
    assert doc[:3]._.ips_values == [] and nlp.make_doc("Hi")._.ips_values is None
