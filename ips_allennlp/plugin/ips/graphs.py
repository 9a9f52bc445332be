"""What parsing asks of each of IPS's tasks, as graphs."""

from torch import Tensor

from ips_allennlp.plugin.ips._head import TaskHead
from ips_allennlp.plugin.ips._rows import Rows
from ips_allennlp.plugin.ips._selection import Prepared
from ips_allennlp.plugin.ips.state_encoders import StateEncoder
from ips_allennlp.plugin.modules.graphs import Graph, Tensors, scores_of


def task_graphs(head: TaskHead, state_encoder: StateEncoder, flags: Tensor) -> dict[str, Graph]:
    def task(candidates: Tensor, for_labels: Tensor) -> Tensors:
        frames = {} if head.frames is None else {"frames": head.frames(for_labels)}
        return {**head.selector.prepare(candidates, flags)._asdict(), **frames}

    def step(
        by_word: Tensor,
        by_candidate: Tensor,
        pair_scores: Tensor,
        state_input: Tensor,
        mask: Tensor,
        kinds: Tensor,
        sentence: Tensor,
        word: Tensor,
        selected: Tensor,
        chosen: Tensor,
    ) -> Tensors:
        rows = Rows(sentence, word, selected, chosen)
        states = head.selector.project_states(state_encoder, state_input, rows, mask)
        prepared = Prepared(by_word, by_candidate, pair_scores)
        return {"scores": head.selector(prepared, states, kinds, rows)}

    readers = {name: scores_of(reader, "for_labels") for name, reader in head.readers().items()}
    return {"task": task, "step": step, **readers}
