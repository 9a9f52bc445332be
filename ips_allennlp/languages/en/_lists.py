"""The lists of English words that the splitting rules consult. All are in lower case."""

from ips_allennlp.lexicon import is_word, lemma_of
from ips_allennlp.writing import listed

# These lead on to what follows, so their full stop does not end a sentence.
TITLES = listed(
    """mr mrs ms mx messrs mme mlle dr drs prof profs rev revd fr hon rt pres gov govs sen sens rep
    reps amb atty supt insp det sgt cpl pvt pte lt lieut col gen maj capt cmdr cdr adm brig spc spec
    msgr st sts ste mt mts ft asst assoc adj cllr
    e.g i.e eg ie cf viz vs v a.k.a approx appx attn ca circa esp incl excl p.s p.p.s ps n.b resp
    re"""
)
# These titles are also the ends of addresses and measures: "Elm St.", "6 ft.".
STREETS = listed("st dr ft mt gen rep")
ABBREVIATIONS = listed(
    """etc al inc ltd co corp bros llc plc jr sr esq phd ph dept depts univ assn inst intl natl
    govt mfg mgr mgmt acct ave blvd rd ln hwy pkwy sq bldg apt rm fl ctr cres
    lb lbs oz pt pts qt gal tsp tbsp tbs doz pkg yd yds mi hr hrs mins secs yr yrs mo mos wk wks
    avg amt qty misc ibid op cit seq edn eds est estd ext tel fwd appt deg
    jan feb apr jun jul aug sep sept oct nov dec mon tue tues thu thur thurs fri
    ala ariz calif colo conn fla ga kan ky md mich minn mont neb nev okla tenn tex va vt wis wyo
    ont que ea pct appl phys chem biol proc acad sci soc lett engl"""
)
# These end a name, so the next word is seldom part of it.
NAME_ENDS = listed("inc ltd co corp bros jr sr st ave blvd rd dr al d.c u.s.a ph.d")
# These are abbreviations before a number, and may be ordinary words elsewhere.
BEFORE_NUMBERS = listed(
    """no nos fig figs sec sect art arts ch chap vol vols p pp para paras pg eq eqn eqs ref refs
    ex app tab ver vv ll col cl reg stat mar ed min max rs ft pop n nr num ord sched rte div"""
)
# These are abbreviations when capitalised, and otherwise ordinary words.
WHEN_CAPITALISED = listed("sat sun wed mar ill mass miss wash ore pa la del ind ark ed")
# These are abbreviations after a number, if the sentence goes on.
AFTER_NUMBERS = listed("in min sec c g m kg km cm mm ml mg cu am pm mph ed")
# A single capital after one of these is a label and not an initial.
LABELLED = listed(
    """vitamin plan appendix annex exhibit schedule grade type option section part figure table
    group class category block gate terminal platform building room wing row column size series
    hepatitis point step model phase war level unit team drive letter party company attachment
    clause article item lot form tranche tier zone site patient sample version product"""
)
DAYS_AND_ZONES = listed(
    """monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thurs fri sat
    sun january february march april may june july august september october november december jan
    feb mar apr jun jul aug sep sept oct nov dec eastern central pacific mountain local"""
)

PREPOSITIONS = listed(
    """about across after against among around at before between by during for from in into near of
    on onto outside over per since through throughout to toward towards under until upon via with
    within without"""
)
# A sentence, heading or list item seldom ends in one of these.
LEADING_ON = PREPOSITIONS | listed(
    """a an the my your his its our their and or but nor than as that whose which who if because
    when while where whether is are was were be been has have had will would could should said says
    called named titled entitled every each both"""
)
SUBJECTS = listed("i we you he she it they there this")
# These have a capital only at the start of a sentence, or in a title.
OPENERS = SUBJECTS | listed(
    """a an the these those that my our your his her its their some many most all both each every
    few several no none nobody nothing everyone everybody everything someone something anyone any
    another other others such neither either one what who why when where how which whose if although
    though while because since unless once as after before until but and or so yet however also then
    now here still thus therefore meanwhile moreover instead otherwise later afterwards finally next
    first today yesterday tomorrow perhaps maybe sometimes unfortunately please thanks thank let do
    does did is are was were can could would should shall have has had ca wo not never only just
    even yes in on at for from with without by to of during despite according sorry see attached"""
)
_OTHER_FUNCTION_WORDS = listed("me him us them mine yours ours theirs myself itself else lol")
AUXILIARIES = listed(
    """is are was were am has have had do does did will would can could should may might must 's 're
    'm 've 'll 'd ca wo"""
)
SPEECH_VERBS = listed(
    """said says asked asks cried cries shouted shouts yelled yells replied replies answered
    whispered whispers exclaimed called demanded muttered murmured screamed snapped added wondered
    inquired enquired roared gasped laughed sighed repeated continued insisted begged pleaded
    barked hissed growled groaned wrote thought told interrupted protested warned ordered bellowed
    shrieked echoed cheered urged sobbed announced declared retorted responded queried"""
)
INTERJECTIONS = listed("oh ah alas o hey wow ha lo hark")
GREETINGS = listed("dear hi hello hey greetings good morning")
SIGN_OFFS = listed(
    "regards sincerely thanks cheers best yours wishes respectfully faithfully truly"
)

# UD English keeps these with their hyphen and their word, and splits at all other hyphens.
PREFIXES = listed(
    """e x anti arch co counter cross de eco ex extra hyper inter intra macro mega micro mid mini
    mis multi neo non over post pre pro pseudo psycho quasi re semi socio sub super tri bi ultra un
    uni vice"""
)
UNITS = listed(
    """am pm a.m p.m k m b t bn mm cm km ft mi yd kg g mg lb lbs oz ml l hz khz mhz ghz kb mb gb tb
    mph kph kw mw kwh v w x f c h hr hrs min mins sec ms yr yrs days years hours"""
)
# Words that are two words run together. The bar is where they part.
FUSED = listed(
    """can|not gon|na wan|na got|ta out|ta lem|me gim|me i|m i|ve you|re you|ve they|re they|ve
    that|s what|s there|s he|s she|s do|nt does|nt did|nt ca|nt wo|nt is|nt are|nt was|nt were|nt
    has|nt have|nt had|nt would|nt could|nt should|nt ai|nt a|lot"""
)


def is_verb(word: str) -> bool:
    """Whether this is an auxiliary or a past tense. Other verbs look too much like nouns."""
    if not word.islower() or word == "'s":
        return False
    if word in AUXILIARIES:
        return True
    return not word.endswith(("s", "ing")) and lemma_of(word, "VERB", "VBD", word) != word


def is_known(word: str) -> bool:
    word = word.lower()
    return word in OPENERS or word in LEADING_ON or word in _OTHER_FUNCTION_WORDS or is_word(word)
