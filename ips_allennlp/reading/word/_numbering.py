"""The numbers of a Word file's lists and headings, which the file holds only as rules."""

import re
from collections import defaultdict
from typing import Any

from lxml import etree

_NUMERALS = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)
_MOST_BASES, _LARGEST_IN_LETTERS = 20, 4_000


def _attribute(element: Any, name: str) -> str | None:
    """Word's strict format has the same names in another namespace."""
    return None if element is None else element.get(f"{{{etree.QName(element).namespace}}}{name}")


def _value(element: Any, path: str) -> str | None:
    if element is None:
        return None
    return _attribute(element.find("/".join(f"{{*}}{one}" for one in path.split("/"))), "val")


def _by(parent: Any, tag: str, key: str) -> dict[str | None, Any]:
    return (
        {}
        if parent is None
        else {_attribute(one, key): one for one in parent.findall(f"{{*}}{tag}")}
    )


def is_on(setting: Any) -> bool:
    return _attribute(setting, "val") not in ("0", "false", "off")


def write_out_numbers(tree: Any, numbering: Any, styles: Any) -> None:
    """Begins each numbered paragraph with its number, as text."""
    counter, by_id = _Counter(numbering), _by(styles, "style", "styleId")
    # A text box is stored twice, and mammoth reads the fallback.
    twins = {one for choice in tree.iter("{*}Choice") for one in choice.iter("{*}p")}
    for paragraph in list(tree.iter("{*}p")):
        if paragraph in twins or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            continue
        label = counter.next(*_list_of(paragraph, by_id))
        if label and paragraph.find(".//{*}t") is not None:
            namespace = etree.QName(paragraph).namespace
            run = etree.Element(f"{{{namespace}}}r")
            etree.SubElement(run, f"{{{namespace}}}t").text = f"{label} "
            paragraph.insert(1, run)


def _list_of(paragraph: Any, styles: dict[str | None, Any]) -> tuple[str | None, int]:
    """A paragraph's list and its level there, which its style or that one's base may give."""
    holder, name, level = paragraph, _value(paragraph, "pPr/pStyle"), None
    for _ in range(_MOST_BASES):
        level = level or _value(holder, "pPr/numPr/ilvl")
        if (own := _value(holder, "pPr/numPr/numId")) or name not in styles:
            return own, int(level or 0)
        holder = styles[name]
        name = _value(holder, "basedOn")
    return None, 0


class _Counter:
    """Lists of one definition count on together, unless one of them starts anew."""

    def __init__(self, numbering: Any) -> None:
        self._lists = _by(numbering, "num", "numId")
        self._definitions = _by(numbering, "abstractNum", "abstractNumId")
        self._counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self._begun: set[tuple[str | None, int]] = set()

    def next(self, name: str | None, level: int) -> str | None:
        if name not in self._lists or (own := self._level(name, level)) is None:
            return None
        counts = self._counts[_value(self._lists[name], "abstractNumId")]
        restart = _value(self._override(name, level), "startOverride")
        if restart and (name, level) not in self._begun:
            counts[level] = int(restart)
        else:
            counts[level] = counts.get(level, self._start(name, level) - 1) + 1
        self._begun.add((name, level))
        for deeper in [one for one in counts if one > level]:
            del counts[deeper]
        if _value(own, "numFmt") == "bullet":
            return None

        def number(found: re.Match[str]) -> str:
            outer = int(found[1]) - 1
            count = counts.setdefault(outer, self._start(name, outer))
            is_legal = own.find("{*}isLgl") is not None
            return _written(count, None if is_legal else _value(self._level(name, outer), "numFmt"))

        return re.sub(r"%([1-9])", number, _value(own, "lvlText") or "").strip()

    def _override(self, name: str | None, level: int) -> Any:
        return _by(self._lists[name], "lvlOverride", "ilvl").get(str(level))

    def _level(self, name: str | None, level: int) -> Any:
        override = self._override(name, level)
        if override is not None and (own := override.find("{*}lvl")) is not None:
            return own
        definition = self._definitions.get(_value(self._lists[name], "abstractNumId"))
        if link := _value(definition, "numStyleLink"):
            linked = (one for one in self._definitions.values() if _value(one, "styleLink") == link)
            definition = next(linked, None)
        return _by(definition, "lvl", "ilvl").get(str(level))

    def _start(self, name: str | None, level: int) -> int:
        return int(_value(self._level(name, level), "start") or 1)


def _written(count: int, form: str | None) -> str:
    if form == "none":
        return ""
    if not (form and form.endswith(("Letter", "Roman")) and 0 < count < _LARGEST_IN_LETTERS):
        return f"{count:02}" if form == "decimalZero" else str(count)
    if form.endswith("Letter"):
        letters = chr(ord("a") + (count - 1) % 26) * ((count - 1) // 26 + 1)
    else:
        letters = ""
        for value, numeral in _NUMERALS:
            times, count = divmod(count, value)
            letters += numeral * times
    return letters.upper() if form.startswith("upper") else letters
