"""The dropout of an adapted layer."""

import pytest
import torch

from ips_allennlp.plugin.modules._roberta import Layer

SIZES = {"hidden_size": 8, "intermediate_size": 8, "layer_norm_eps": 1e-5, "num_attention_heads": 2}


def test_it_drops_its_share_keeps_the_mean_and_rests_in_parsing():
    torch.manual_seed(0)
    layer, states, update = Layer(SIZES, 0, 0.1), torch.zeros(9999, 7), torch.ones(9999, 7)
    dropped = layer._with_dropout(states, update)
    assert (dropped == 0).float().mean(0).tolist() == pytest.approx([0.1] * 7, abs=0.015)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.005)
    assert not dropped.equal(layer._with_dropout(states, update))
    assert layer.eval()._with_dropout(states, update).equal(update)
