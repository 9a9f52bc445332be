"""Open text from *The Debian Administrator's Handbook* and GNOME's user guide."""

import html
import re
from collections.abc import Iterator
from pathlib import Path

from recipes.corpora.files import open_text
from recipes.corpora.sources import Download

_HANDBOOK = Download.from_debian("debian-handbook", "11.20220922")
_GUIDE = Download.from_debian("gnome-user-docs", "43.0-2")

_PARAGRAPH = re.compile(r'<p>(.*?)</p>|<div class="para">(.*?)</div>', re.DOTALL)


def _manuals(handbook: Path, guide: Path) -> Iterator[str]:
    for path in (*sorted(handbook.glob("*.html")), *sorted(guide.glob("*/*.page"))):
        found = map("".join, _PARAGRAPH.findall(path.read_text("utf-8")))
        yield "\n\n".join(
            html.unescape(" ".join(re.sub("<[^>]*>", "", one).split())) for one in found
        )


OUTPUTS = [
    open_text(
        "manuals",
        _manuals,
        _HANDBOOK / "usr/share/doc/debian-handbook/html/en-US",
        _GUIDE / "usr/share/help/C",
    )
]
