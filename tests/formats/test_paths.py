import pytest

from ips_allennlp import InputError
from ips_allennlp.formats._paths import resolve, task_name
from tests.support import FIXTURES


@pytest.mark.parametrize(
    ("name", "task"),
    [
        ("en.id.dm.sdp", "dm"),
        ("dm.dev.sdp", "dm"),
        ("cz.pas.sdp", "pas"),
        ("data/EN.OOD.PSD.SDP.GZ", "psd"),
        ("en_ewt-ud-train.conllu", "ewt-ud"),
        ("train.sdp", "default"),
    ],
)
def test_task_names(name, task):
    assert task_name(name) == task


def test_the_forms_of_a_data_path():
    assert [source.task for source in resolve("fixtures/*.dev.sdp")] == ["dm", "pas", "psd"]
    assert resolve("mine=fixtures/dm.dev.sdp") == resolve({"mine": "fixtures/dm.dev.sdp"})
    assert resolve("mine=fixtures/dm.dev.sdp")[0].task == "mine"


def test_sections(tmp_path):
    whole = tmp_path / "en.dm.sdp"
    whole.write_text(
        "".join((FIXTURES / f"dm.{split}.sdp").read_text() for split in ("train", "dev"))
    )
    sizes = [len(list(resolve(f"{whole}@{sections}")[0].read())) for sections in ("00-19", "20")]
    assert sizes == [52, 12]
    with pytest.raises(InputError, match="no sentence is in sections 21-21"):
        list(resolve(f"{whole}@21")[0].read())


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("nowhere/*.sdp", "no file matches"),
        ("x.sdp", "no such file"),
        ({"../x": "setup.py"}, "task name"),
    ],
)
def test_bad_paths(path, cause):
    with pytest.raises(InputError, match=cause):
        resolve(path)
