"""How Portuguese is written."""

import re
from collections.abc import Sequence

from overrides import overrides

from ips_allennlp.writing import Writing, listed

_ARTICLES = "o a os as".split()
_DEMONSTRATIVES = "aquele aquela aqueles aquelas aquilo".split()
_OTHERS = "este esta estes estas isto esse essa esses essas isso ele ela eles elas".split()
_CONTRACTIONS = {
    **{f"d{word}": ("de", word) for word in (*_ARTICLES, *_DEMONSTRATIVES, *_OTHERS)},
    **{f"d{word}": ("de", word) for word in ("aí", "ali", "aqui", "um", "uma")},
    **{f"n{word}": ("em", word) for word in (*_ARTICLES, *_DEMONSTRATIVES, *_OTHERS, "um", "uma")},
    **{f"pel{word}": ("por", word) for word in _ARTICLES},
    **{f"à{word[1:]}": ("a", word) for word in ("a", "as", *_DEMONSTRATIVES)},
    **{f"a{word}": ("a", word) for word in ("o", "os")},
}
_WITH_PRONOUNS = re.compile(r"[^\W\d]{2,}(?:-(?:[mts]e|[nv]os|lhes?|[ln]?[oa]s?)){1,2}")
# In the future and the conditional, a pronoun stands between the infinitive and its ending.
_AROUND_A_PRONOUN = re.compile(r"(\w+r)-([mts]e|[nv]os|lhes?)-(ei|ás?|emos|eis|ão|ias?|íamos|iam)")
# After these, "nos" is the pronoun.
_BEFORE_A_PRONOUN = listed("não nunca que quem já ele ela eles elas ninguém")


class _Portuguese(Writing):
    @overrides
    def parts(self, words: Sequence[str], place: int) -> Sequence[str]:
        word = words[place].lower()
        if "-" in word and _WITH_PRONOUNS.fullmatch(word):
            return word.split("-")
        if "-" in word and (found := _AROUND_A_PRONOUN.fullmatch(word)):
            return found[1] + found[3], found[2]
        is_pronoun = word == "nos" and place and words[place - 1].lower() in _BEFORE_A_PRONOUN
        return () if is_pronoun else super().parts(words, place)


WRITING = _Portuguese(
    titles=listed(
        """sr sra srs dr dra prof profa eng exmo exma av sto sta nº art pág aprox tel ex ed"""
    ),
    abbreviations=listed("etc cia ltda lda jr inc s.a jan fev abr ago nov"),
    leading_on=listed("""o a os as um uma de e ou mas em para por com sem sobre que se como"""),
    subjects=listed("eu nós tu você ele ela eles elas"),
    openers=listed("""o a os as um uma este esta esse essa meu minha nosso nossa em no na mas
        e depois aqui se quando não segundo"""),
    common=listed("""é são era foi está estão estava tem têm há muito nunca me lhe seu sua bem
        bom boa tudo nada mais já chegou ninguém ninguem nenhum nenhuma nao"""),
    joining=listed("e mas então depois"),
    speech_verbs=listed(
        """disse diz perguntou pergunta gritou respondeu acrescentou afirmou afirma explicou"""
    ),
    interjections=listed("oh ah ai ei"),
    greetings=listed("olá oi caro cara prezado prezada bom boa"),
    sign_offs=listed("cumprimentos atenciosamente obrigado obrigada abraço abraços"),
    patterns=(r"\b(?:US|C?R)\$", *Writing.patterns),
    contractions=_CONTRACTIONS,
)
