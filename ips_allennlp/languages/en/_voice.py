"""A passive verb group in the active voice: "was not eaten" becomes "did not eat"."""

import re

# The past tense of the common verbs in which it differs from the participle.
_PAST_TENSES = dict(
    re.findall(
        r"(\w+):(\w+)",
        """
        borne:bore beaten:beat begun:began bitten:bit blown:blew broken:broke chosen:chose done:did
        drawn:drew driven:drove drunk:drank eaten:ate flown:flew forbidden:forbade forgiven:forgave
        forgotten:forgot forsaken:forsook frozen:froze given:gave gone:went gotten:got grown:grew
        hidden:hid known:knew mown:mowed proven:proved ridden:rode run:ran rung:rang seen:saw
        sewn:sewed shaken:shook shaven:shaved shown:showed shrunk:shrank slain:slew sown:sowed
        spoken:spoke stolen:stole stricken:struck sung:sang sunk:sank sworn:swore taken:took
        thrown:threw torn:tore woken:woke worn:wore woven:wove written:wrote overcome:overcame
        """,
    )
)
_PREFIX = re.compile(r"(?:over|under|with|fore|mis|out|re|un)?")
_PAST_AUXILIARIES = {"was", "were", "got"}
_PRESENT_AUXILIARIES = {"is", "are", "am", "get", "gets"}


def active(helpers: list[str], participle: str, lemma: str, is_singular: bool) -> list[str]:
    """`helpers` are the words before the participle, and `is_singular` describes the doer."""
    agreeing = "has" if is_singular else "have"
    words = [word for word in helpers if word not in ("being", "getting")]
    if "been" in words:
        words = [agreeing if word in ("has", "have") else word for word in words[:1]] + words[1:]
        return [*(word for word in words if word != "been"), participle]
    if "be" in words or ("get" in words and len(words) > 1):
        words = [agreeing if word in ("has", "have") else word for word in words[:1]] + words[1:]
        return [*(word for word in words if word not in ("be", "get")), lemma]
    is_present = not _PRESENT_AUXILIARIES.isdisjoint(words)
    adverbs = [word for word in words if word not in _PAST_AUXILIARIES | _PRESENT_AUXILIARIES]
    if "not" in adverbs:
        return [("does" if is_singular else "do") if is_present else "did", *adverbs, lemma]
    if is_present:
        return [*adverbs, third_person(lemma) if is_singular else lemma]
    return [*adverbs, _past(participle)]


def _past(participle: str) -> str:
    if participle in _PAST_TENSES:
        return _PAST_TENSES[participle]
    rest = _PREFIX.sub("", participle, count=1)
    return participle.removesuffix(rest) + _PAST_TENSES.get(rest, rest)


def third_person(lemma: str) -> str:
    if lemma == "have":
        return "has"
    if re.search("[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
