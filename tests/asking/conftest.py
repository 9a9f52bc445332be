import pytest

import ips_allennlp
from tests.asking.replay import Replay, replaying


@pytest.fixture
def parser():
    return replaying(language="en")


@pytest.fixture
def parsed(monkeypatch):
    """Has the commands use stored parses, and lists the sentences that they parse."""
    backend = Replay("starter")
    monkeypatch.setattr(ips_allennlp, "load", lambda *_, **__: replaying(backend=backend))
    return backend.parsed
