"""Builds the joint parser from `roberta`. Run it again after an interruption, and it goes on."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ips_allennlp import formats
from ips_allennlp.core.graph import ROLES, Graph, Sentence
from ips_allennlp.plugin.archives import load_stored
from ips_allennlp.plugin.ips.model import IpsParser
from ips_allennlp.plugin.readers import namespaces
from recipes import gold, starting
from recipes.packing import finish
from recipes.runs import Recipe
from recipes.vocabulary import write_extended

TABLES = {"senses.vectors.weight": None}
# The heads that come from IPS need its numbers for these.
_KEPT = (
    *(namespaces.POS_TARGETS, namespaces.UPOS_TARGETS, namespaces.LEMMA_RULES),
    *(namespaces.NAME_TAGS, namespaces.senses(ROLES), namespaces.column("happened")),
)


def with_marks(sentence: Sentence) -> Sentence:
    """As CoNLL-2009's column FILLPRED has them."""
    frames = sentence.graphs[ROLES].frames
    marks = tuple("Y" if word in frames else "_" for word in range(len(sentence.tokens)))
    return replace(sentence, columns={**sentence.columns, "is_predicate": marks})


def ewt(corpora: Path, split: str) -> Iterator[Sentence]:
    """The graphs of `ewt-conll09`, with the tags, names and phrases that IPS learns."""
    labelled = {one.tokens: one for one in gold.ewt_with_phrases(corpora, split)}
    for one in formats.read(corpora / f"ewt-conll09/{split}.conll09"):
        twin, roles = labelled.get(one.tokens, Sentence(one.tokens)), one.graphs[ROLES]
        arcs = {edge[:2] for edge in roles.edges}
        phrases = twin.graphs.get(ROLES, Graph()).phrases.items()
        roles = replace(roles, phrases={arc: span for arc, span in phrases if arc in arcs})
        yield with_marks(replace(twin, graphs={**one.graphs, ROLES: roles}))


def write_start(recipe: Recipe, run: str) -> None:
    """The teacher's weights by the joint parser's names for them, and a vocabulary that fits."""
    if Path("vocabulary").exists():
        return
    teacher = load_stored(recipe.teacher, IpsParser)[0]
    if teacher.name_tagger is None:
        raise SystemExit(f"the teacher {recipe.teacher} finds no names; give another as --teacher")
    head = f"heads.{teacher.tasks.index(ROLES)}."
    weights = {name.removeprefix(head): own for name, own in teacher.state_dict().items()}
    starting.write_start(recipe.teacher, weights)
    kept = {name: namespaces.entries(teacher.vocab, name) for name in _KEPT}
    rare = dict.fromkeys((namespaces.SYNTAX_LABELS, namespaces.ROLE_LABELS), 2)
    write_extended(recipe.config("joint", run), kept, rare)


def prepare(recipe: Recipe) -> None:
    train, dev = (recipe.some(ewt(recipe.corpora, split)) for split in ("train", "dev"))
    recipe.write({"ewt": train, "dev": dev})
    write_start(recipe, "joint")


def main() -> None:
    recipe = Recipe.begin(__doc__)
    prepare(recipe)
    finish(recipe, recipe.trained("joint", "joint"), TABLES)


if __name__ == "__main__":
    main()
