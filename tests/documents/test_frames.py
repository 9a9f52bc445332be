import pickle

import dask.dataframe
import pandas
import pytest
from pandas.testing import assert_frame_equal

import ips_allennlp
from ips_allennlp import InputError, frames
from ips_allennlp.frames import Extractor


@pytest.fixture
def reviews():
    columns = {
        "Review": ["Orion bought Quillo for $5 million yesterday. It never paid.", None, "=Wow"],
        "stars": [4, 5, 1],
        "date": pandas.to_datetime(["2027-01-31", None, "2027-02-01"]),
    }
    return pandas.DataFrame(columns, index=[10, 20, 30])


def test_a_frame_has_the_rows_and_types_of_the_commands_parquet(reviews, ips, tmp_path):
    reviews = reviews.assign(id=["a", "b", "c"])
    reviews.to_parquet(given := tmp_path / "in.parquet")
    fields = ("--text-field", "review", "--date-field", "date", "--keep-field", "stars")
    assert ips("extract", given, *fields, "-o", tmp_path / "out.parquet")[0] == 0
    expected = pandas.read_parquet(tmp_path / "out.parquet", dtype_backend="numpy_nullable")
    found = Extractor("review", date="date", keep="stars")(reviews)
    assert list(found.index) == [10, 10, 20, 30] and found["date"].iloc[0] == "2027-01-30"
    assert_frame_equal(found.reset_index(drop=True), expected.astype({"stars": "int64"}))


def test_the_index_names_documents_and_kept_columns_stay_as_they_are(reviews):
    extract = Extractor("review", keep=["stars", "date"], to="triples", status="fact")
    (row,) = extract(reviews).to_dict("records")
    names = ("document", "subject", "object", "negated", "amount", "stars", "date", "ips_date")
    expected = ["10", "Orion", "Quillo", False, 5e6, 4, pandas.Timestamp("2027-01-31"), None]
    assert [row[name] for name in names] == expected


def test_an_iterator_gives_an_iterator_whose_frames_have_one_schema(reviews):
    extract, given = Extractor("review", keep="stars", to="triples"), iter([reviews, reviews[1:]])
    found = extract(given)
    full, empty = next(found), next(found)
    assert len(full) == 2 and empty.empty and full.dtypes.equals(empty.dtypes)


def test_dask_maps_it_over_partitions_with_one_model(reviews, monkeypatch):
    loads, load = [], ips_allennlp.load
    extract = Extractor("review", keep=["stars", "date"], model="starter")
    monkeypatch.setattr(frames, "_parsers", {})
    monkeypatch.setattr(ips_allennlp, "load", lambda **own: loads.append(own) or load(**own))
    parted = dask.dataframe.from_pandas(reviews, npartitions=3)
    lazy = parted.map_partitions(pickle.loads(pickle.dumps(extract)), meta=extract.meta(parted))
    assert not loads
    found = lazy.compute(scheduler="threads", num_workers=3)
    assert_frame_equal(found, extract(reviews))
    assert found.dtypes.equals(lazy.dtypes) and len(pickle.dumps(extract)) < 1000
    assert loads == [{"archive": "starter", "threads": 1}]


def test_a_missing_id_does_not_change_the_others():
    found = Extractor("text")(pandas.DataFrame({"id": [1, None], "text": ["Wow", "Wow"]}))
    assert list(found["document"]) == ["1", "<frame>#2"]


def test_a_bad_cell_stops_or_is_skipped(caplog):
    frame = pandas.DataFrame({"id": ["a", "b", "c"], "text": [pandas.NA, 7, "Kim left."]})
    with pytest.raises(InputError, match="row b: the field 'text' must be a string"):
        Extractor("text")(frame)
    found = Extractor("text", on_error="skip")(frame)
    assert list(found["predicate"].fillna("")) == ["", "", "left"] and "row b" in caplog.text


def test_a_wrong_call_is_refused_before_any_work(reviews):
    with pytest.raises(InputError, match="there is no field 'body'; the fields are 'Review'"):
        Extractor("body").meta(reviews)
    with pytest.raises(InputError, match="to must be one of 'csv', 'triples', and not 'json'"):
        Extractor("review", to="json")
    with pytest.raises(TypeError, match="thread"):
        Extractor("review", thread=2)
    with pytest.raises(TypeError, match="expected a pandas DataFrame"):
        Extractor("review")(reviews["Review"])
