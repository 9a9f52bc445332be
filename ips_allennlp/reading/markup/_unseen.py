"""Which elements of a page a reader does not see, or sees as not said."""

import re

from selectolax.lexbor import LexborNode

from ips_allennlp.reading.markup._marked import unmarked
from ips_allennlp.reading.markup._signs import UNSEEN_TAGS

_HIDING = re.compile(
    r"(?i)(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)"
    r"|text-decoration(?:-line)?\s*:[^;]*line-through)"
)
_SHOWING = re.compile(r"(?i)(?:^|[;\s])(?:display\s*:\s*(?!none)\w|visibility\s*:\s*visible)")
_CLASS = re.compile(r"\.([\w-]+)")
_ONE_CLASS = re.compile(r"\s*(?:span|div|p)?\.([\w-]+)\s*")


def hiding_classes(body: LexborNode) -> frozenset[str]:
    """Those that the page's own styles hide or strike out always, and no other rule shows."""
    sheets = "".join(unmarked(one.text()) for one in body.css("style"))
    hiding, showing, depth = set[str](), set[str](), 0
    parts = re.split(r"([{}])", re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->", "", sheets))
    for before, brace, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        depth += 1 if brace == "{" else -1
        selectors = before.rpartition(";")[2]
        if brace == "{" and _HIDING.search(after):
            # A rule within another holds only for some screens.
            own = (_ONE_CLASS.fullmatch(one) for one in selectors.split(",") if depth == 1)
            hiding.update(one[1] for one in own if one)
        elif brace == "{" and _SHOWING.search(after):
            showing.update(_CLASS.findall(selectors))
    return frozenset(hiding - showing)


def is_unseen(node: LexborNode, hiding: frozenset[str]) -> bool:
    attributes = node.attributes
    style, classes = attributes.get("style") or "", (attributes.get("class") or "").split()
    return (
        node.tag in UNSEEN_TAGS
        or ("hidden" in attributes and attributes["hidden"] != "until-found")
        or bool(_HIDING.search(style))
        or not (hiding.isdisjoint(classes) or _SHOWING.search(style))
        or (node.tag == "dialog" and "open" not in attributes)
        or (node.tag in ("li", "p") and _is_open_task(node))
    )


def _is_open_task(node: LexborNode) -> bool:
    """An item whose box is not ticked says what has not happened."""
    first: LexborNode | None = node
    while first is not None and first.tag != "input":
        children = first.iter(include_text=True)
        first = next((one for one in children if (one.text_content or "x").strip()), None)
    attributes = {} if first is None else first.attributes
    return attributes.get("type") == "checkbox" and "checked" not in attributes
