"""Muon."""

import io

import torch

from ips_allennlp.plugin.training.optimizers import Muon


def step(layer, optimizer, seed):
    torch.manual_seed(seed)
    # The inputs' sizes differ tenfold, and so do the gradient's singular values.
    inputs = torch.randn(512, 96) * torch.linspace(0.1, 1, 96)
    before = layer.weight.detach().clone()
    optimizer.zero_grad()
    (layer(inputs) * torch.randn(512, 192)).sum().backward()
    gradient = layer.weight.grad.clone()
    optimizer.step()
    return layer.weight.detach() - before, gradient


def test_a_hidden_layer_moves_downhill_by_about_as_much_in_every_direction():
    layer = torch.nn.Linear(96, 192)
    change, gradient = step(layer, Muon(list(layer.named_parameters()), lr=0.01), seed=0)
    sizes, given = torch.linalg.svdvals(change), torch.linalg.svdvals(gradient)
    assert sizes[0] / sizes[-1] < 2 < 10 < given[0] / given[-1]
    assert (change * gradient).sum() < 0
    assert 0.0015 < change.square().mean().sqrt() < 0.0025


def test_it_goes_on_from_its_stored_state_as_if_it_had_not_stopped():
    layer, twin = torch.nn.Linear(96, 192), torch.nn.Linear(96, 192)
    first, second = (Muon(list(own.named_parameters()), lr=0.01) for own in (layer, twin))
    step(layer, first, seed=0)
    torch.save(first.state_dict(), stored := io.BytesIO())
    twin.load_state_dict(layer.state_dict())
    second.load_state_dict(torch.load(io.BytesIO(stored.getvalue())))
    assert torch.equal(step(layer, first, seed=1)[0], step(twin, second, seed=1)[0])
    assert torch.equal(layer.bias, twin.bias)


def test_under_mixed_precision_it_skips_a_step_that_overflowed_and_unscales_the_others():
    layer, twin = torch.nn.Linear(96, 192), torch.nn.Linear(96, 192)
    twin.load_state_dict(layer.state_dict())
    scaled, plain = (Muon(list(own.named_parameters()), lr=0.01) for own in (layer, twin))
    scaler, inputs = torch.amp.GradScaler("cpu"), torch.randn(2, 512, 96)
    for rows, factor in ((inputs[0], 1), (inputs[0], torch.inf), (inputs[1], 1)):
        scaled.zero_grad()
        scaler.scale(factor * layer(rows).square().mean()).backward()
        scaler.step(scaled)
        scaler.update()
    for rows in inputs:
        plain.zero_grad()
        twin(rows).square().mean().backward()
        plain.step()
    assert torch.allclose(layer.weight, twin.weight, atol=1e-5)
    assert torch.allclose(layer.bias, twin.bias, atol=1e-5)
