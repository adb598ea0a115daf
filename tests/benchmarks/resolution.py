"""Scores the resolution of calls against javac's own binding.

python -m tests.benchmarks.resolution FOLDER...
"""

import random
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from javagist.ide.document import Snapshot
from javagist.ide.index import Index
from javagist.java.resolution.calls import call_at, resolve
from javagist.workspace.finding import java_files
from tests.javadoc.java_tools import listed
from tests.support import tool

CALLS = 2000


@cache
def text_of(path):
    return Path(path).read_bytes().decode(errors="replace").encode("utf-16-le")


def byte_offset(path, units):
    return len(text_of(path)[: 2 * units].decode("utf-16-le").encode())


def javac_bindings(files):
    """Rows of (file, end of the called name, target's file, end of the target), in UTF-16 units."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(__file__).with_name("Bindings.java")
        listing = listed(files, Path(scratch)).removeprefix("@")
        output = subprocess.check_output([tool("java"), "-Xss16m", program, listing], text=True)
    return [
        (a, int(b), c, int(d)) for a, b, c, d in (row.split("\t") for row in output.splitlines())
    ]


def verdicts(folder, bindings):
    """For each call, True if it is resolved rightly, False if wrongly, and None if not at all."""
    index = Index()
    index.scan([folder])
    snapshot = None
    for path, end, home, home_end in sorted(bindings):
        if snapshot is None or snapshot.uri != Path(path).as_uri():
            snapshot = Snapshot(Path(path).as_uri(), Path(path).read_bytes())
        offset = byte_offset(path, end) - 1
        called = call_at(snapshot.unit, offset)
        found = called and resolve(snapshot.unit, called[1], index.finder({Path(path): snapshot}))
        truth = Path(home).as_uri(), byte_offset(home, home_end)
        line = snapshot.source.lines.line_of(offset) + 1
        yield f"{path}:{line}", found and (found.location, found.method.node.end_byte) == truth


def main():
    for folder in (Path(name).resolve() for name in sys.argv[1:]):
        files = [file for file in java_files([folder], print) if file.name != "module-info.java"]
        bindings = javac_bindings(files)
        drawn = random.Random(0).sample(bindings, min(CALLS, len(bindings)))
        found = list(verdicts(folder, drawn))
        answered = [is_right for _, is_right in found if is_right is not None]
        print(*(f"wrong: {place}" for place, is_right in found if is_right is False), sep="\n")
        print(
            f"{folder.name}: {len(found):,} of {len(bindings):,} calls; "
            f"{len(answered) / len(found):.1%} answered, {sum(answered) / len(answered):.2%} right"
        )


if __name__ == "__main__":
    main()
