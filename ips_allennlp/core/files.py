"""Files that appear whole or not at all."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ips_allennlp.core.errors import InputError

_DESCRIPTOR = re.compile(r"(?:/dev|/proc/(\d+)(?:/task/\d+)?)/fd/(\d+)")
_MOST_LINKS = 40


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuses a path at which no file can be made, so that this shows before any long work."""
    name = os.fspath(path)
    if os.path.isdir(name) or not os.path.basename(name):
        cause = f"this names a folder; give a file's name, such as {os.path.join(name, 'NAME')}"
        raise InputError(cause, name)
    if _descriptor(name) is not None or _is_device(name):
        return
    folder = Path(name).resolve().parent
    if not folder.is_dir():
        raise InputError("cannot be written: its folder does not exist", name)
    if not os.access(folder, os.W_OK):
        raise InputError("cannot be written: its folder is read-only", name)


def would_replace(path: str | os.PathLike[str]) -> bool:
    """Whether writing there takes the place of a file. An open one is only added to."""
    return os.path.isfile(path) and _descriptor(path) is None


@contextmanager
def writing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream to a file that appears when the block succeeds, or straight to a device or pipe."""
    if (descriptor := _descriptor(path)) is not None:
        # Opening `/dev/stdout` anew would empty the file that the shell is appending to.
        with open(descriptor, "wb", closefd=False) as stream:
            yield stream
    else:
        with replacing(path) as temporary, open(temporary, "wb") as stream:
            yield stream


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` if the block succeeds."""
    check_writable(path)
    if _descriptor(path) is not None:
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder:
            yield (temporary := Path(folder, "output"))
            with open(temporary, "rb") as written, writing(path) as stream:
                shutil.copyfileobj(written, stream)
        return
    if _is_device(path):
        yield Path(path)
        return
    target = Path(path).resolve()
    _remove_abandoned(target)
    temporary = target.with_name(f".{target.name[:100]}.{os.getpid()}.partial")
    try:
        with open(temporary, "ab") as claim:
            # The lock tells a later run that this one is alive. Not every file system has locks.
            with suppress(OSError):
                _lock(claim)
            yield temporary
        if target.exists():
            shutil.copymode(target, temporary)
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)


def _is_device(path: str | os.PathLike[str]) -> bool:
    """A pipe or a device must be written to, not replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _descriptor(path: str | os.PathLike[str]) -> int | None:
    """The open file of this process that `path` leads to, as `/dev/stdout` leads to 1."""
    name = os.path.abspath(path)
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(os.path.dirname(name))
        name = os.path.join(folder, os.path.basename(name))
        if (match := _DESCRIPTOR.fullmatch(name)) and match[1] in (None, str(os.getpid())):
            return int(match[2])
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def _remove_abandoned(target: Path) -> None:
    """Removes the partial files of runs that were killed while they wrote `target`."""
    partial = re.compile(rf"\.{re.escape(target.name[:100])}\.\d+\.partial")
    with suppress(OSError):
        for name in filter(partial.fullmatch, os.listdir(target.parent)):
            with suppress(OSError):
                with open(target.with_name(name), "r+b") as stream:
                    _lock(stream)
                target.with_name(name).unlink()


def _lock(stream: BinaryIO) -> None:
    """Fails if another run holds the lock. Windows needs none: it removes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
