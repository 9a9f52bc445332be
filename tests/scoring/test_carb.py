import gzip
import random
import runpy

import pytest

from ips_allennlp.scoring import CarbScorer, Extraction, read_carb

SOLD = Extraction("sold", ["the firm", "a plant", "in May"])


def scores(gold, system):
    scorer = CarbScorer()
    scorer.add(gold, system)
    found = scorer.scores()
    return found["precision"], found["recall"]


@pytest.mark.parametrize(
    "gold, system, expected",
    [
        (SOLD, [SOLD], (1, 1)),
        (SOLD, [], (0, 0)),
        (SOLD, [Extraction("sold", ["the firm", "a plant"])], (1, 5 / 7)),
        (SOLD, [Extraction("bought", SOLD.arguments)], (0, 0)),
        (SOLD, [Extraction("sold", ["the firm"])], (0, 0)),
        (SOLD, [SOLD, SOLD], (1 / 2, 1)),
        (SOLD, [SOLD, Extraction("ran", ["it"], 0.4)], (1, 1)),
        (Extraction("said", ["Kim", "no"]), [Extraction("said", ["no", "Kim"])], (1, 1)),
        (Extraction("saw", ["Kim", "Lee"]), [Extraction("saw", ["Lee", "Kim"])], (1 / 3, 1 / 3)),
        (Extraction("was", ["Kim", "boss"]), [Extraction("be", ["Kim", "boss"])], (1, 1)),
    ],
)
def test_precision_and_recall_are_over_words(gold, system, expected):
    assert scores([gold], system) == pytest.approx(expected)


def test_a_context_is_no_argument():
    gold = read_carb(["He left .\tleft\tHe\tC: she says\n", "\n"])
    assert gold == {"He left .": [Extraction("left", ["He"])]}


def spoilt(triple, chance):
    def words(text):
        kept = [word for word in text.split() if chance.random() < 0.8]
        return " ".join(kept + ["be"] * (chance.random() < 0.2))

    arguments = [words(one) for one in triple.arguments if chance.random() < 0.9]
    if chance.random() < 0.2:
        chance.shuffle(arguments)
    return Extraction(words(triple.relation), arguments, chance.random())


def test_the_scores_equal_the_reference_scorers(shared):
    reference = runpy.run_path(str(shared / "scoring/carb.py"))
    text = gzip.decompress((shared / "corpora/carb/dev.tsv.gz").read_bytes()).decode()
    chance, scorer, system = random.Random(0), CarbScorer(), {}
    for sentence, gold in read_carb(text.splitlines()).items():
        own = [spoilt(one, chance) for one in chance.choices(gold, k=chance.randrange(5))]
        # Doubtful ones are mostly wrong, so that the best threshold is not the lowest.
        own = [one._replace(relation="x") if one.confidence < 0.3 else one for one in own]
        scorer.add(gold, own)
        system[reference["key"](sentence)] = [(one.confidence, *one[:2]) for one in own]
    found = scorer.scores()
    expected = reference["scores"](reference["read_gold"](text), system)
    assert [found[name] for name in ("precision", "recall", "F1")] == pytest.approx(expected, 1e-9)
    assert found["threshold"] > 0
