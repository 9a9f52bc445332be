"""Optimizers."""

from typing import Any, Optional

import torch
from allennlp.training.optimizers import Optimizer, make_parameter_groups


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
