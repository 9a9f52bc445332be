"""A frozen layer in 8-bit integers."""

import pytest
import torch

from ips_allennlp.plugin.modules._integers import IntegerLinear, has_integer_products


@pytest.mark.skipif(not has_integer_products(), reason="this CPU has no integer products")
def test_both_passes_are_near_the_exact_ones_despite_a_huge_feature():
    torch.manual_seed(0)
    exact = torch.nn.Linear(256, 192).requires_grad_(False)
    example, inputs = torch.randn(2, 100, 256)
    for rows in (example, inputs):
        rows[:, 7] = 300 + 10 * rows[:, 7]
    # Each word's gradient has a size of its own, and some have none.
    gradient = torch.randn(100, 192) * torch.logspace(-8, 0, 100).unsqueeze(1)
    gradient[0] = 0
    results = []
    for layer in (exact, IntegerLinear(exact.weight, exact.bias, example)):
        outputs = layer(inputs.requires_grad_())
        results.append((outputs.detach(), *torch.autograd.grad(outputs, inputs, gradient)))
    (outputs, back), (rounded_outputs, rounded_back) = results
    assert 0 < (rounded_outputs - outputs).norm() < 0.03 * (outputs - outputs.mean(0)).norm()
    assert ((rounded_back - back).norm(dim=1) <= 0.03 * back.norm(dim=1)).all()
