import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

from ips_allennlp.cli import main
from tests.support import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    # Shrinking a failure can take minutes with a model in the loop.
    phases=[Phase.explicit, Phase.generate],
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def in_checkout():
    """The configs name the fixtures by relative paths."""
    os.chdir(ROOT)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    os.environ["IPS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    if "IPS_SHARED" not in os.environ:
        pytest.skip("IPS_SHARED does not name the folder of corpora and reference scores")
    return Path(os.environ["IPS_SHARED"])


@pytest.fixture
def ips(capfd):
    """Runs the command in this process, and gives its status, output and errors."""

    def run(*arguments):
        capfd.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capfd.readouterr()

    return run


@pytest.fixture(scope="session")
def ips_run(tmp_path_factory, in_checkout):
    from tests.runs import small_ips, train

    return train(small_ips(24), tmp_path_factory.mktemp("ips"))


@pytest.fixture(scope="session")
def joint_run(tmp_path_factory, in_checkout):
    from tests.runs import small_joint, train

    return train(small_joint(epochs=14), tmp_path_factory.mktemp("joint"))
