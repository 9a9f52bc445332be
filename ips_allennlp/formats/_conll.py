"""CoNLL-2009 and CoNLL-2008: a tree and semantic roles."""

from collections.abc import Sequence

from ips_allennlp.core.graph import ROLES, SYNTAX, Graph, Sentence
from ips_allennlp.formats._blocks import Block
from ips_allennlp.formats._columns import (
    Column,
    blank,
    filled,
    is_blank,
    read_roles,
    read_tree,
    semantic_name,
    write_roles,
    write_tree,
)
from ips_allennlp.formats._losses import Losses

# Chinese files write `-` where the others write `_`.
_EMPTY = ("_", "-")

# A sentence keeps the columns below only where they differ from what the writer would put there.
_COLUMNS_2009 = (
    *("gold_lemma", "predicted_lemma", "gold_pos", "predicted_pos", "feats", "predicted_feats"),
    *("predicted_head", "predicted_deprel", "is_predicate", "empty_mark"),
)
_COLUMNS_2008 = ("whole_form", "whole_lemma", "whole_pos", "whole_predicted_pos", "predicted_pos")


def read_2009(block: Block) -> Sentence:
    cells = block.columns(13, "CoNLL-2009")
    form, lemma, plemma, pos, ppos, feats, pfeats, head, phead, deprel, pdeprel, fill = cells[1:13]
    for word, cell in enumerate(fill):
        if cell != "Y" and cell not in _EMPTY:
            raise block.error(word, f"FILLPRED must be Y or _, not {cell[:40]!r}")
    graphs = {}
    if len(cells) > 13 or not is_blank(head):
        graphs[SYNTAX] = read_tree(block, head, deprel)
        senses = cells[13] if len(cells) > 13 else ()
        graphs[ROLES] = read_roles(block, senses, cells[14:], _EMPTY)

    lemmas = plemma if is_blank(lemma) else lemma
    tags = ppos if is_blank(pos) else pos
    columns = filled({"feats": feats})
    for name, column, default in (
        ("gold_lemma", lemma, lemmas),
        ("predicted_lemma", plemma, lemmas),
        ("gold_pos", pos, tags),
        ("predicted_pos", ppos, tags),
        ("predicted_feats", pfeats, feats),
        ("predicted_head", phead, head),
        ("predicted_deprel", pdeprel, deprel),
        ("is_predicate", fill, _marks(graphs[ROLES], len(form)) if graphs else None),
    ):
        if column != default:
            columns[name] = column
    if any("-" in column for column in cells[13:]):
        columns["empty_mark"] = ("-",) * len(form)
    return Sentence(
        form, lemmas, tags, graphs, block.id, columns=columns, origin=block.origin("conll2009")
    )


def _marks(roles: Graph, length: int) -> Column:
    predicates = {*roles.predicates, *roles.frames}
    return tuple("Y" if word in predicates else "_" for word in range(length))


def write_2009(sentence: Sentence, task: str | None, losses: Losses) -> str:
    get, empty = sentence.columns.get, blank(sentence)
    name = semantic_name(sentence, task)
    roles = sentence.graphs[name] if name else Graph()
    lemmas, tags, feats = sentence.lemmas or empty, sentence.pos or empty, get("feats", empty)
    heads, relations = write_tree(sentence, losses)
    columns: list[Sequence[str]] = [
        sentence.tokens,
        *(get("gold_lemma", lemmas), get("predicted_lemma", lemmas)),
        *(get("gold_pos", tags), get("predicted_pos", tags)),
        *(feats, get("predicted_feats", feats)),
        *(heads, get("predicted_head", heads)),
        *(relations, get("predicted_deprel", relations)),
        get("is_predicate", _marks(roles, len(empty))),
    ]
    if sentence.graphs:
        senses, arguments = write_roles(sentence, roles, losses)
        mark = get("empty_mark", ("_",))[0]
        for column in (senses, *arguments.values()):
            columns.append([mark if cell == "_" else cell for cell in column])
    losses.add_unwritten(sentence, [SYNTAX, name], _COLUMNS_2009, "conll2009")
    return _table(sentence, columns, losses, "conll2009")


def read_2008(block: Block) -> Sentence:
    cells = block.columns(8, "CoNLL-2008")
    form, lemma, gold_pos, ppos, tokens, lemmas, split_ppos = cells[1:8]
    graphs = {}
    if len(cells) == 9:
        raise block.error(0, "wrong column count: found 9, so HEAD has no DEPREL")
    if len(cells) > 8:
        graphs[SYNTAX] = read_tree(block, cells[8], cells[9])
        graphs[ROLES] = read_roles(block, cells[10] if len(cells) > 10 else (), cells[11:], ("_",))
    # The parts of a split word have no gold tag, and neither has test input.
    tags = tuple(
        predicted if gold == "_" else gold
        for gold, predicted in zip(gold_pos, split_ppos, strict=True)
    )
    columns = {
        name: column
        for name, column, default in zip(
            _COLUMNS_2008,
            (form, lemma, gold_pos, ppos, split_ppos),
            (tokens, lemmas, tags, split_ppos, tags),
            strict=True,
        )
        if column != default
    }
    return Sentence(
        tokens, lemmas, tags, graphs, block.id, columns=columns, origin=block.origin("conll2008")
    )


def write_2008(sentence: Sentence, task: str | None, losses: Losses) -> str:
    get, empty = sentence.columns.get, blank(sentence)
    name = semantic_name(sentence, task)
    lemmas, tags = sentence.lemmas or empty, sentence.pos or empty
    predicted = get("predicted_pos", tags)
    columns: list[Sequence[str]] = [
        *(get("whole_form", sentence.tokens), get("whole_lemma", lemmas)),
        *(get("whole_pos", tags), get("whole_predicted_pos", predicted)),
        *(sentence.tokens, lemmas, predicted),
    ]
    if sentence.graphs:
        senses, arguments = write_roles(
            sentence, sentence.graphs[name] if name else Graph(), losses
        )
        columns += [*write_tree(sentence, losses), senses, *arguments.values()]
    losses.add_unwritten(sentence, [SYNTAX, name], _COLUMNS_2008, "conll2008")
    return _table(sentence, columns, losses, "conll2008")


def _table(sentence: Sentence, columns: list[Sequence[str]], losses: Losses, name: str) -> str:
    comments = sentence.origin.comments if sentence.origin.format == name else ()
    losses.add("sentence ids", sentence.id is not None and not comments)
    losses.add_text(sentence)
    if not sentence.tokens and not comments:
        losses.add("empty sentences (written as a blank line)")
        return "\n"
    return "\n".join([*comments, *losses.table(columns)]) + "\n\n"
