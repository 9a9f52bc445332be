"""How Spanish is written."""

import re
from collections.abc import Sequence

from overrides import overrides

from ips_allennlp.writing import Writing, listed

_PRONOUNS = re.compile(
    r"(?P<verb>\w+[aei]r|ir|\w+[áé]ndo|\w+[áéí]r(?=(?:se|me|te|nos)l))"
    r"(se|me|te|nos)?(l[aeo]s?)?"
)
# These only look like an infinitive with its pronoun.
_WHOLE = re.compile(
    r"(?:com|re|a|de|im|contra)?parte|\w*uer[tm]e|\w*firme|(?:des)?arme|arte|inerte|\w*vierte"
    r"|(?:mod|gobi|int|ext|invi|cuad|et|mat|pat|ti|alt|infi|cu)ernos|(?:per|char)las?|baluarte|descarte"
)


class _Spanish(Writing):
    @overrides
    def parts(self, words: Sequence[str], place: int) -> Sequence[str]:
        word = words[place]
        is_name = word[0].isupper() and (place > 0 or word.endswith("s"))
        found = None if is_name else _PRONOUNS.fullmatch(word.lower())
        if found and found["verb"] != found[0] and not _WHOLE.fullmatch(found[0]):
            return [part for part in found.groups() if part]
        return super().parts(words, place)


WRITING = _Spanish(
    titles=listed(
        """sr sra srta sres dr dra dña ing lic prof av avda sto sta núm art pág aprox tel ej"""
    ),
    abbreviations=listed("""etc ud uds cía s.a s.l ee.uu ee uu ene feb abr ago sept oct nov
        dic"""),
    leading_on=listed(
        """el la los las un una de a y o pero en para por con sin sobre que si como"""
    ),
    subjects=listed("yo nosotros tú usted él ella ellos ellas"),
    openers=listed("""el la los las un una este esta estos estas mi mis nuestro nuestra en
        pero y luego después aquí si cuando no se según"""),
    common=listed("""es son era fue está están estaba ha han he hay muy nunca me le lo su sus
        bien bueno buena todo nada más ya llegó nadie ningún ninguna"""),
    joining=listed("y pero entonces luego bueno"),
    speech_verbs=listed(
        """dijo dice preguntó pregunta gritó respondió contestó añadió exclamó explicó"""
    ),
    interjections=listed("oh ah ay eh"),
    greetings=listed("hola estimado estimada querido querida buenos buenas"),
    sign_offs=listed("saludos atentamente gracias saludo"),
    contractions={"del": ("de", "el"), "al": ("a", "el")},
)
