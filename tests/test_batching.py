from hypothesis import given
from hypothesis import strategies as st

from ips_allennlp.core.batching import batches_by_length


def test_a_batch_ends_where_padding_would_pass_its_limit():
    lengths = [30, 5, 6, 5, 31]
    assert batches_by_length(lengths, 200) == [[1, 3, 2, 0, 4]]
    assert batches_by_length(lengths, 200, most_padding=10) == [[1, 3, 2], [0, 4]]


@given(st.lists(st.integers(1, 60)), st.integers(1, 200), st.integers(0, 40))
def test_every_sentence_is_in_one_batch_within_the_limits(lengths, words, padding):
    batches = batches_by_length(lengths, words, most_padding=padding)
    assert sorted(place for batch in batches for place in batch) == list(range(len(lengths)))
    for own in ([lengths[place] for place in batch] for batch in batches):
        assert len(own) == 1 or len(own) * max(own) <= min(words, sum(own) + padding)
