"""How Dutch is written."""

from ips_allennlp.writing import Writing, listed

WRITING = Writing(
    titles=listed("""dhr mevr mw mr dr prof ir ing drs mgr st nr bijv bv ca evt incl excl resp
        zgn tel blz o.a d.w.z m.b.t t.o.v i.p.v"""),
    abbreviations=listed("enz etc e.d jr sr jl b.v n.v mln mld jan feb aug sept okt nov dec"),
    leading_on=listed(
        """de het een en of maar in van voor met bij naar op over dat omdat als dan"""
    ),
    subjects=listed("ik wij we jij je hij zij ze u het er men"),
    openers=listed("""de een deze dit dat die mijn onze in op bij na maar en toen daarna daar
        hier als helaas ook zo wat wie hoe waarom volgens"""),
    common=listed("""is zijn was waren heeft hebben heb had wordt werd niet nooit geen heel
        erg zeer te zich mij ons nog al goed weer kwam alles niemand niets"""),
    joining=listed("en maar dus toen"),
    speech_verbs=listed("zei zegt vroeg vraagt riep roept antwoordde aldus fluisterde"),
    interjections=listed("oh ach ah hé"),
    greetings=listed("hallo beste geachte hoi"),
    sign_offs=listed("groet groeten hoogachtend bedankt"),
    forms_of_address=listed("meneer mevrouw"),
    patterns=(r",,|(?<!\w)'[tsnk]\b", *Writing.patterns),
)
