"""Mends faults in AllenNLP's training machinery."""

from typing import Any

from allennlp.nn.parallel import TorchDdpAccelerator
from allennlp.training.moving_average import MovingAverage


def apply() -> None:
    _keep_averaging_after_recovery()
    _find_unused_parameters()


def _keep_averaging_after_recovery() -> None:
    """A recovered moving average would follow the checkpoint's copy of the parameters."""
    average: Any = MovingAverage

    def load_state_dict(self: Any, state: dict[str, Any]) -> None:
        for name, shadow in self._shadows.items():
            shadow.copy_(state["shadows"][name])

    average.state_dict = lambda self: {"shadows": self._shadows}
    average.load_state_dict = load_state_dict


def _find_unused_parameters() -> None:
    """A batch may lack a task, and freezing comes mid-run; either crashes torch's default."""
    accelerator: Any = TorchDdpAccelerator
    wrap_model = accelerator.wrap_model

    def wrap(self: Any, model: Any) -> Any:
        if getattr(model, "leaves_parameters_unused", False):
            self._ddp_kwargs["find_unused_parameters"] = True
        return wrap_model(self, model)

    accelerator.wrap_model = wrap
