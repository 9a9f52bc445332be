"""Pronouns and dropped subjects in the languages that have no coreference model."""

from collections.abc import Iterator

from ips_allennlp import lexicon
from ips_allennlp.core.graph import ROLES
from ips_allennlp.core.names import PERSON
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._entity import DESCRIPTION, DROPPED, Entity, Reference
from ips_allennlp.entities._syntax import is_within_quotes
from ips_allennlp.entities._words import folded, words_of
from ips_allennlp.languages import ENGLISH
from ips_allennlp.propositions import Tree
from ips_allennlp.propositions.features import FINITE, IMPERATIVE

# No corpus here marks these languages' pronouns, so this is a judgement and not a fitted figure.
_CHANCE = 0.85
_OWN_SUBJECT = ("nsubj", "csubj", "expl", "cop")


def dropped_subjects(tree: Tree) -> Iterator[int]:
    """The verbs, main or reported, that say what someone did and do not say who."""
    roles = tree.sentence.graphs.get(ROLES)
    if roles is None or "singular" not in words_of(tree.language).endings.values():
        return
    for verb, sense in sorted(roles.frames.items()):
        is_stated = (
            tree.relations[verb] in ("root", "ccomp", "parataxis") and tree.upos[verb] == "VERB"
        )
        if not is_stated or tree.dependents(verb, *_OWN_SUBJECT) or "?" in tree.words:
            continue
        has_se = tree.lexicon.reflexives.any_of(tree.words[one] for one in tree.children[verb])
        is_done = "ARG0" in getattr(lexicon.roleset(sense), "roles", ())
        has_doer = any(edge.source == verb and edge.label == "ARG0" for edge in roles.edges)
        if is_done and not (has_se or has_doer) and _number(tree, verb) == "singular":
            yield verb


def only_person(judge: Judge) -> tuple[Entity, float] | None:
    """The named subject of the clause before, unless anyone or anything else could be meant."""
    one, tree = judge.reference, judge.reference.tree
    if tree.language == ENGLISH or (one.form != DROPPED and one.relation != "nsubj"):
        return None
    verb = one.word if one.form == DROPPED else tree.heads[one.word]
    is_impersonal = folded(tree.lemmas[verb]) in words_of(tree.language).impersonal
    if is_impersonal or _number(tree, verb) == "plural" or is_within_quotes(tree, one.word):
        return None
    recent = [
        own
        for own in judge.context.since(one.sentence - 1)
        if not is_within_quotes(own.tree, own.word)
    ]
    here = [own for own in recent if own.sentence == one.sentence]
    recent = here if any(map(_is_a_subject, here)) else recent
    subjects = [own for own in recent if _is_a_subject(own) and _is_main(own)]
    if len({own.entity for own in subjects}) != 1 or not subjects[0].is_shown:
        return None
    person = subjects[0].entity
    if not (person.names and person.likely_type == PERSON and _suits(judge, person)):
        return None
    others = [own for own in recent if own.entity is not person and _suits(judge, own.entity)]
    if any(own.entity.likely_type == PERSON or _may_be_someone(own) for own in others):
        return None
    # A pronoun has its noun's gender, which is not known, so it may be a thing unless it acts.
    acts = tree.upos[verb] == "VERB" and bool(tree.dependents(verb, "obj", "ccomp", "xcomp"))
    if others and not ((acts and not any(map(_is_a_subject, others))) or _says(tree, verb)):
        return None
    return person, min(_CHANCE, subjects[0].confidence)


def _suits(judge: Judge, entity: Entity) -> bool:
    sex = entity.sex or entity.sex_guess
    return not (judge.sex and sex and sex != judge.sex)


def _may_be_someone(one: Reference) -> bool:
    is_a_party = one.relation in ("nsubj", "obj", "iobj")
    if one.name:
        return is_a_party and not (one.entity.likely_type or one.tree.dependents(one.word, "det"))
    return one.form != DESCRIPTION or (is_a_party and one.tree.upos[one.word] == "PRON")


def _is_a_subject(one: Reference) -> bool:
    return one.relation == "nsubj" or one.form == DROPPED


def _is_main(one: Reference) -> bool:
    verb = one.word if one.form == DROPPED else one.tree.heads[one.word]
    is_one = one.word == one.head and (
        one.form == DROPPED or not one.tree.dependents(one.word, "conj")
    )
    return is_one and one.tree.relations[verb] in ("root", "parataxis")


def _says(tree: Tree, verb: int) -> bool:
    return tree.lexicon.finite.get(tree.lemmas[verb]) in ("speech", "belief", "denial")


def _number(tree: Tree, verb: int) -> str | None:
    """By its finite form's ending. A singular one is known only where subjects are dropped."""
    endings = words_of(tree.language).endings
    for word in (*tree.dependents(verb, "aux", "cop"), verb):
        if FINITE in tree.features[word] and IMPERATIVE not in tree.features[word]:
            own = [ending for ending in endings if tree.words[word].endswith(ending)]
            return endings[max(own, key=len)] if own else None
    return None
