"""Mends faults in AllenNLP's training machinery."""

import functools
import inspect
from typing import Any

import numpy
import torch
from allennlp.nn.parallel import TorchDdpAccelerator
from allennlp.training import Checkpointer, GradientDescentTrainer, TrainerCallback
from allennlp.training.callbacks import ShouldValidateCallback
from allennlp.training.learning_rate_schedulers import pytorch_lr_schedulers
from allennlp.training.moving_average import MovingAverage


def mend() -> None:
    _drop_verbose()
    _load_numpy_scalars()
    _keep_averaging_after_recovery()
    _find_unused_parameters()
    _tell_loaders_the_epoch()
    _decide_to_validate_in_time()


def _drop_verbose() -> None:
    """`reduce_on_plateau` passes `verbose`, which torch has removed."""
    wrapper: Any = pytorch_lr_schedulers.ReduceOnPlateauLearningRateScheduler
    signature = inspect.signature(wrapper.__init__)

    @functools.wraps(wrapper.__init__)
    def initialize(*args: Any, **kwargs: Any) -> None:
        given = signature.bind(*args, **kwargs)
        given.apply_defaults()
        settings = dict(given.arguments)
        self, _ = settings.pop("self"), settings.pop("verbose")
        super(wrapper, self).__init__(torch.optim.lr_scheduler.ReduceLROnPlateau(**settings))

    wrapper.__init__ = initialize


def _load_numpy_scalars() -> None:
    """Checkpoints hold NumPy's floats, which torch's `weights_only` loading refuses by default."""
    if hasattr(torch.serialization, "safe_globals"):
        scalar: Any = numpy.float64(0).__reduce__()[0]
        kinds = [type(numpy.dtype(name)) for name in ("float32", "float64", "int64")]
        checkpointer: Any = Checkpointer
        load = checkpointer.load_checkpoint

        def load_checkpoint(self: Any) -> Any:
            with torch.serialization.safe_globals([scalar, numpy.dtype, *kinds]):
                return load(self)

        checkpointer.load_checkpoint = load_checkpoint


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


def _tell_loaders_the_epoch() -> None:
    """A loader cannot know which epoch it serves, nor that a recovered run will skip its work."""
    trainer: Any = GradientDescentTrainer
    train_epoch = trainer._train_epoch

    def tell_and_train(self: Any, epoch: int) -> Any:
        if hasattr(self.data_loader, "begin_epoch"):
            self.data_loader.begin_epoch(epoch, epoch < self._start_after_epochs_completed)
        return train_epoch(self, epoch)

    trainer._train_epoch = tell_and_train


def _decide_to_validate_in_time() -> None:
    """`should_validate_callback` decides for the next epoch before this one's weights are kept.

    So the trainer keeps those of the wrong epoch, or none. It also decides as for epoch 0 after a
    recovery, and may skip the last epoch, which is then lost.
    """
    trainer: Any = GradientDescentTrainer
    callback: Any = ShouldValidateCallback
    train_epoch = trainer._train_epoch

    def decide_and_train(self: Any, epoch: int) -> Any:
        for own in self._callbacks:
            if isinstance(own, ShouldValidateCallback):
                is_last = epoch + 1 == self._num_epochs
                self._should_validate_this_epoch = is_last or own._should_validate(epoch)
        return train_epoch(self, epoch)

    trainer._train_epoch, callback.on_epoch = decide_and_train, TrainerCallback.on_epoch
