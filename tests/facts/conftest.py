"""Rules are tested on stored parses, so that a new model cannot break a rule's test.

A new test's text is parsed by the starter and added to the file when IPS_STORE_PARSES is set.
"""

import os
from pathlib import Path

import pytest

import ips_allennlp
from benchmarks.stored import StoredParses


def _stored(name):
    def load():
        if "IPS_STORE_PARSES" not in os.environ:
            pytest.fail("this text has no stored parse: run the test once with IPS_STORE_PARSES=1")
        return ips_allennlp.load(name, language="en" if name == "starter" else None)

    return StoredParses(Path(__file__).with_name(f"{name}.jsonl.gz"), load)


@pytest.fixture(scope="session")
def parser():
    return _stored("starter")


@pytest.fixture(scope="session")
def multilingual():
    return _stored("multilingual")
