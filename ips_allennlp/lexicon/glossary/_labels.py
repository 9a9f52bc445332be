"""Labels, of which many are built from parts: `R-ARG0`, `obl:in`, `verb_ARG1`, `ACT-arg`."""

import re
from collections.abc import Callable

from ips_allennlp.lexicon.glossary._entries import Entry, table
from ips_allennlp.lexicon.glosses import role_name

SCHEMES_OF_TASKS = {
    **{"srl": ("srl",), "syntax": ("ud", "conll"), "enhanced": ("ud",)},
    **{"dm": ("dm", "dm-frame"), "pas": ("pas",), "psd": ("psd",)},
}


def label_entry(scheme: str, label: str) -> Entry | None:
    if scheme != "dm-frame" and label in table().get(scheme, {}):
        return table()[scheme][label]
    meaning = _COMPOSERS[scheme](label) if scheme in _COMPOSERS else None
    return Entry(scheme, label, meaning) if meaning else None


def listed_labels(task: str) -> list[Entry]:
    if task != "pas":
        return list(table()[SCHEMES_OF_TASKS[task][0]].values())
    classes, arguments = table()["pas-class"].values(), table()["pas-argument"].values()
    return [
        *(Entry("pas", f"{one.name}_…", f"From {one.meaning}.") for one in classes),
        *(Entry("pas", f"…_{one.name}", f"To {one.meaning}.") for one in arguments),
    ]


def _role(label: str) -> str | None:
    role = role_name(label)
    entry = table()["srl"].get(role if role == "C-V" else re.sub("^[RC]-", "", role))
    if entry is None:
        return None
    if role.startswith("R-"):
        return f'A pronoun such as "who" or "which" that stands for the {entry.name}.'
    if role.startswith("C-"):
        return f"The second part of an {entry.name} that other words interrupt."
    return f"CoNLL's name for {role}. {entry.meaning}"


def _relation(label: str) -> str | None:
    base, _, subtype = label.rpartition(":")
    entry = label_entry("ud", base) if base and subtype else None
    if entry is None:
        return None
    words = subtype.replace("_", " ")
    return f'{entry.meaning} "{words}" is a subtype, or the word that introduces the phrase.'


def _dm_coordination(label: str) -> str | None:
    match = re.fullmatch(r"_([a-z+-]+)_c", label)
    words = match and re.sub("[+-]", " ", match[1])
    return f'From one conjunct to the next, where "{words}" joins them.' if words else None


def _dm_frame(label: str) -> str | None:
    match = re.fullmatch(r"([a-z])(?:_([\w+-]+))?(?::([a-z-]+))?", label)
    if not match or len(label) == 1 or match[1] not in table()["dm-frame"]:
        return None
    parts = [f"The grammar takes the word as {table()['dm-frame'][match[1]].meaning}."]
    if match[2]:
        parts.append(f'"{match[2]}" numbers the sense, or names a word that goes with it.')
    if match[3]:
        parts.append(
            "The letters after the colon are the types of the word and its arguments: "
            "e an event, x a thing, h a clause, i either e or x, p either x or h, u any."
        )
    return " ".join(parts)


def _pas(label: str) -> str | None:
    word_class, _, argument = label.partition("_")
    source, target = table()["pas-class"].get(word_class), table()["pas-argument"].get(argument)
    return f"From {source.meaning} to {target.meaning}." if source and target else None


def _psd(label: str) -> str | None:
    match = re.fullmatch(r"([A-Z\d]+)(-arg|\.member)", label)
    if not match or match[1] not in table()["psd"]:
        return None
    ending = (
        '"-arg" says that the predicate\'s frame calls for it.'
        if match[2] == "-arg"
        else "The arc goes from the joining word to one of the members."
    )
    return f"{table()['psd'][match[1]].meaning} {ending}"


_COMPOSERS: dict[str, Callable[[str], str | None]] = {
    **{"srl": _role, "ud": _relation, "pas": _pas, "psd": _psd},
    **{"dm": _dm_coordination, "dm-frame": _dm_frame},
}
