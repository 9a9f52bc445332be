"""What the wheels and the source distribution hold, and what the slim one can do alone."""

import os
import runpy
import shutil
import subprocess
import sys
import tarfile
import zipfile
from email import message_from_bytes
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

import ips_allennlp
from tests.support import ROOT

DISTRIBUTIONS = runpy.run_path(str(ROOT / "scripts/distributions.py"))


def build(kind, folder, target):
    script = f"from setuptools import build_meta; build_meta.build_{kind}({str(target)!r})"
    subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, capture_output=True)
    return next(target.iterdir())


def files(folder):
    paths = (path for path in folder.rglob("[!.]*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder).as_posix() for path in paths}


def package_files(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {one.filename: one.CRC for one in archive.infolist() if "-info/" not in one.filename}


def closure(requirements):
    """The names of these distributions and of all that they need, as installed here."""
    names = set()
    for requirement in map(Requirement, requirements):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            names.add(canonicalize_name(requirement.name))
            names |= closure(metadata.requires(requirement.name) or ())
    return names


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The source distribution, unpacked. It is built from a copy, to leave the checkout clean."""
    work = tmp_path_factory.mktemp("source")
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "runs")
    shutil.copytree(ROOT, work / "checkout", symlinks=True, ignore=unwanted)
    with tarfile.open(build("sdist", work / "checkout", work / "dist")) as archive:
        archive.extractall(work, filter="data")
    return next(work.glob("ips_allennlp-*"))


@pytest.fixture(scope="module")
def slim_wheel(source, tmp_path_factory):
    return build("wheel", source / "slim", tmp_path_factory.mktemp("slim"))


@pytest.fixture(scope="module")
def slim(slim_wheel, tmp_path_factory):
    """Runs Python with only the standard library, the slim wheel and what that requires."""
    site = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(slim_wheel) as archive:
        archive.extractall(site)
    requirements = message_from_bytes(next(site.glob("*-info/METADATA")).read_bytes())
    for distribution in map(metadata.distribution, closure(requirements.get_all("Requires-Dist"))):
        for name in {path.parts[0] for path in distribution.files} - {"..", "__pycache__"}:
            if not (site / name).exists():
                (site / name).symlink_to(distribution.locate_file(name))

    def run(*arguments, text=""):
        command = [sys.executable, "-S", *map(str, arguments)]
        environment = {**os.environ, "PYTHONPATH": str(site)}
        return subprocess.run(
            command, input=text, cwd=site, env=environment, capture_output=True, text=True
        )

    return run


def test_the_source_distribution_holds_all_that_its_tests_read(source):
    code = ("benchmarks", "examples", "ips_allennlp", "recipes", "scripts", "tests")
    for name in (*code, "configs", "docs", "fixtures", "training_configs"):
        assert files(source / name) == files(ROOT / name) != set()


def test_both_wheels_hold_the_same_files_and_all_the_data(source, slim_wheel, tmp_path):
    stale = source / "build/lib/ips_allennlp/removed.py"
    stale.touch()
    found = package_files(build("wheel", source, tmp_path))
    assert found == package_files(slim_wheel)
    expected = files(ROOT / "ips_allennlp") | {
        f"_templates/{folder}/{name}"
        for folder in ("fixtures", "training_configs")
        for name in files(ROOT / folder)
    }
    assert set(found) == {f"ips_allennlp/{name}" for name in expected}


def test_the_two_builds_are_versions_of_one_distribution():
    """So pip puts one in the other's place, and removing one cannot break the other."""
    slim, full = DISTRIBUTIONS["slim"](), DISTRIBUTIONS["full"]()
    assert slim["name"] == full["name"] and slim["version"] != full["version"]
    assert Version(slim["version"]).public == full["version"] == ips_allennlp.__version__
    assert Version(full["version"]) > Version("0.1.0")


def test_the_slim_distribution_parses(slim):
    result = slim("-m", "ips_allennlp", "parse", "--task", "dm", text="The dog barked.")
    assert result.returncode == 0 and '"ARG1"' in result.stdout, result.stderr


def test_each_module_of_the_slim_distribution_imports_or_says_what_to_install(slim):
    script = """
import importlib, pathlib
for path in pathlib.Path("ips_allennlp").rglob("[!_]*.py"):
    try:
        importlib.import_module(".".join(path.with_suffix("").parts))
    except ModuleNotFoundError as error:
        print(path.as_posix(), "advises" if "pip install" in str(error) else error)
"""
    result = slim("-c", script)
    failures = dict(line.split(" ", 1) for line in result.stdout.splitlines())
    assert result.returncode == 0 and "ips_allennlp/plugin/ips/model.py" in failures, result.stderr
    assert [path for path, error in failures.items() if error != "advises"] == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "ips_allennlp", "export", ROOT / "tests/stored/ips-v1.tar.gz", "-o", "model"],
        ["-c", "import ips_allennlp; ips_allennlp.load(device='cuda')"],
        ["-m", "ips_allennlp", "parse", "--model", ROOT / "tests/stored/joint-v1.tar.gz"],
    ],
    ids=["export", "cuda", "joint parser"],
)
def test_the_slim_distribution_says_what_to_install(arguments, slim):
    result = slim(*arguments, text="The dog barked.")
    assert result.returncode == 1 and "pip install . && " in result.stderr.splitlines()[-1]


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the lock is for Python 3.11")
def test_the_lock_meets_every_requirement():
    lines = (ROOT / "requirements.lock").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    versions = {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}
    full = DISTRIBUTIONS["full"]()
    extras = [one for extra in full["extras_require"].values() for one in extra]
    for requirement in map(Requirement, full["install_requires"] + extras):
        if requirement.marker is None or requirement.marker.evaluate():
            assert versions[canonicalize_name(requirement.name)] in requirement.specifier
