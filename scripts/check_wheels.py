"""Check that digitpad installs without a compiler on each system and Python that it supports.

For each, uv picks versions as `uv tool install` would, and then must find a wheel for every one.
Nothing is installed. This needs the network, so it is not one of the tests.
"""

import os
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
UV = find_uv_bin()  # found once, since looking for it from several threads can fail
OLDEST_MACOS = "13.0"
SYSTEMS = {
    "Windows, x64": "x86_64-pc-windows-msvc",
    "Windows, ARM": "aarch64-pc-windows-msvc",
    f"macOS {OLDEST_MACOS}, Intel": "x86_64-apple-darwin",
    f"macOS {OLDEST_MACOS}, Apple silicon": "aarch64-apple-darwin",
    "Linux, x86-64, glibc 2.34": "x86_64-manylinux_2_34",
    "Linux, ARM, glibc 2.39": "aarch64-manylinux_2_39",
}


def supported_pythons() -> list[str]:
    allowed = tomllib.loads(PROJECT.read_text("utf-8"))["project"]["requires-python"]
    return list(SpecifierSet(allowed).filter(f"3.{minor}" for minor in range(30)))


def resolve(requirements: str, platform: str, python: str, *options: str, given: str = "") -> str:
    """Return the versions that uv picks, one to a line. `given` is its standard input."""
    command = [UV, "pip", "compile", requirements, "--quiet", "--no-header"]
    command += ["--python-platform", platform, "--python-version", python, *options]
    variables = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(
        command, input=given, env=variables, capture_output=True, encoding="utf-8", check=True
    )
    return done.stdout


def problem_with(platform: str, python: str) -> str:
    """Return uv's words on what lacks a wheel, or "" if nothing does."""
    try:
        picked = resolve(str(PROJECT), platform, python)
        resolve("-", platform, python, "--only-binary", ":all:", given=picked)
    except subprocess.CalledProcessError as error:
        return error.stderr.strip() or str(error)
    return ""


def main() -> int:
    """Check the Pythons that are named as arguments, or else all that pyproject.toml allows."""
    status = 0
    for python in sys.argv[1:] or supported_pythons():
        with ThreadPoolExecutor() as pool:
            problems = pool.map(partial(problem_with, python=python), SYSTEMS.values())
        for system, problem in zip(SYSTEMS, problems, strict=True):
            print(f"Python {python}, {system}: {problem or 'ok'}", flush=True)
            if problem:
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
