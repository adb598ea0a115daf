"""Writes Javadoc into whole projects, and checks with the real tools that nothing was harmed.

    python -m tests.benchmarks.harmless [FOLDER...]

Each folder is copied and stripped of Javadoc first. With none, it takes the JDK's `java.base`, and
also compiles it before and after.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from javagist.java.tokens import code_tokens
from tests.benchmarks import jdk
from tests.javadoc import java_tools
from tests.support import is_subsequence


def write(folder):
    command = [sys.executable, "-m", "javagist", "write", folder, "--tags", "--min-confidence", "0"]
    done = subprocess.run(command, capture_output=True, text=True)
    print(done.stdout + done.stderr, end="")
    assert done.returncode == 0
    return done.stdout


def check_bytes(folder, files):
    before = [file.read_bytes() for file in files]
    write(folder)
    for file, old in zip(files, before, strict=True):
        new = file.read_bytes()
        assert old == new or (is_subsequence(old, new) and code_tokens(old) == code_tokens(new)), (
            file
        )
    assert write(folder).startswith("Wrote 0 comments")
    print(f"{len(files):,} files: every byte kept, and a second run changed nothing")


def check_compiled(folder, files, scratch, options):
    before, _ = java_tools.compile_with_doclint(files, scratch / "before", *options)
    check_bytes(folder, files)
    after, findings = java_tools.compile_with_doclint(files, scratch / "after", *options)
    assert before == after
    print(
        f"{len(after):,} identical class files; {len(findings)} doclint findings",
        *findings,
        sep="\n",
    )


def check_style(files, scratch):
    """On copies that google-java-format has formatted first."""
    scratch.mkdir()
    copies = [Path(shutil.copy(file, scratch / f"F{n}.java")) for n, file in enumerate(files)]
    for copy in copies:
        java_tools.strip_javadoc(copy)
    java_tools.google_format(copies, scratch)
    write(scratch)
    findings = java_tools.checkstyle_findings(copies, scratch)
    written = [doc for copy in copies for doc in java_tools.doc_comments(copy)]
    java_tools.google_format(copies, scratch)
    formatted = [doc for copy in copies for doc in java_tools.doc_comments(copy)]
    changed = [f"{a}\n{b}" for a, b in zip(written, formatted, strict=True) if a != b]
    print(f"{len(findings)} Checkstyle findings; {len(changed)} comments reformatted")
    print(*findings, *changed, sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--compile", action="store_true", help="plain javac compiles the folders")
    parser.add_argument("--style-every", type=int, default=10, help="style-check every Nth file")
    arguments = parser.parse_args()
    for original in arguments.folders or [None]:
        with tempfile.TemporaryDirectory() as name:
            print(f"== {original or 'java.base'}")
            scratch, options = Path(name), ()
            folder = scratch / "java.base"
            if original:
                shutil.copytree(original, folder)
                files = sorted(folder.rglob("*.java"))
                for file in files:
                    java_tools.strip_javadoc(file)
            else:
                files = jdk.extract(scratch, "java.base/")
                options = ("--patch-module", f"java.base={folder}")
            files = [file for file in files if "-info" not in file.name]
            if arguments.compile or not original:
                check_compiled(folder, files, scratch, options)
            else:
                check_bytes(folder, files)
            check_style(files[:: arguments.style_every], scratch / "style")


if __name__ == "__main__":
    main()
