"""What each file must hold: what the shipped models were trained and measured on."""

import gzip
import hashlib
import tarfile
import zlib
from functools import cache
from pathlib import Path

UNREADABLE = (OSError, EOFError, zlib.error, tarfile.TarError)


@cache
def expected() -> dict[str, str]:
    lines = Path(__file__).with_name("checksums.txt").read_text().splitlines()
    return {name: digest for digest, name in map(str.split, lines)}


def checksum(path: Path) -> str:
    """SHA-256 of the content, since compressors differ. A tar's is that of its files, by name."""
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive:
            files = {one.name: own.read() for one in archive if (own := archive.extractfile(one))}
        content = b"".join(files[name] for name in sorted(files))
    else:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return hashlib.sha256(content).hexdigest()
