import threading

import pytest
import uvicorn

from ips_allennlp import server
from tests.propositions.made import StandInParser

LIMIT = 50_000


@pytest.fixture(scope="package")
def parser():
    return StandInParser()


@pytest.fixture(scope="package")
def url(parser):
    """A real server on a free port of this computer."""
    with server.listen("127.0.0.1", 0) as listener:
        app = server.create_app(parser, LIMIT)
        running = uvicorn.Server(uvicorn.Config(app, log_config=None))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield server.url_of(listener)
        running.should_exit = True
        thread.join()
