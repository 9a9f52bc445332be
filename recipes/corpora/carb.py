"""CaRB's dev sentences, and their triples."""

from recipes.corpora.files import copied
from recipes.corpora.sources import Output, Repository

SOURCE = Repository("dair-iitd/CaRB", "024e0e9")

OUTPUTS = [
    Output("carb/dev.tsv.gz", copied, [SOURCE / "data/gold/dev.tsv"]),
    Output("carb/dev.txt.gz", copied, [SOURCE / "data/dev.txt"]),
]
