"""GAP's pronouns. It has no training set, so its development set serves as one."""

from recipes.corpora.files import copied
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("google-research-datasets/gap-coreference", "83135f2")

OUTPUTS = [
    Output("gap/train.tsv.gz", copied, [SOURCE / "gap-development.tsv"]),
    Output("gap/dev.tsv.gz", copied, [SOURCE / "gap-validation.tsv"]),
]
