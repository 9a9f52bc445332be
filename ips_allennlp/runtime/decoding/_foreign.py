"""English PropBank's senses for the words of another language, which may have any of them."""

from collections.abc import Mapping

from ips_allennlp.runtime.decoding._rows import Floats
from ips_allennlp.runtime.decoding._scheme import TaskScheme

# A less likely sense is doubtful, and none is given.
_LEAST_CHANCE = 0.5
# The model saw few verbs of these languages. So its chances count with this power, above a floor.
_MODELS_POWER, _MODELS_FLOOR = 0.4, 0.003
# Of the chance that a verb's list leaves over, this much goes to the model's own choices.
_MODELS_SHARE = 0.2
# The rest is that of a sense which neither names. It counts as if the model gave it this chance.
_UNNAMED_CHANCE = 0.013


def foreign_sense(
    task: TaskScheme, listed: Mapping[str, float] | None, chances: Floats
) -> tuple[str | None, float]:
    """The best sense with its chance. `chances` are the model's for each sense in this sentence.

    `listed` are the verb's chances in any sentence, or None where its language has no such list.
    """
    if listed is not None:
        known = {
            task.sense_numbers[one]: listed[one] for one in listed if one in task.sense_numbers
        }
        left = max(0.0, 1 - sum(known.values()))
        weights = left * _MODELS_SHARE * chances
        weights[list(known)] += list(known.values())
        weights *= (chances + _MODELS_FLOOR) ** _MODELS_POWER
        unnamed = left * (1 - _MODELS_SHARE) * _UNNAMED_CHANCE**_MODELS_POWER
        chances = weights / (weights.sum() + unnamed)
    chance = float(chances.max())
    return task.senses[chances.argmax()] if chance >= _LEAST_CHANCE else None, chance
