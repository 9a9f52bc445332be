"""Coreference as CorefUD and the CoNLL-2012 scorer take it."""

import json

import pytest

from ips_allennlp import InputError, formats

NODES = ("1\tKim", "2\tcame", "3\tand", "3.1\tshe", "4\tleft")


def corefud(path, *cells):
    rows = (
        f"{node}\t_\tX\t_\t_\t_\t_\t_\t{'_' if cell == '_' else 'Entity=' + cell}\n"
        for node, cell in zip(NODES, cells, strict=True)
    )
    path.write_text(f"# newdoc id = d\n# sent_id = 1\n{''.join(rows)}\n")
    return path


@pytest.fixture
def score(ips):
    def scores(gold, system):
        status, output, errors = ips("score", gold, system, "--task", "coreference", "--json")
        assert status == 0, errors
        return json.loads(output)

    return scores


def test_a_zero_is_a_mention(tmp_path, score):
    gold = corefud(tmp_path / "gold", "(e1-person-1)", "_", "_", "(e1-person-1)", "_")
    assert score(gold, gold)["MUC_F1"] == 1
    found = score(gold, corefud(tmp_path / "found", "(e1)", "_", "_", "_", "_"))
    assert (found["mentions_P"], found["mentions_R"], found["MUC_R"]) == (1, 0.5, 0)


def test_a_mention_may_begin_or_end_on_an_empty_node(tmp_path, score):
    gold = corefud(tmp_path / "gold", "(e1-person-1)", "_", "_", "(e2-event-2", "e2)")
    assert score(gold, gold)["B3_F1"] == 1
    found = corefud(tmp_path / "found", "(e1)", "_", "_", "_", "(e2)")
    assert score(gold, found)["mentions_R"] == 0.5


def test_a_mention_with_a_gap_is_one(tmp_path, score):
    gold = corefud(tmp_path / "gold", "(e1[1/2]-x)", "_", "(e1[2/2]-x", "_", "e1[2/2])")
    assert score(gold, gold)["mentions_F1"] == 1
    found = corefud(tmp_path / "found", "(e1", "_", "_", "_", "e1)")
    assert score(gold, found)["mentions_F1"] == 0
    with pytest.raises(InputError, match="has gaps"):
        formats.marked_entities(list(formats.read(gold)))


def test_a_model_learns_only_from_words_and_says_so(tmp_path, caplog):
    path = corefud(tmp_path / "a", "(e1)", "_", "(e3", "(e1)e3)(e2", "e2)")
    entities = formats.marked_entities(list(formats.read(path)))
    assert entities == [{(0, 0, 1)}, {(0, 2, 3)}, {(0, 3, 4)}]
    assert "1 mention on empty nodes alone" in caplog.text


@pytest.mark.parametrize("layout", ["a\t0\t{}\t{}\t{}", "a 0 {} {} NN {}", "a {} {} {}"])
def test_only_the_last_column_is_needed_and_no_bars(tmp_path, score, layout):
    words = {"Kim": "(1(3", "Lee": "3)", "Jr": "1)", "said": "-", "he": "(1)"}
    rows = "".join(layout.format(n, *pair) + "\n" for n, pair in enumerate(words.items()))
    (path := tmp_path / "a.conll").write_text(f"#begin document (a);\n{rows}\n#end document\n")
    (sentence,) = formats.read(path)
    assert sentence.tokens == tuple(words)
    assert formats.marked_entities([sentence]) == [{(0, 0, 2)}, {(0, 0, 3), (0, 4, 5)}]
    assert score(path, path)["CoNLL_F1"] == 1
