"""A pytest plugin that shares the tests between pytest-xdist's workers, a whole file at a time."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # Each worker has its own fixtures, so files that use one trained run go to one worker.
    runs = {item.path: name for item in items for name in item.fixturenames if _is_run(name)}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(runs.get(item.path, item.path.stem)))
    # The slow files go first, so that the workers end together.
    items.sort(key=lambda item: not (item.path in runs or item.path.parent.name == "training"))


def _is_run(fixture_name):
    return fixture_name.endswith("_run")
