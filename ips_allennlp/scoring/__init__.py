"""The official metrics and the significance test. Nothing here imports torch or AllenNLP."""

from ips_allennlp.scoring._alignment import align
from ips_allennlp.scoring._bootstrap import Comparison, paired_bootstrap
from ips_allennlp.scoring._carb import CarbScorer, Extraction, read_carb
from ips_allennlp.scoring._conll import ConllScorer
from ips_allennlp.scoring._coreference import CoreferenceScorer
from ips_allennlp.scoring._counts import precision_recall_f
from ips_allennlp.scoring._names import NameScorer
from ips_allennlp.scoring._sdp import REPRESENTATIONS, SdpScorer, macro_average, micro_average

__all__ = [
    "REPRESENTATIONS",
    "CarbScorer",
    "Comparison",
    "ConllScorer",
    "CoreferenceScorer",
    "Extraction",
    "NameScorer",
    "SdpScorer",
    "align",
    "macro_average",
    "micro_average",
    "paired_bootstrap",
    "precision_recall_f",
    "read_carb",
]
