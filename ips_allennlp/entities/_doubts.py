"""Where the weighing is surer than it should be, since the sentence points another way."""

from ips_allennlp.core.names import ORGANISATION, PERSON
from ips_allennlp.entities._clashes import Judge
from ips_allennlp.entities._context import Context
from ips_allennlp.entities._entity import DESCRIPTION, NEUTER, Reference
from ips_allennlp.entities._proper_names import SEXES
from ips_allennlp.entities._syntax import owner_in_its_clause, reporter_of
from ips_allennlp.propositions import ROOT


def is_contested(judge: Judge) -> bool:
    """Whether the name that was weighed for a reference may as well be another's."""
    one = judge.reference
    if not (one.joined and one.entity.names):
        return False
    if one.form in SEXES:
        return _passes_over_the_doer(judge)
    if one.form == NEUTER:
        return _passes_over_the_subject(judge)
    # In news, half of the names that "the king" or "the unit" got with less confidence were wrong.
    return one.form == DESCRIPTION and not _was_so_called(judge)


def goes_on_with_the_subject(context: Context, one: Reference) -> bool:
    """Whether it and its entity are the subjects of this sentence and of the one before."""
    subjects = (own for own in context.since(one.sentence - 1) if _is_the_main_subject(own))
    last = next(subjects, None) if _is_the_main_subject(one) else None
    return last is not None and last.entity is one.entity


def _is_the_main_subject(one: Reference) -> bool:
    return one.relation == "nsubj" and one.tree.heads[one.tree.heads[one.head]] == ROOT


def _was_so_called(judge: Judge) -> bool:
    one, entity = judge.reference, judge.reference.entity
    is_its_noun = one.noun in entity.nouns or any(one.noun in own.words for own in entity.names)
    return is_its_noun and not (one.noun in judge.words.firms and judge.has_rival_to(entity))


def _passes_over_the_doer(judge: Judge) -> bool:
    """The "his" of "Lee sold his farm" may be Lee's. In "sold his farm to Kim" it is not Kim's."""
    one, tree, entity_at = judge.reference, judge.reference.tree, judge.context.entity_at
    if (word := owner_in_its_clause(tree, one.word, is_loose=True)) < 0:
        return False
    others = tree.dependents(tree.heads[tree.heads[one.word]], "obl")
    if one.entity in (entity_at(own) for own in others if own > one.word):
        return True
    is_relative = tree.words[word] in tree.lexicon.relative_pronouns
    doer = entity_at(tree.heads[tree.heads[word]] if is_relative else word)
    is_another = doer and doer is not one.entity and doer.names and doer.likely_type == PERSON
    return bool(doer and is_another and doer.sex_guess in (None, one.form) and judge.allows(doer))


def _passes_over_the_subject(judge: Judge) -> bool:
    """Among several firms, "it" is mostly the one that was last a subject."""
    one = judge.reference
    nearest = judge.context.entity_at(reporter_of(one.tree, one.word)) or judge.subject_after
    if nearest and nearest.names and judge.allows(nearest):
        return nearest is not one.entity
    subjects = (own for own in judge.context.since(one.sentence - 1) if own.relation == "nsubj")
    bodies = (own for own in subjects if own.entity.names or own.noun_type == ORGANISATION)
    last = next((own for own in bodies if judge.allows(own.entity)), None)
    return last.entity is not one.entity if last else judge.has_rival_to(one.entity)
