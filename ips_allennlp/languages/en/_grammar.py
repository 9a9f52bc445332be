"""How English words a relation: "was not eaten" becomes "did not eat"."""

import re

from overrides import overrides

from ips_allennlp.languages.universal import UniversalGrammar

_PREFIX = re.compile(r"(?:over|under|with|fore|mis|out|re|un)?")
_PAST_AUXILIARIES = {"was", "were", "got"}
_PRESENT_AUXILIARIES = {"is", "are", "am", "get", "gets"}
_FORMS_OF_DO = {"VBD": "did", "VBZ": "does", "VBP": "do", "MD": "do"}


class EnglishGrammar(UniversalGrammar):
    rewords = True

    @overrides
    def active(self, words: list[str], lemma: str, is_singular: bool) -> list[str]:
        *words, participle = (word for word in words if word not in ("being", "getting"))
        if words and words[0] in ("has", "have"):
            words[0] = self.present("have", is_singular)
        if "been" in words:
            return [*(word for word in words if word != "been"), participle]
        if "be" in words or ("get" in words and len(words) > 1):
            return [*(word for word in words if word not in ("be", "get")), lemma]
        is_present = not _PRESENT_AUXILIARIES.isdisjoint(words)
        adverbs = [word for word in words if word not in _PAST_AUXILIARIES | _PRESENT_AUXILIARIES]
        if "not" in adverbs:
            return [self.present("do", is_singular) if is_present else "did", *adverbs, lemma]
        return [
            *adverbs,
            self.present(lemma, is_singular) if is_present else self._past(participle),
        ]

    @overrides
    def denied(self, words: list[str], lemma: str, tag: str, is_auxiliary: bool) -> list[str]:
        if not {"not", "never", "cannot"}.isdisjoint(words):
            return words
        if tag not in _FORMS_OF_DO:
            return ["not", *words]
        if is_auxiliary or lemma == "be":
            return [words[0], "not", *words[1:]]
        return [_FORMS_OF_DO[tag], "not", lemma, *words[1:]]

    @overrides
    def joined(self, words: list[str]) -> str:
        return " ".join(words).replace("can not", "cannot")

    @overrides
    def present(self, lemma: str, is_singular: bool) -> str:
        if not is_singular or lemma == "have":
            return "has" if is_singular else lemma
        if re.search("[^aeiou]y$", lemma):
            return lemma[:-1] + "ies"
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")

    @overrides
    def owned(self, owner: str, thing: str) -> str:
        return f"{owner}'{'' if owner.endswith('s') else 's'} {thing}"

    @overrides
    def copula(self, is_singular: bool, is_past: bool = False) -> str:
        return (("are", "is"), ("were", "was"))[is_past][is_singular]

    def _past(self, participle: str) -> str:
        tenses, rest = self.lexicon.past_tenses, _PREFIX.sub("", participle, count=1)
        return tenses.get(participle) or participle.removesuffix(rest) + tenses.get(rest, rest)
