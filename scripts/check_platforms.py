"""Asks pip's resolver whether each distribution can be installed from wheels on other systems.

Usage, from the repository's root: python scripts/check_platforms.py [slim|full] [3.10 ...]
Nothing is installed or run, so this does not show that the package works there.
"""

import json
import runpy
import subprocess
import sys
import tempfile

VERSIONS = ("3.10", "3.11", "3.12", "3.13")
# For each system: its wheel tags, then sys_platform, platform_system and platform_machine.
SYSTEMS = {
    "Windows": (["win_amd64"], "win32", "Windows", "AMD64"),
    "Mac, Apple silicon": (["macosx_14_0_arm64"], "darwin", "Darwin", "arm64"),
    "Mac, Intel": (["macosx_14_0_x86_64"], "darwin", "Darwin", "x86_64"),
}
# These are published only as source, but are plain Python, so a wheel built here fits anywhere.
PLAIN_SOURCES = (
    "fairscale==0.4.13",
    "fairscale==0.4.6",
    "pathtools",
    "promise",
    "termcolor==1.1.0",
)
# With --platform, pip still reads requirements' markers as they hold on this machine.
PIP_ELSEWHERE = """
import json, runpy, sys
from pip._vendor.packaging import markers
environment = {**markers.default_environment(), **json.loads(sys.argv.pop(1))}
markers.default_environment = environment.copy
runpy.run_module("pip", run_name="__main__")
"""


def resolve(requirements: list[str], system: str, version: str, wheels: str) -> str:
    tags, *values = SYSTEMS[system]
    markers = dict(
        zip(("sys_platform", "platform_system", "platform_machine"), values, strict=True)
    )
    markers |= {"os_name": "nt" if system == "Windows" else "posix", "python_version": version}
    markers["python_full_version"] = f"{version}.9"
    command = [sys.executable, "-c", PIP_ELSEWHERE, json.dumps(markers), "install", "--quiet"]
    command += ["--dry-run", "--report", "-", "--target", wheels, "--find-links", wheels]
    command += ["--only-binary", ":all:", "--python-version", f"{version}.9"]
    command += [f"--platform={tag}" for tag in tags]
    result = subprocess.run([*command, *requirements], capture_output=True, text=True)
    if result.returncode:
        cause = result.stderr.partition("ERROR: ")[2].partition("\n")[0]
        return "no: " + cause.partition(" (from versions")[0]
    chosen = (package["metadata"] for package in json.loads(result.stdout)["install"])
    shown = (one for one in chosen if one["name"] in ("onnxruntime", "torch"))
    return "yes: " + ", ".join(f"{one['name']} {one['version']}" for one in shown)


def main(arguments: list[str]) -> None:
    distributions = runpy.run_path("scripts/distributions.py")
    names = [name for name in ("slim", "full") if name in arguments] or ["slim", "full"]
    with tempfile.TemporaryDirectory() as wheels:
        for source in PLAIN_SOURCES if "full" in names else ():
            command = ["pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", wheels, source]
            subprocess.run([sys.executable, "-m", *command], check=True)
        for name in names:
            requirements = distributions[name]()["install_requires"]
            for system in SYSTEMS:
                for version in [one for one in VERSIONS if one in arguments] or VERSIONS:
                    answer = resolve(requirements, system, version, wheels)
                    print(f"{name} | {system} | {version} | {answer}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
