"""Holds `check --standard` and `write --standard` against the real gates, on code as it is.

    python -m tests.benchmarks.gate [FOLDER...] [--class-path PATH] [--standard NAME] [--verbose]

Each folder is a module's source root, and is copied first. With none, it takes the JDK's
`java.base`. The class path has what the modules need to compile.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks import jdk
from tests.javadoc import gates
from tests.support import is_subsequence

HEADER = (
    "| Code | Files | Gate | Findings | Gone | New | Class files | Predicted | Predictions right "
    "| Time of `check` | Its CPU time |\n" + "|---" * 11 + "|"
)


def javagist(*arguments):
    command = [sys.executable, "-m", "javagist", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def timed(work, *arguments):
    """Also the time that passed, and the CPU time of the programs that it ran."""

    def clocks():
        return time.perf_counter(), os.times().children_user + os.times().children_system

    start = clocks()
    return work(*arguments), [now - then for now, then in zip(clocks(), start, strict=True)]


def measure(name, folder, standard, options, classes, verbose):
    """`classes` are those of the untouched code."""
    scratch, files = folder.parent / "out", sorted(folder.rglob("*.java"))
    chosen = (folder, "--standard", standard, "--include-tests")
    before, their_time = timed(gates.reported, standard, files, scratch / "gate", *options)
    rows, our_time = timed(javagist, "check", *chosen, "--format", "jsonl")
    guessed = gates.predicted(rows)
    real, ours = before.of(*gates.MISSING), guessed.of(*gates.MISSING)
    old = [file.read_bytes() for file in files]
    told = javagist("write", *chosen)
    assert all(map(is_subsequence, old, (file.read_bytes() for file in files)))
    assert javagist("write", *chosen).startswith("Wrote 0 comments in")
    after = gates.reported(standard, files, scratch / "gate", *options)
    left, new = after.of(*gates.MISSING), after.beyond(before)
    is_same = gates.class_files(files, scratch / "classes", *options) == classes
    agreed = (real & ours).total()
    cells = [name, f"{len(files):,}", standard, f"{real.total():,}"]
    cells += [share(real.total() - left.total(), real.total()), new.total()]
    cells += ["identical" if is_same else "DIFFER", share(agreed, real.total())]
    cells += [share(agreed, ours.total())]
    cells += [f"{a / b:.2f} of {b:.0f} s" for a, b in zip(our_time, their_time, strict=True)]
    print("", *cells, "", sep=" | ", flush=True)
    if verbose:
        print(*told.splitlines()[-3:], sep="\n")
        others = after.of("constructor").total(), after.of("wording").total()
        print("implicit constructors: {}; forbidden wordings: {}".format(*others))
        kinds = (*gates.MISSING, "constructor", "wording")
        show("missed", before.of(*kinds) - guessed.of(*kinds), before)
        show("spurious", guessed.of(*kinds) - before.of(*kinds), guessed)
        show("left", left, after)
        show("new", new, after)


def share(part, whole):
    return f"{int(1000 * part / whole) / 10}%" if whole else "–"  # noqa: RUF001


def show(label, findings, among):
    for finding in findings:
        print(f"{label}: {among.lines[finding]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--class-path", default="")
    parser.add_argument("--standard", choices=["doclint", "google"], help="by default, both")
    parser.add_argument("--keep", type=Path, help="a folder to leave the written copies in")
    parser.add_argument("--verbose", action="store_true", help="list each disagreement")
    arguments = parser.parse_args()
    print(HEADER)
    for original in arguments.folders or [None]:
        name, classes = original.name if original else "java.base", None
        for standard in [arguments.standard] if arguments.standard else ["doclint", "google"]:
            with tempfile.TemporaryDirectory() as temporary:
                scratch = (arguments.keep or Path(temporary)).resolve() / f"{name}-{standard}"
                shutil.rmtree(scratch, ignore_errors=True)
                folder = scratch / name
                if original:
                    shutil.copytree(original, folder)
                    options = ("-cp", arguments.class_path)
                else:
                    jdk.extract_as_written(scratch, ("java.base/",))
                    options = ("--patch-module", f"java.base={folder}")
                # A module's descriptor would ask for its libraries as modules.
                (folder / "module-info.java").unlink(missing_ok=True)
                files = sorted(folder.rglob("*.java"))
                classes = classes or gates.class_files(files, scratch / "before", *options)
                measure(name, folder, standard, options, classes, arguments.verbose)


if __name__ == "__main__":
    main()
