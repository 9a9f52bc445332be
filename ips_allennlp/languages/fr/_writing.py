"""How French is written."""

import re
from collections.abc import Sequence

from overrides import overrides

from ips_allennlp.writing import Writing, listed

_ELIDED = r"(?i:(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'(?!est-à-))"
_PRONOUNS = "je|tu|il|elle|on|nous|vous|ils|elles|ce|moi|toi|lui|leur|le|la|les|y|en"
_CONTRACTIONS = {
    **{"du": ("de", "le"), "des": ("de", "les"), "au": ("à", "le"), "aux": ("à", "les")},
    **{"duquel": ("de", "lequel"), "auquel": ("à", "lequel")},
    **{f"des{end}": ("de", f"les{end}") for end in ("quels", "quelles")},
    **{f"aux{end}": ("à", f"les{end}") for end in ("quels", "quelles")},
}
# After these, and after most verbs, "des" is the plural of "un".
_BEFORE_AN_ARTICLE = re.compile(
    r"|\W+|à|avec|chez|comme|contre|dans|entre|en|par|pour|sans|selon|sous|sur|vers|que|où|mais|ou"
    r"|a|ai|ont|avons|avez|est|sont|fait|font|aussi|également|souvent|parfois|dont|après|depuis"
    r"|\w{3,}(?:[^it]er|ir|ait|aient|ez|ise|isent|[^m]ent|[^t]é)"
)


class _French(Writing):
    @overrides
    def parts(self, words: Sequence[str], place: int) -> Sequence[str]:
        before = words[place - 1].lower() if place else ""
        is_article = words[place].lower() == "des" and _BEFORE_AN_ARTICLE.fullmatch(before)
        return () if is_article else super().parts(words, place)


WRITING = _French(
    titles=listed(
        """mm mme mmes mlle dr pr mr mgr st ste av bd env cf ex tél réf art vol chap apr"""
    ),
    abbreviations=listed("etc cie j.-c janv févr avr juil oct nov déc"),
    leading_on=listed(
        """le la les un une de à et ou mais dans pour par avec sur sans que qui si comme"""
    ),
    subjects=listed("je nous tu vous il elle ils elles on"),
    openers=listed("""le la les un une ce cette ces mon ma mes notre en dans mais et puis
        ensuite ici si quand après pourquoi comment selon"""),
    common=listed("""est sont était étaient été ont avons ai ne pas jamais très trop se me
        bien bon tout rien plus c' j' n' l' d' aucun aucune"""),
    joining=listed("et mais donc alors puis"),
    speech_verbs=listed(
        """dit demanda demande cria répondit répond ajoute ajouta explique déclare murmura"""
    ),
    interjections=listed("oh ah eh hé hélas"),
    greetings=listed("bonjour bonsoir cher chère salut madame monsieur"),
    sign_offs=listed("cordialement salutations merci amitiés"),
    forms_of_address=listed("M Mme Mlle Dr"),
    spaces_quotes=True,
    patterns=(rf"(?<!\w){_ELIDED}", r"n°", *Writing.patterns),
    clitics=rf"(?<!-t)(?<![Rr]endez)(?:-t)?-(?:{_PRONOUNS})(?=(?:-(?:{_PRONOUNS}))?$)",
    contractions=_CONTRACTIONS,
)
