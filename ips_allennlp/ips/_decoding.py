"""Greedy iterative predicate selection (section 3.1)."""

from itertools import count
from typing import NamedTuple

import torch
from torch import Tensor

from ips_allennlp.ips._cycles import CycleRepair
from ips_allennlp.ips._rows import FIRST_WORD, NULL, Rows, Scorer


class Arcs(NamedTuple):
    """Each field is (arcs,)."""

    sentence: Tensor
    word: Tensor
    predicate: Tensor  # -1 for a top
    probability: Tensor
    step: Tensor  # from 1


def decode(score: Scorer, mask: Tensor, acyclic: bool) -> Arcs:
    """Always ends: at each step a row is finished, or has one transition fewer to choose from."""
    rows = Rows.empty(mask)
    refused = torch.zeros_like(rows.selected)
    repair = CycleRepair(*mask.shape) if acyclic else None
    none = rows.word[:0]
    steps = [Arcs(none, none, none, none.float(), none)]
    for step in count(1):
        if not len(rows.word):
            break
        # Equation 5: (rows, transitions)
        log_probabilities = score(rows).masked_fill(refused, -torch.inf).log_softmax(1)
        if repair is None:
            transitions = log_probabilities.argmax(1)
        else:
            nodes = rows.sentence * mask.size(1) + rows.word
            repaired = repair.step(nodes.cpu().numpy(), log_probabilities.detach().cpu().numpy())
            transitions, newly_refused = (
                torch.from_numpy(part).to(mask.device) for part in repaired
            )
            # A refused arc stays refused, or its word would select it again for ever.
            refused |= newly_refused

        # A word that selects NULL keeps its row, so it would select NULL at every later step.
        going = (transitions != NULL).nonzero().squeeze(1)
        rows, transitions, refused = rows.take(going), transitions[going], refused[going]
        probabilities = log_probabilities[going, transitions].exp()
        numbers = torch.full_like(transitions, step)
        steps.append(
            Arcs(rows.sentence, rows.word, transitions - FIRST_WORD, probabilities, numbers)
        )
        rows = rows.after(transitions)
    return Arcs(*map(torch.cat, zip(*steps, strict=True)))
