"""How German is written."""

from ips_allennlp.writing import INNER_STOP, Writing, listed

_CONTRACTIONS = {
    **{"im": ("in", "dem"), "am": ("an", "dem"), "vom": ("von", "dem"), "zur": ("zu", "der")},
    **{f"{word}m": (word, "dem") for word in ("zu", "bei", "über", "unter", "hinter")},
    **{f"{word}s": (word, "das") for word in ("in", "an", "auf", "für", "um", "durch", "über")},
}


WRITING = Writing(
    titles=listed("""dr prof hr fr dipl ing st nr bzw ca ggf inkl exkl evtl sog vgl bspw zzgl
        abs art az tel z.b d.h u.a v.a gem lt"""),
    abbreviations=listed(
        """etc usw str mio mrd tsd min std jh co e.v u.ä o.ä jan feb aug sept okt nov dez"""
    ),
    near_ordinals=listed("""am im vom zum zur beim der die das den dem des ein eine einem
        einen einer eines seine seinem seinen seiner ihre ihrem ihren ihrer januar februar märz
        april mai juni juli august september oktober november dezember jan feb aug sept okt nov
        dez jahrhundert jahrhunderts"""),
    leading_on=listed("""der die das den dem des ein eine einen einem einer und oder aber in
        für von bei nach über unter gegen ohne dass weil wenn als wie"""),
    subjects=listed("ich wir du er sie es man"),
    openers=listed("""der die das ein eine dieser diese dieses mein meine unser unsere in im
        am bei nach aber und doch dann danach dort hier da wenn als leider auch bitte so was
        wer wie warum"""),
    common=listed("""ist sind war waren hat haben habe hatte wird wurde nicht nie kein keine
        sehr mit auf zu sich mir mich uns noch schon nur gut wieder kam alles niemand nichts
        niemals keiner keinen ihr ihre seine"""),
    joining=listed("und aber also dann"),
    speech_verbs=listed("""sagte sagt fragte fragt rief ruft antwortete meinte meint erklärte
        schrie flüsterte"""),
    interjections=listed("oh ach ah hey na"),
    greetings=listed("hallo liebe lieber sehr guten"),
    sign_offs=listed("grüße grüßen gruß danke hochachtungsvoll"),
    forms_of_address=listed("Herr Herrn Frau Dr"),
    # UD German GSD parts words at their hyphens.
    patterns=(Writing.patterns[0], r"'s\b", rf"(?P<word>\w+(?:(?:'(?!s\b)|{INNER_STOP})\w+)*)"),
    contractions=_CONTRACTIONS,
)
