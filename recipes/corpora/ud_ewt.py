"""The English Web Treebank of Universal Dependencies 2.16, as it is."""

from recipes.corpora.files import SPLITS, copied
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("UniversalDependencies/UD_English-EWT", "15d613d8")
TREEBANKS = {split: SOURCE / f"en_ewt-ud-{split}.conllu" for split in SPLITS}

OUTPUTS = [Output(f"ud-ewt/{one.path}.gz", copied, [one]) for one in TREEBANKS.values()]
