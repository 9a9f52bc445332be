import gzip
import json
import subprocess
import tarfile
from dataclasses import replace

import pytest

from recipes.corpora import checksums, gap, redwoods
from recipes.corpora.__main__ import main
from recipes.corpora.building import Builder
from recipes.corpora.catalogue import OUTPUTS

BY_NAME = {one.name: one for one in OUTPUTS}
# What the sample of the sources is enough for.
WHOLE = (
    """
    ud-ewt/en_ewt-ud-dev.conllu.gz ewt-conll09/dev.conll09 ewt-spans/dev.jsonl.gz
    ewt-graphs/basic.dev.sdp ewt-graphs/enhanced.dev.sdp ewt-graphs/srl.dev.sdp
    ewt-factuality/dev.jsonl.gz gum/dev.conllu.gz gum/typed.dev.conllu.gz gap/dev.tsv.gz
    names/ewt.dev.jsonl.gz questions/qasrl.dev.jsonl.gz
""".split()
    + [name for name in BY_NAME if name.startswith(("languages/de", "languages/nl"))]
)
BEGUN = ["litbank/train.conll.gz", "litbank/dev.conll.gz", "names/docred.train.jsonl.gz"]
WIKIGOLD = "names/wikigold.train.jsonl.gz"


def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture(scope="module")
def made(shared, tmp_path_factory):
    checkouts, corpora = map(tmp_path_factory.mktemp, ("checkouts", "corpora"))
    with tarfile.open(shared / "corpora/upstream.tar.xz") as archive:
        archive.extractall(checkouts)
    put(checkouts / "tonytan48/Re-DocRED/data/test_revised.json", "[]")
    assert main([str(checkouts), str(corpora)]) == 1
    return corpora


def test_only_files_with_sources_are_written(made):
    found = {path.relative_to(made).as_posix() for path in made.rglob("*.*")}
    assert found == {*WHOLE, *BEGUN, WIKIGOLD}


@pytest.mark.parametrize("name", WHOLE)
def test_the_sources_give_the_files_that_we_have(name, made, shared):
    assert checksums.checksum(made / name) == checksums.checksum(shared / "corpora" / name)


@pytest.mark.parametrize("name", BEGUN)
def test_a_sources_first_documents_give_the_start_of_our_file(name, made, shared):
    assert content(shared / "corpora" / name).startswith(content(made / name))


def test_wikigold_keeps_the_number_signs_that_the_reference_lost(made, shared):
    def sentences(folder):
        for one in map(json.loads, content(folder / WIKIGOLD).splitlines()):
            words = one["tokens"]
            spans = [("", words)] + [
                (n["type"], words[n["start"] : n["end"]]) for n in one["names"]
            ]
            yield [(kind, [word for word in own if word != "#"]) for kind, own in spans]

    assert list(sentences(made)) == list(sentences(shared / "corpora"))
    assert b'"#"' in content(made / WIKIGOLD)
    assert checksums.checksum(made / WIKIGOLD) == checksums.expected()[WIKIGOLD]


def test_the_checksums_are_those_of_the_files_that_we_have(shared):
    assert list(checksums.expected()) == list(BY_NAME)
    for name, expected in checksums.expected().items():
        if name != WIKIGOLD and not name.startswith(("open-text", "word-vectors")):
            assert checksums.checksum(shared / "corpora" / name) == expected, name


def test_the_lexicons_archive_does_not_depend_on_its_files_dates(tmp_path):
    output, archives = BY_NAME["propbank-frames.tar.gz"], []
    for run, names in (
        ("a", ["frames/b.xml", "frames/a.xml"]),
        ("b", ["frames/a.xml", "frames/b.xml"]),
    ):
        for name in (*names, "README.md", "LICENSE"):
            put(tmp_path / run / "propbank/propbank-frames" / name, name)
        Builder(tmp_path / run, tmp_path / run).build(output)
        archives.append((tmp_path / run / output.name).read_bytes())
    assert archives[0] == archives[1] and archives[0][4:8] == bytes(4)
    with tarfile.open(tmp_path / "a" / output.name) as archive:
        assert archive.extractfile("./frames/a.xml").read() == b"frames/a.xml"
        assert {one.mtime for one in archive} == {0}


def test_redwoods_gives_the_start_of_our_file(shared):
    output = BY_NAME["erg-dm/dm.train.sdp"]
    text = "".join(output.content(shared / "corpora/samples/erg/tsdb/gold"))
    redwoods._items.cache_clear()
    assert text.count("\n\n") > 20
    assert (shared / "corpora" / output.name).read_text("utf-8").startswith(text)


def test_what_is_missing_is_named_with_the_commands_that_fetch_it(tmp_path, capsys):
    assert main([str(tmp_path / "my sources"), str(tmp_path / "out"), "--only", "gap"]) == 1
    printed, errors = capsys.readouterr()
    folder = f"'{tmp_path}/my sources/google-research-datasets/gap-coreference'"
    address = "https://github.com/google-research-datasets/gap-coreference"
    assert printed.splitlines()[1:] == [
        f"git clone -c core.autocrlf=false {address} {folder}",
        f"git -C {folder} checkout 83135f2",
    ]
    assert "gap/dev.tsv.gz: not written: there is no" in errors
    assert not (tmp_path / "out").exists()


def test_a_checkout_is_used_only_at_its_commit(tmp_path):
    folder = tmp_path / gap.SOURCE.folder
    put(folder / "gap-validation.tsv", "rows\n")

    def git(*arguments):
        command = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org", *arguments]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def built(commit):
        builder, source = Builder(tmp_path, tmp_path / "out"), replace(gap.SOURCE, commit=commit)
        return builder.build(gap.OUTPUTS[1]._replace(inputs=[source / "gap-validation.tsv"]))

    for step in ("init", "commit --allow-empty -m one", "tag old", "commit --allow-empty -m two"):
        git(*step.split())
    assert built("old").endswith("is at another commit")
    assert built("83135f2").endswith("is at another commit")
    git("checkout", "old")
    assert built("old").startswith("written, but it differs")


def test_a_right_file_is_kept_and_a_damaged_one_is_not(shared, tmp_path):
    output, builder = BY_NAME["gap/dev.tsv.gz"], Builder(tmp_path, tmp_path)
    right = (shared / "corpora" / output.name).read_bytes()
    (tmp_path / "gap").mkdir()
    (tmp_path / output.name).write_bytes(right)
    assert builder.build(output) == "kept"
    (tmp_path / output.name).write_bytes(right[:-100])
    assert builder.build(output).startswith("not written")


def test_a_damaged_source_is_named(tmp_path):
    output = BY_NAME["ewt-graphs/srl.dev.sdp"]
    put(source := output.inputs[0].under(tmp_path), "1\tword\n")
    assert f"{source}:1" in Builder(tmp_path, tmp_path).build(output)
