import threading
from contextlib import contextmanager

import pytest
import uvicorn

from ips_allennlp import server
from ips_allennlp.runtime import Parser
from tests.propositions.made import StandInBackend

LIMIT, FILE_LIMIT = 50_000, 200_000
GERMAN = "Der Akku ist nach zwei Tagen kaputt gegangen."


class GermanBackend(StandInBackend):
    languages = ("en", "de")


@pytest.fixture(scope="package")
def backend():
    return StandInBackend()


@pytest.fixture(scope="package")
def url(backend):
    with serving(server.create_app(Parser(backend), LIMIT, FILE_LIMIT)) as address:
        yield address


@contextmanager
def serving(app):
    """A real server on a free port of this computer."""
    with server.listen("127.0.0.1", 0) as listener:
        running = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            yield server.url_of(listener)
        finally:
            running.should_exit = True
            thread.join()
