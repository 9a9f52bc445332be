"""A corpus folder, and the parts of it that train, choose and are reported."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ips_allennlp import Sentence, formats


@dataclass(frozen=True)
class Corpus:
    """`train` is also split into `fit` and `held_out`.

    Where a corpus has no test sets, `held_out` chooses epochs and settings, and `dev` is reported.
    """

    folder: Path
    tasks: tuple[str, ...]

    @classmethod
    def split(cls, source: Path, work: Path) -> "Corpus":
        """`source` has TASK.train.sdp and TASK.dev.sdp, or TASK.sdp, whose last sixth is dev.

        Any of them may be gzipped.
        """
        files = sdp_files(source, "*.train") or sdp_files(source, "*")
        if not files:
            raise SystemExit(f"{source}: there is no TASK.train.sdp or TASK.sdp here")
        corpus = cls(work.resolve() / "data", tuple(file.name.split(".")[0] for file in files))
        corpus.folder.mkdir(parents=True, exist_ok=True)
        remember(work / "corpus.txt", str(source.resolve()))
        for task, file in zip(corpus.tasks, files, strict=True):
            if not corpus.path(task, "dev").exists():
                for part, sentences in _parts(file).items():
                    formats.write(sentences, corpus.path(task, part), "sdp")
        return corpus

    def path(self, task: str, part: str) -> Path:
        return self.folder / f"{task}.{part}.sdp"

    def read(self, task: str, part: str) -> list[Sentence]:
        return list(formats.read(self.path(task, part)))


def sdp_files(folder: Path, stem: str) -> list[Path]:
    """The files STEM.sdp, or STEM.sdp.gz where there is no unpacked copy."""
    packed = {file.stem: file for file in folder.glob(f"{stem}.sdp.gz")}
    plain = {file.name: file for file in folder.glob(f"{stem}.sdp")}
    return sorted((packed | plain).values())


def dev_file(folder: Path, task: str = "dm") -> Path:
    return _file(folder, f"{task}.dev")


def read_part(folder: Path, task: str, part: str) -> list[Sentence]:
    return list(formats.read(_file(folder, f"{task}.{part}")))


def read_parts(folder: Path, task: str, parts: Sequence[str]) -> dict[str, list[Sentence]]:
    """A part is the corpus's own, such as `ood`, or the path of another file of the task."""
    return {
        part: list(formats.read(part)) if Path(part).is_file() else read_part(folder, task, part)
        for part in parts
    }


def _file(folder: Path, stem: str) -> Path:
    if files := sdp_files(folder, stem):
        return files[0]
    raise SystemExit(f"{folder}: there is no {stem}.sdp or {stem}.sdp.gz here")


def remember(path: Path, settings: str) -> None:
    """Finished work is reused, so it must not be reused under other settings."""
    if path.exists() and path.read_text() != settings:
        raise SystemExit(f"{path}: this work was done with other settings; use a new folder")
    path.write_text(settings)


def _parts(file: Path) -> dict[str, list[Sentence]]:
    train = list(formats.read(file))
    if ".train.sdp" in file.name:
        dev = list(formats.read(dev_file(file.parent, file.name.partition(".train.")[0])))
    else:
        cut = len(train) * 5 // 6
        train, dev = train[:cut], train[cut:]
    # A twentieth of a small corpus would choose by chance.
    stride = 20 if len(train) >= 2000 else 8
    fit = [sentence for number, sentence in enumerate(train, 1) if number % stride]
    return {"train": train, "fit": fit, "held_out": train[stride - 1 :: stride], "dev": dev}
