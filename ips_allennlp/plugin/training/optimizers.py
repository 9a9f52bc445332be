"""Optimizers."""

import re
from collections import defaultdict
from typing import Any, Optional

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups
from overrides import overrides

from ips_allennlp.plugin.modules.bilstm import has_fast_bfloat16

_MOMENTUM = 0.9
_NARROWEST = 96
# The rows of these stand for words or labels, most of which a batch lacks.
_TABLE = re.compile(r"embedder|vectors|_layers\.2|_output")


@Optimizer.register("fused_adamw")
class FusedAdamW(Optimizer, torch.optim.AdamW):
    """AdamW with torch's fused kernel where there is one; AllenNLP's cannot ask for it."""

    def __init__(
        self,
        model_parameters: list[tuple[str, torch.nn.Parameter]],
        parameter_groups: Optional[list[tuple[list[str], dict[str, Any]]]] = None,
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        weight_decay: float = 0.0,
    ) -> None:
        groups = make_parameter_groups(model_parameters, parameter_groups)
        # The CPU kernel came in torch 2.4.
        fused = {"fused": True} if torch.__version__ >= "2.4" else {}
        super().__init__(groups, lr=lr, betas=betas, weight_decay=weight_decay, **fused)


@Optimizer.register("muon")
class Muon(FusedAdamW):
    """Steps each hidden layer along its momentum made orthogonal (Jordan et al. 2024).

    Those steps are as large as AdamW's (Liu et al. 2025), which moves all other parameters, so one
    rate serves both. It learns more from each large batch.
    """

    def __init__(
        self, model_parameters: list[tuple[str, torch.nn.Parameter]], **kwargs: Any
    ) -> None:
        super().__init__(model_parameters, **kwargs)
        # The fused kernel would have a scaler leave unscaling and overflows to it, but it sees
        # none of the hidden layers. So the scaler does both, and skips a step that overflowed.
        self._step_supports_amp_scaling = False
        self._layers = {
            parameter
            for name, parameter in model_parameters
            if parameter.dim() == 2 and min(parameter.shape) >= _NARROWEST
            if not _TABLE.search(name)
        }

    @torch.no_grad()
    @overrides(check_signature=False)
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            by_shape = defaultdict(list)
            for layer in group["params"]:
                if layer in self._layers and layer.grad is not None:
                    by_shape[layer.shape].append(layer)
            for shape, layers in by_shape.items():
                steps = _orthogonal(torch.stack(list(map(self._momentum, layers))))
                steps *= 0.2 * max(shape) ** 0.5
                for layer, step in zip(layers, steps, strict=True):
                    layer.add_(step.add_(layer, alpha=group["weight_decay"]), alpha=-group["lr"])
                    layer.grad = None
        torch.optim.AdamW.step(self)

    def _momentum(self, layer: Any) -> torch.Tensor:
        """Nesterov's. AdamW loads no state that lacks a `step`."""
        if not (state := self.state[layer]):
            state.update(step=torch.zeros(()), momentum=torch.zeros_like(layer))
        return layer.grad.lerp(state["momentum"].lerp_(layer.grad, 1 - _MOMENTUM), _MOMENTUM)


def _orthogonal(matrices: torch.Tensor) -> torch.Tensor:
    """(matrices, rows, columns), with every singular value near 1, by Newton and Schulz."""
    if matrices.size(1) > matrices.size(2):
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    if matrices.is_cuda or has_fast_bfloat16():
        matrices = matrices.bfloat16()
    for _ in range(5):
        # X <- a X + (b G + c G G) X, where G = X Xᵀ
        gram = matrices @ matrices.mT
        factor = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, factor, matrices, beta=3.4445)
    return matrices.float()
