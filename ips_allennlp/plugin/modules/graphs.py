"""A graph is a function from named tensors to named tensors.

The torch back end calls a model's graphs, and the exporter traces them. So a head runs on both
back ends, with no more code than its own module and its decoding.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy
import torch
from torch import Tensor

Tensors = dict[str, Tensor]
Graph = Callable[..., Tensors]


def scores_of(function: Callable[..., Tensor], first: str | None = None) -> Graph:
    """The function's own arguments are the graph's, whose `first` may have another name."""
    own = list(inspect.signature(function).parameters.values())
    names = [first or own[0].name, *(one.name for one in own[1:])]

    def graph(**tensors: Tensor) -> Tensors:
        return {"scores": function(*(tensors[name] for name in names))}

    vars(graph)["__signature__"] = inspect.Signature([own[0].replace(name=names[0]), *own[1:]])
    return graph


def input_names(graph: Graph) -> list[str]:
    return list(inspect.signature(graph).parameters)


def call_graph(graphs: Mapping[str, Graph], name: str, arrays: Mapping[str, Any]) -> Tensors:
    tensor = partial(torch.as_tensor, device=arrays["mask"].device)
    return graphs[name](**{own: tensor(arrays[own]) for own in input_names(graphs[name])})


def run_graph(graphs: Mapping[str, Graph], name: str, arrays: Mapping[str, Any]) -> Tensors:
    with torch.no_grad():
        return call_graph(graphs, name, arrays)


def as_array(tensor: Tensor) -> numpy.ndarray:
    """NumPy has no bfloat16, and float16 is too coarse for a softmax."""
    if tensor.is_floating_point():
        tensor = tensor.to(torch.promote_types(tensor.dtype, torch.float32))
    return tensor.detach().cpu().numpy()
