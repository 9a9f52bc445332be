"""What parsing asks of the networks, as functions from named tensors to named tensors.

The torch back end calls these, and the exporter traces them. So a head that `TaskHead.readers`
lists runs on both back ends, with no more code than its own module and its decoding.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy
import torch
from torch import Tensor

from ips_allennlp.plugin.ips._head import TaskHead
from ips_allennlp.plugin.ips._rows import Rows
from ips_allennlp.plugin.ips._selection import Prepared
from ips_allennlp.plugin.ips.state_encoders import StateEncoder

Tensors = dict[str, Tensor]
Graph = Callable[..., Tensors]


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

    readers = {name: _scores_of(reader) for name, reader in head.readers().items()}
    return {"task": task, "step": step, **readers}


def _scores_of(reader: Callable[..., Tensor]) -> Graph:
    """The reader's own arguments are the graph's, with `for_labels` as the first."""
    first, *others = inspect.signature(reader).parameters.values()

    def graph(for_labels: Tensor, **indices: Tensor) -> Tensors:
        return {"scores": reader(for_labels, **indices)}

    vars(graph)["__signature__"] = inspect.Signature([first.replace(name="for_labels"), *others])
    return graph


def input_names(graph: Graph) -> list[str]:
    return list(inspect.signature(graph).parameters)


def run_graph(graphs: Mapping[str, Graph], name: str, arrays: Mapping[str, Any]) -> Tensors:
    tensor = partial(torch.as_tensor, device=arrays["mask"].device)
    with torch.no_grad():
        return graphs[name](**{own: tensor(arrays[own]) for own in input_names(graphs[name])})


def as_array(tensor: Tensor) -> numpy.ndarray:
    """NumPy has no bfloat16, and float16 is too coarse for a softmax."""
    if tensor.is_floating_point():
        tensor = tensor.to(torch.promote_types(tensor.dtype, torch.float32))
    return tensor.detach().cpu().numpy()
