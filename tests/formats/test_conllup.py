"""Universal Propositions 2.0: roles that stand apart from their treebank."""

import pytest

from ips_allennlp import InputError, formats
from tests.runs import metrics, small_ips, small_joint, train
from tests.support import arcs, dumps

TREEBANK = """# sent_id = a
1	Oui	oui	INTJ	_	_	0	root	_	_

# sent_id = b
1	Eva	Eva	PROPN	_	_	2	nsubj	_	_
2	parle	parler	VERB	_	_	0	root	_	_
3-4	du	_	_	_	_	_	_	_	_
3	de	de	ADP	_	_	5	case	_	_
4	le	le	DET	_	_	5	det	_	_
5	port	port	NOUN	_	_	2	obl	_	_

"""
ROLES = """# global.columns = ID UP:PRED UP:ARGHEADS UP:ARGSPANS
# source_sent_id = conllu 2.9 UD_French-GSD/fr_gsd-ud-dev.conllu b
# sent_id = b
1	_	_	_
2	talk.01	A1:5	A1:3-5
3-4	_	_	_
3	_	_	_
4	_	_	_
5	_	_	_

"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fr_gsd-ud-dev.conllu").write_text(TREEBANK)
    (own := tmp_path / "fr_gsd-up-dev.conllup").write_text(ROLES)
    return own


def test_roles_join_their_words_and_what_is_missing_is_unknown(path):
    (sentence,) = formats.read(path)
    roles = sentence.graphs["srl"]
    assert sentence.tokens == ("Eva", "parle", "de", "le", "port")
    assert (arcs(roles), roles.frames) == ({(1, 4, "ARG1")}, {1: "talk.01"})
    assert roles.phrases == {(1, 4): (2, 5)}
    assert (1, 0) in roles.unknown and (1, 3) not in roles.unknown


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("A1:5", "A1:9", r"conllup:5.*'A1:9' is no role with words from 1 to 5"),
        ("5\t_\t_\t_\n", "", "4 words here, but 5 in the treebank"),
        ("sent_id = b", "sent_id = c", "lacks this sentence"),
    ],
)
def test_roles_that_do_not_fit_are_refused(path, old, new, cause):
    path.write_text(ROLES.replace(old, new))
    with pytest.raises(InputError, match=cause):
        list(formats.read(path))


def test_a_missing_treebank_is_named(path):
    path.with_name("fr_gsd-ud-dev.conllu").unlink()
    with pytest.raises(InputError, match=r"beside it, as fr_gsd-ud-dev\.conllu"):
        list(formats.read(path))


def test_both_parsers_train_on_it(path, tmp_path):
    joint, ips = small_joint(1), small_ips(1)
    for reader in ("dataset_reader", "validation_dataset_reader"):
        ips[reader]["all_graphs"] = True
    for settings, score in ((joint, "semantic_F1"), (ips, "srl_LF")):
        paths = dict.fromkeys(("train_data_path", "validation_data_path"), str(path))
        assert f"best_validation_{score}" in metrics(train(settings | paths, tmp_path / score))


@pytest.mark.parametrize("has_header", [True, False])
def test_roles_merged_with_their_treebank_read_as_the_two_files_do(path, tmp_path, has_header):
    header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
    header += ROLES.splitlines(keepends=True)[0]
    pairs = zip(TREEBANK.splitlines()[4:-1], ROLES.splitlines()[3:-1], strict=True)
    rows = "".join(f"{words}\t{roles.split(None, 1)[1]}\n" for words, roles in pairs)
    (merged := tmp_path / "merged.conllu").write_text(f"{header * has_header}# sent_id = b\n{rows}")
    assert list(formats.read(merged)) == list(formats.read(path))
    assert "global.columns" not in dumps(formats.read(merged), "conllu")
    merged.write_text(merged.read_text().replace("A1:3-5", "A1:3-5\tx"))
    with pytest.raises(InputError, match=r"merged.conllu:\d"):
        list(formats.read(merged))
