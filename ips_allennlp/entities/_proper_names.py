"""A sentence's proper names. Only this module knows whether the model has learnt names."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ips_allennlp.core.names import ORGANISATION, OTHER, PERSON, PLACE, TYPES, Name
from ips_allennlp.entities._firm_signs import is_shown_to_be_a_firm
from ips_allennlp.entities._spans import DASHES, is_one_name, name_span, spelt_out
from ips_allennlp.entities._syntax import is_in_capitals, opens_with_a_coinage
from ips_allennlp.entities._words import NameWords, folded, listed, words_of
from ips_allennlp.entities.names import BARE_WORDS_VOTE, is_a_place, name_key, parts_of
from ips_allennlp.languages import ENGLISH
from ips_allennlp.lexicon import is_common_word, is_modifier, is_word
from ips_allennlp.propositions import ROOT, Tree
from ips_allennlp.propositions.features import PLURAL
from ips_allennlp.values import is_in_the_calendar

SEXES = ("male", "female")
# What the text says of a name once outweighs this many of the model's guesses.
_THE_TEXTS_VOTE = 20


@dataclass(slots=True)
class ProperName:
    """`text` is bare. `type` and `sex` are sure, and the two guesses only weigh on a choice."""

    text: str
    start: int = 0
    end: int = 0
    type: str | None = None
    type_guess: str | None = None
    sex: str | None = None
    # The form of address or the title that stood before it, as written.
    title: str = ""
    # One such as "Speaker 2" means nothing outside its document.
    is_a_label: bool = False
    has_article: bool = False
    # Whether the words around it say that it is a firm's.
    is_shown_as_a_firm: bool = False
    # What the user's aliases call it.
    users: str | None = None
    key: str = field(init=False)
    words: tuple[str, ...] = field(init=False)

    def __post_init__(self) -> None:
        self.key, self.words = name_key(self.text), parts_of(self.text).words

    @property
    def likely_type(self) -> str | None:
        return self.type or self.type_guess

    @property
    def sex_guess(self) -> str | None:
        is_a_given_name = len(self.words) > 1 or not self.title
        sex = listed("given_names").get(self.words[0]) if is_a_given_name else None
        return sex if sex in SEXES else None

    @property
    def is_a_bare_word(self) -> bool:
        """Its type is then often mistaken, since the model sees only one sentence."""
        return len(self.words) == 1 and not self.title and not parts_of(self.text).legal_form

    @property
    def vote(self) -> float:
        """How much its type counts towards its entity's."""
        if self.title or self.is_shown_as_a_firm:
            return _THE_TEXTS_VOTE
        return BARE_WORDS_VOTE if self.is_a_bare_word else 1

    @property
    def has_a_given_name(self) -> bool:
        return self.words[0] in listed("given_names")

    @property
    def is_by_marriage(self) -> bool:
        return len(self.words) == 1 and _plain(self.title) in words_of().by_marriage


def names_in(tree: Tree, heads: list[int], known: Container[str] = ()) -> dict[int, ProperName]:
    """By its head, which is one of `heads`: the model's names, and then other proper nouns.

    An acronym or a first word among the `known` keys is one too, however it is tagged.
    """
    found: dict[int, ProperName] = {}
    for start, end, kind, *_ in _models_names(tree):
        end += kind == ORGANISATION and _is_its_trade(tree, end)
        if end - start == 1 and _plain(tree.words[start]) in words_of(tree.language).addresses:
            continue
        head = _head_of(tree, start, end, heads)
        # A model that a user has trained may have other types, such as dates.
        if head is None:
            continue
        is_a_sort = kind == OTHER and _is_counted(tree, head)
        if (kind in TYPES and not is_a_sort) or not _is_no_name(tree, head, start, end):
            found.setdefault(head, _bare(tree, head, start, end, kind if kind in TYPES else None))
    taken = {word for head, one in found.items() for word in (head, *range(one.start, one.end))}
    for head, start, end in _by_the_tree(tree, [one for one in heads if one not in taken], known):
        is_a_piece = any(one.start <= start < end < one.end for one in tree.sentence.names or ())
        is_free = not is_a_piece and taken.isdisjoint(range(start, end))
        if is_free and not _is_no_name(tree, head, start, end):
            found[head] = _bare(tree, head, start, end, None)
    return {head: one for head, one in found.items() if one.text}


def _models_names(tree: Tree) -> Sequence[Name]:
    """Those that lie within what an acronym spells out are one."""
    names = tree.sentence.names or ()
    for start, end in spelt_out(tree) if names and "(" in tree.words else ():
        parts = [one for one in names if start < one.end and one.start < end]
        if parts and parts[0].start >= start:
            kinds = [one.type for one in names if one in parts or one.start == end + 1]
            kind = ORGANISATION if ORGANISATION in kinds else kinds[0]
            names = (*(one for one in names if one not in parts), Name(start, end, kind))
    return names


def _is_its_trade(tree: Tree, word: int) -> bool:
    """A model may stop before the "Shipping" of "Norvik Shipping", although that is its head."""
    is_its_head = tree.heads[word - 1] == word and tree.relations[word - 1] == "compound"
    is_a_trade = is_its_head and tree.words[word] in words_of(tree.language).trades
    return is_a_trade and tree.sentence.tokens[word].istitle()


def _head_of(tree: Tree, start: int, end: int, heads: list[int]) -> int | None:
    """The tree may have a title as the head, or cut the name into several phrases."""
    tops = [word for word in range(start, end) if not start <= tree.heads[word] < end]
    for word in tops:
        while word not in heads and tree.relations[word] == "flat":
            word = tree.heads[word]
        if word in heads:
            return word
    return None


def _by_the_tree(
    tree: Tree, heads: list[int], known: Container[str]
) -> Iterator[tuple[int, int, int]]:
    """Each name's head, start and end. One that lies within another is no name of its own."""
    spans = [
        (head, *name_span(tree, head))
        for head in heads
        if _is_proper(tree, head) or (tree.words[head] in known and _may_be_mistagged(tree, head))
    ]
    last = None
    for own in sorted(spans, key=lambda one: (one[1], -one[2])):
        if last and own[1] < last[2]:
            continue
        if last and is_one_name(tree, last, own):
            is_under = tree.branch_to(last[0], own[0]) is not None
            last = (own if is_under else last)[0], last[1], own[2]
            continue
        yield from [last] if last else ()
        last = own
    yield from [last] if last else ()


def _is_proper(tree: Tree, head: int) -> bool:
    if tree.upos[head] == "PROPN":
        # "Secretary of State" is an office, and the name in it is another's.
        is_an_office = tree.labelled(head, "nmod") and not tree.dependents(head, "flat", "compound")
        if is_an_office and _plain(tree.words[head]) in words_of(tree.language).titles:
            return False
        return not tree.sentence.tokens[head].islower() or tree.text(0, tree.size).islower()
    # The tagger takes a title before a name, or the "Shipping" after one, for a common noun.
    for word in tree.children[head]:
        if tree.upos[word] == "PROPN" and abs(word - head) == 1:
            noun, known = tree.words[head], words_of(tree.language)
            is_a_kind = noun in known.trades or noun in known.bodies
            ends_it = word < head and is_a_kind and tree.sentence.tokens[head].istitle()
            if tree.relations[word] == ("compound" if ends_it else "flat"):
                return True
    return False


def _may_be_mistagged(tree: Tree, word: int) -> bool:
    return is_in_capitals(tree, word) or opens_with_a_coinage(tree, word)


def _is_counted(tree: Tree, head: int) -> bool:
    """ "A Belgian", "40 Belgians" and "some young Belgians" are only some of their kind."""
    own = tree.words_under(head, "det")
    if PLURAL not in tree.features[head]:
        return tree.lexicon.indefinite.any_of(own)
    before = [one for one in tree.dependents(head, "nummod", "amod") if one < head]
    is_some = any(not tree.sentence.tokens[one].istitle() for one in before)
    return is_some or any(one not in tree.lexicon.definite for one in own)


def _is_no_name(tree: Tree, head: int, start: int, end: int) -> bool:
    """A date, a title, or a noun with a capital such as "the Minister" or "a Democrat"."""
    known, words = words_of(tree.language), tree.words[start:end]
    noun, is_alone = _plain(tree.words[head]), end - start == 1
    is_an_ending = noun in known.generations or noun in known.honours or noun in known.legal_forms
    if tree.labels[head] == "nmod:desc" or (is_alone and is_an_ending and tree.is_set_off(head)):
        return True
    is_a_date = is_in_the_calendar(words, tree.language)
    if is_a_date and not (is_alone and tree.sentence.tokens[head].isupper()):
        is_someone = tree.relations[head] == "nsubj" or tree.labelled(head, "nmod:desc")
        return not (is_someone and len(words) == 1 and words[0] in listed("given_names"))
    if (is_alone or PLURAL in tree.features[head]) and _is_counted(tree, head):
        return True
    is_a_role = noun in known.titles or noun in known.firms
    return is_alone and (
        noun in known.addresses or (is_a_role and bool(tree.dependents(head, "det")))
    )


def _bare(tree: Tree, head: int, start: int, end: int, kind: str | None) -> ProperName:
    known, tokens = words_of(tree.language), tree.sentence.tokens
    words = {word: _plain(tokens[word]) for word in range(max(0, start - 2), end)}
    while end - start > 1 and (words[start] in known.articles or _only_describes(tree, start, end)):
        start += 1
    end -= end - start > 1 and tree.tag(end - 1) == "POS"
    if kind == ORGANISATION and tree.relations[head] == "nsubj":
        # The firm of "Hardy's said" owns nothing there.
        end += end in tree.dependents(head, "case") and tree.words[end] == "'s"
        words[end - 1] = _plain(tokens[end - 1])
    while end - start > 2 and (words[end - 1] in known.honours or tokens[end - 1] == ","):
        end -= 1
    if kind in (None, PERSON) and (kind or not _thing_in(tuple(words.values())[-1:], known)):
        titles = [one for one in range(start, end - 1) if _is_a_title(tree, one, head, kind)]
        start = titles[-1] + 1 + (tokens[titles[-1] + 1] == ".") if titles else start
        start = min(start, end - 1)
    before = start - 1 - (start > 1 and tokens[start - 1] == ".")
    is_titled = before >= 0 and kind in (None, PERSON) and _is_a_title(tree, before, head, kind)
    name = ProperName(" ".join(tree.text(start, end).split()), start, end, kind)
    if is_titled:
        name.title = tree.text(before, start)
        name.type = PERSON
        name.sex = known.addresses.get(words[before]) or known.titles.get(words[before]) or None
    elif name.text and is_shown_to_be_a_firm(tree, head, start, name.text, kind):
        name.type, name.is_shown_as_a_firm = ORGANISATION, True
    elif kind is None and start and start <= tree.heads[start - 1] < end:
        # The noun before a name may say that it is a person's: "analyst Hale".
        name.type = PERSON if _plain(tree.words[start - 1]) in known.people else None
    name.has_article = tree.language == ENGLISH and bool(tree.dependents(head, "det"))
    name.type_guess = None if name.type or not name.text else _guess(tree, head, name)
    return name


def _only_describes(tree: Tree, word: int, end: int) -> bool:
    """A dash, a preposition, a common word, or the "Swiss" of "Swiss Xstrata", not "Swiss Life"."""
    token = tree.sentence.tokens[word]
    if token in DASHES:
        return True
    if tree.upos[word] == "ADP" and token.islower():
        return tree.words[word] in words_of(tree.language).joiners and tree.language == ENGLISH
    if tree.upos[word] in ("ADJ", "NOUN") and token.islower():
        return tree.sentence.tokens[word + 1].istitle() and not tree.is_glued(word + 1)
    is_an_adjective = tree.tag(word) == "JJ" and is_modifier(token) and not is_common_word(token)
    rest = tree.words[word + 1]
    return (
        is_an_adjective
        and end - word == 2
        and len(rest) > 3
        and rest.isalpha()
        and not is_word(rest)
    )


def _is_a_title(tree: Tree, word: int, head: int, kind: str | None) -> bool:
    """Many titles also begin other names, as in "General Motors", so the tree must agree."""
    known, own = words_of(tree.language), _plain(tree.words[word])
    if own not in known.addresses and own not in known.titles:
        return False
    following = _plain(tree.words[word + 1])
    if following in known.joiners or (len(own) == 1 and tree.relations[word] == "flat"):
        return False
    if kind or own in known.addresses or tree.labels[word] == "nmod:desc":
        return True
    is_its_head = tree.heads[word + 1] == word and tree.relations[word + 1] in ("flat", "appos")
    is_known = following in listed("given_names")
    return is_known or (is_its_head and not (tree.language == ENGLISH and is_word(following)))


def _guess(tree: Tree, head: int, name: ProperName) -> str | None:
    known, words = words_of(tree.language), name.words
    if is_a_place(name.text) and not name.has_a_given_name:
        return PLACE
    if thing := _thing_in(words, known):
        is_someone = len(words) == 2 and name.has_a_given_name
        return None if is_someone and not tree.dependents(head, "det") else thing
    if len(words) == 1:
        is_a_thing = name.has_article and is_common_word(words[0])
        return OTHER if is_a_thing else PLACE if _is_where(tree, head) else None
    if not name.has_a_given_name and name.text.isupper():
        return None
    if name.has_article or any(map(str.isdigit, words)):
        return None
    signs = (
        name.has_a_given_name,
        bool(tree.dependents(head, "flat")),
        not all(map(is_word, words)),
    )
    return PERSON if sum(signs) > 1 else None


def noun_of(words: tuple[str, ...], known: NameWords) -> str:
    """The word that says what a name is of: its last, or the one before "of"."""
    return next((one for one, link in pairwise(words) if link in known.joiners), words[-1])


def _thing_in(words: tuple[str, ...], known: NameWords) -> str | None:
    noun = noun_of(words, known)
    if noun in known.bodies or noun in known.trades:
        return ORGANISATION
    return PLACE if noun in known.sites else None


def _is_where(tree: Tree, head: int) -> bool:
    known, governor = words_of(tree.language), tree.heads[head]
    for word in tree.words_under(head, "case"):
        if when := known.locatives.get(folded(word)):
            return when == "always" or (governor != ROOT and tree.lemmas[governor] in known.moving)
    return False


def _plain(token: str) -> str:
    return folded(token).rstrip(".")


def speakers_name(who: str) -> ProperName:
    """A sender or a speaker as a file gives it, which may be "Ms Lee" or "Lee, Dana"."""
    surname, _, given = (part.strip() for part in who.partition(","))
    words = (f"{given} {surname}" if folded(given) in listed("given_names") else who).split()
    if len(words) > 1 and (sex := words_of().addresses.get(_plain(words[0]))) is not None:
        return ProperName(" ".join(words[1:]), type=PERSON, sex=sex or None, title=words[0])
    name = ProperName(" ".join(words), type_guess=PERSON)
    is_a_role = all(map(is_common_word, name.words)) or (len(name.words) == 1 and is_word(name.key))
    is_numbered = name.words[-1].isdigit() or len(name.words[-1]) == 1
    name.is_a_label = (is_a_role or is_numbered) and not name.has_a_given_name
    return name
