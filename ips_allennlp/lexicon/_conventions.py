"""Lemmas that WordNet lacks, or gives otherwise than UD English EWT does.

Where a form has several lemmas, the model's guess chooses among them, and the first is the default.
"""


def _table(rows: str) -> dict[str, tuple[str, ...]]:
    """Reads rows of the form `lemma: form form`, which semicolons part."""
    table: dict[str, tuple[str, ...]] = {}
    for row in rows.split(";"):
        lemma, forms = row.split(":")
        for form in forms.split():
            table[form] = (*table.get(form, ()), lemma.strip())
    return table


def _under(**tables: str) -> dict[tuple[str, str | None], tuple[str, ...]]:
    return {
        (form, key): lemmas for key, rows in tables.items() for form, lemmas in _table(rows).items()
    }


FUNCTION_WORDS = _table(
    """I: i me; we: we us; he: he him; she: she her; they: they them 'em; my: mine; your: yours;
    her: her hers; our: ours; their: theirs; this: this these; that: that those; a: an;
    not: n't nt; will: 'll wo; can: ca; shall: sha; would: 'd; have: 've 'd; be: 'm 're ai"""
)

# The key is a form and its Penn tag.
BY_TAG = {
    ("her", "PRP$"): ("her",),
    **_under(
        PRP="she: her; we: 's",
        POS="'s: 's ' s",
        MD="would: 'd",
        TO="to: na ta",
        VB="have: 've; want: wan; get: got",
        VBP="be: am are 'm 're ai m r re; have: 've ve; want: wan; get: got",
        VBZ="be: is 's s ai; have: has 's s; do: does 's",
        VBD="have: 'd; do: 'd; lie: lay; bear: bore; fall: fell",
        VBG="go: gon",
        VBN="get: got",
    ),
}

# The key is a form and WordNet's letter for its part of speech.
IRREGULAR = _under(
    v="""be: am are is was were been being; bear: born borne; feed: fed; sing: singing;
    swing: swinging; spring: springing; route: routed routing; rout: routed routing;
    bathe: bathed bathing; stave: staved; bus: bused busing; gas: gases; ski: skied;
    taxi: taxied; put: putting; putt: putting; install: installed installing;
    singe: singed; dye: dyed dyeing; die: dying; work: wrought; wreak: wrought""",
    n="""leaf: leaves; leave: leaves; life: lives; base: bases; basis: bases; axe: axes; axis: axes;
    ellipse: ellipses; ellipsis: ellipses; penny: pennies; cookie: cookies; movie: movies;
    brownie: brownies; hippie: hippies; bus: buses busses; gas: gases; lens: lenses""",
    a="""good: better best; bad: worse worst; far: farther farthest further furthest;
    old: elder eldest; late: later latest""",
    r="""well: better best; badly: worse; bad: worst; far: farther farthest further furthest;
    late: later latest; long: longer longest; close: closer closest""",
)

# These look inflected, but are their own lemmas.
UNINFLECTED = frozenset(
    _under(
        n="""_: people police data media clothes thanks series species news means politics economics
        physics mathematics ethics headquarters whereabouts scissors trousers jeans pants
        outskirts regards congratulations savings earnings goods troops
        auspices proceedings""",
        a="_: more most less least",
        r="_: more most less least",
    )
)
