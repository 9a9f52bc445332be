"""A phrase with its pronouns named: "its shares" as "Corvin Energy's shares"."""

from collections.abc import Iterator, Sequence

from ips_allennlp.lexicon import is_common_word
from ips_allennlp.propositions._types import Argument, Mention
from ips_allennlp.propositions.features import POSSESSIVE, REFLEXIVE
from ips_allennlp.propositions.halves import spelled
from ips_allennlp.propositions.tree import Tree


def with_names(
    tree: Tree, start: int, end: int, mentions: Sequence[Mention] | None = None
) -> str | None:
    """None if nothing in it has a name. A pronoun stays if the phrase has named its entity."""
    text, at, said = "", start, set[int]()
    for one in tree.mentions or () if mentions is None else mentions:
        if not at <= one.head < end or one.is_dropped:
            continue
        first, last = _replaced(tree, one)
        # A name would not agree with the verb of "I pay".
        is_bound = tree.words[one.head] in tree.lexicon.first_person and (
            start <= tree.heads[one.head] < end
        )
        if one.entity not in said and at <= first < last <= end and not is_bound:
            words = _wording(tree, one)
            if last < end and _is_a_clipped_verb(tree, last):
                last, words = last + 1, f"{words} {spelled(tree, last)}"
            # Each piece is cut from the phrase itself, which keeps its spacing.
            before = tree.text(at, first + 1).removesuffix(tree.text(first, first + 1))
            gap = " " * (last < end and not tree.is_glued(last))
            text, at = text + before + words + gap, last
        said.add(one.entity)
    if at == start:
        return None
    return text + tree.text(at, end) if at < end else text


def mention_of(tree: Tree, argument: Argument) -> Mention | None:
    is_one = argument.entity is not None
    return tree.mention(argument.head, bool(argument.conjuncts)) if is_one else None


def stands_for(tree: Tree, mention: Mention, head: int, span: tuple[int, int]) -> bool:
    """Whether a phrase is no more than the mention at its head, so that a name may replace it.

    "That the buyer is Orion" and the object of "left Orion with debts" say more than "Orion".
    """
    words = range(*span)
    if any(one in words for one in tree.dependents(head, "cop")):
        return False
    for word in range(max(head + 1, mention.end if mention.is_group else 0), span[1]):
        if _opens_an_aside(tree, word) and word >= mention.end:
            break
        is_stray = tree.heads[word] not in words and word >= mention.end
        is_added = tree.heads[word] == head and _restricts(tree, mention, word)
        if (is_stray or is_added) and tree.upos[word] != "PUNCT":
            return False
    return True


def _opens_an_aside(tree: Tree, word: int) -> bool:
    return tree.words[word] == "," or (tree.words[word] in "-–—" and not tree.is_glued(word))


def _restricts(tree: Tree, mention: Mention, word: int) -> bool:
    """Where someone is from, or what a relative clause tells of them, leaves them who they are."""
    if tree.relations[word] == "appos" and tree.upos[word] == "PROPN" and not mention.is_named:
        return tree.words[word] not in (mention.name or "").lower()
    if tree.relations[word] not in ("nmod", "acl") or tree.is_set_off(word):
        return False
    if tree.words[word] in (mention.name or "").lower():
        return False
    is_beside = tree.lexicon.partners.any_of(tree.words_under(word, "case"))
    return not mention.is_named or is_beside or tree.labels[word] == "acl"


def named_pronouns(tree: Tree) -> Iterator[tuple[int, int, str]]:
    """The characters of each pronoun that has a name, in order, with the words for it."""
    offsets = tree.sentence.offsets
    for one in tree.mentions or () if offsets else ():
        if offsets and _is_a_named_pronoun(tree, one):
            word, words = one.head, _wording(tree, one)
            words = words[0].upper() + words[1:] if word == 0 else words
            words = (
                " "
                * (
                    tree.is_glued(word)
                    and tree.words[word - 1].endswith("'")
                    and tree.words[word - 1][0].isalpha()
                )
                + words
            )
            if _is_a_clipped_verb(tree, word + 1):
                word, words = word + 1, f"{words} {spelled(tree, word + 1)}"
            yield offsets[one.head][0], offsets[word][1], words


def _is_a_clipped_verb(tree: Tree, word: int) -> bool:
    """The "'ve" of "they've" cannot follow a name."""
    return tree.is_glued(word) and spelled(tree, word) != tree.words[word]


def _is_a_named_pronoun(tree: Tree, one: Mention) -> bool:
    word = one.head
    is_reflexive = REFLEXIVE in tree.features[word] or tree.words[word].endswith(("self", "selves"))
    is_a_pronoun = tree.upos[word] == "PRON" and not (one.is_group or is_reflexive)
    return is_a_pronoun and one.name is not None and one.name.lower() != tree.words[word]


def _replaced(tree: Tree, one: Mention) -> tuple[int, int]:
    """The words that its name stands for: a pronoun, "the company" or "the company's"."""
    if _is_a_named_pronoun(tree, one):
        return one.head, one.head + 1
    head = one.head
    if tree.upos[head] != "NOUN" or one.is_group or not (one.is_named or one.members):
        return 0, 0
    if tree.labels[head] == "nmod:poss":
        return (tree.first[head], head + 2) if tree.last[head] == head + 1 else (0, 0)
    if not tree.sentence.tokens[head].islower():
        return 0, 0
    articles = [
        word for word in tree.dependents(head, "det") if tree.words[word] in tree.lexicon.definite
    ]
    is_bare = (
        not tree.dependents(head, "nmod", "appos", "cop", "flat")
        and tree.relations[head] != "appos"
    )
    is_bare = is_bare and all(map(tree.is_set_off, tree.dependents(head, "acl")))
    return (articles[0], head + 1) if articles and is_bare and articles[0] < head else (0, 0)


def with_owner(tree: Tree, owner: str, phrase: str) -> str:
    """ "The board" as "Orion's board"."""
    first, space, rest = phrase.partition(" ")
    if rest and first.lower() in tree.lexicon.definite | tree.lexicon.indefinite:
        return tree.grammar.owned(owner, rest)
    is_plain = first.istitle() and not rest[:1].isupper()
    return tree.grammar.owned(owner, (first.lower() if is_plain else first) + space + rest)


def _wording(tree: Tree, one: Mention) -> str:
    name, word = one.name or "", one.head
    first, space, rest = name.partition(" ")
    # A description may have its capital from the start of its sentence.
    is_an_article = first.lower() in tree.lexicon.definite | tree.lexicon.indefinite
    is_plain = is_an_article or (is_common_word(first) and not rest[:1].isupper())
    if is_plain and first.istitle() and not (one.is_named or one.members):
        name = first.lower() + space + rest
    owns = POSSESSIVE in tree.features[word] or tree.labels[word] == "nmod:poss"
    return tree.grammar.owned(name, "").rstrip() or name if owns else name
