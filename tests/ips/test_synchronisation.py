"""A GPU waits whenever the host reads a tensor, so reads must not grow with the words."""

import pytest
import torch
from torch.overrides import TorchFunctionMode

from ips_allennlp.plugin.ips._rollout import RolloutSettings
from tests.models import tensors, untrained
from tests.runs import small_ips

READS = {"item", "tolist", "numpy", "cpu", "nonzero", "unique", "__bool__", "__int__", "__index__"}


class Reads(TorchFunctionMode):
    count = 0

    def __torch_function__(self, function, types, args=(), kwargs=None):
        self.count += function.__name__ in READS
        return function(*args, **(kwargs or {}))


@pytest.mark.parametrize("phase", ["supervised", "policy_gradient", "parsing"])
def test_the_host_reads_once_a_step_and_not_once_a_word(phase):
    model, reader = untrained(small_ips())
    instance = next(one for one in reader.read("fixtures/dm.dev.sdp") if len(one["words"]) > 5)
    model.train(phase != "parsing")
    if phase == "policy_gradient":
        model.start_policy_gradient(RolloutSettings(max_steps=2))

    counts = []
    for copies in (1, 20):
        batch = tensors(model, [instance] * copies)
        torch.manual_seed(0)
        with Reads() as reads:
            model(**batch)
        counts.append(reads.count)
    assert 0 < counts[1] <= counts[0]
