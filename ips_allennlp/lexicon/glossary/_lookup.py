"""Finds all that a name can mean."""

from difflib import get_close_matches

from ips_allennlp import lexicon
from ips_allennlp.core.errors import InputError
from ips_allennlp.lexicon.glossary._entries import Entry, table
from ips_allennlp.lexicon.glossary._labels import SCHEMES_OF_TASKS, label_entry, listed_labels
from ips_allennlp.lexicon.glosses import role_gloss, role_name, sense_gloss

_SCHEMES = ("term", "status", "srl", "ud", "dm", "dm-frame", "pas", "psd", "conll", "upos")
_INFLECTIONS = (("VERB", "VBD"), ("VERB", "VBG"), ("VERB", "VBZ"), ("NOUN", "NNS"))


def tasks() -> list[Entry]:
    return list(table()["task"].values())


def explain(name: str, task: str | None = None) -> list[Entry]:
    """What a task, label, role, sense or word means. `task` keeps only that task's labels.

    A name that means nothing raises `InputError`, with the nearest ones that do.
    """
    if task is not None and task not in SCHEMES_OF_TASKS:
        raise InputError(f"unknown task '{task}'; there are: {', '.join(SCHEMES_OF_TASKS)}")
    schemes = SCHEMES_OF_TASKS[task] if task else _SCHEMES
    found = [] if task else _task(name.lower())
    found += _labels(name, schemes)
    words = _senses(name.lower()) if task in (None, "srl") else []
    if not found:
        # A label in the wrong case is still found, after the senses of a word spelled like it.
        spellings = (name.upper(), name.lower(), *_mixed_cases(name))
        words += next(filter(None, (_labels(spelling, schemes) for spelling in spellings)), [])
    if not found and not words:
        raise InputError(_unknown(name, schemes))
    return found + words


def explain_role(sense: str, role: str) -> Entry:
    """What a role means for one sense, such as `ARG2` for `sell.01`."""
    entry, role = _sense(sense.lower()), role_name(role.upper())
    if entry is None:
        raise InputError(_unknown(sense, ()))
    roles = dict(entry.parts)
    gloss = role_gloss(entry.name, role)
    if gloss is None or (role[3:].isdigit() and role not in roles):
        raise InputError(f"{entry.name} has no role {role}; it has: {', '.join(roles) or 'none'}")
    return Entry("srl", f"{role} of {entry.name}", gloss)


def _task(name: str) -> list[Entry]:
    if name not in table()["task"]:
        return []
    labels = tuple((entry.name, entry.meaning) for entry in listed_labels(name))
    return [table()["task"][name]._replace(parts=labels)]


def _labels(name: str, schemes: tuple[str, ...]) -> list[Entry]:
    return [entry for scheme in schemes if (entry := label_entry(scheme, name))]


def _mixed_cases(name: str) -> list[str]:
    """`pas` and `psd` mix the cases within a label."""
    before, link, after = name.partition("_" if "_" in name else "-" if "-" in name else ".")
    return [before.lower() + link + after.upper(), before.upper() + link + after.lower()]


def _sense(name: str) -> Entry | None:
    name = name.replace(".lv", ".LV")
    roleset = lexicon.roleset(name)
    if roleset is None:
        return None
    roles = tuple((role, role_gloss(name, role) or "") for role in roleset.roles)
    return Entry("sense", name, sense_gloss(name) or "", parts=roles)


def _senses(name: str) -> list[Entry]:
    """A sense itself, or those of a word in any form, which may have a particle: "gave up"."""
    if entry := _sense(name):
        return [entry]
    word, *particles = name.replace("_", " ").split() or [""]
    lemmas = [word, *(lexicon.lemma_of(word, upos, tag, word) for upos, tag in _INFLECTIONS)]
    senses = [sense for lemma in lemmas for sense in lexicon.senses_of(lemma, None, particles)]
    wanted = (sense for sense in dict.fromkeys(senses) if "_" in sense or not particles)
    return [entry for sense in wanted if (entry := _sense(sense.lower()))]


def _unknown(name: str, schemes: tuple[str, ...]) -> str:
    names = [known for scheme in ("task", *schemes) for known in table().get(scheme, ())]
    by_lower_case = {known.lower(): known for known in names}
    near = [by_lower_case[key] for key in get_close_matches(name.lower(), by_lower_case, 3, 0.7)]
    near = [entry.name for entry in _senses(name.lower().partition(".")[0])] or near
    hint = f"did you mean {' or '.join(near)}?" if near else "`ips explain` lists what there is"
    return f"'{name}' is no known task, label, role or sense; {hint}"
