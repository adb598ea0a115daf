"""`--standard` against the real javac and Checkstyle."""

import shutil
from pathlib import Path

import pytest

from tests.javadoc import gates
from tests.support import CASES, is_subsequence, save_files

HERE = Path(__file__).parent
SOURCES = [HERE / "Gaps.java", HERE / "Corners.java", CASES / "TypeKinds.java"]


@pytest.fixture
def files(tmp_path):
    save_files(tmp_path / "src", {"a/package-info.java": "package a;\n"})
    for source in SOURCES:
        shutil.copy(source, tmp_path / "src")
    return sorted((tmp_path / "src").rglob("*.java"))


@pytest.mark.parametrize("standard", ["doclint", "google"])
def test_check_predicts_the_gate_and_write_passes_it(javagist, tmp_path, files, standard):
    chosen, kinds = (
        (tmp_path / "src", "--standard", standard),
        (*gates.MISSING, "constructor", "wording"),
    )
    old, classes = [file.read_bytes() for file in files], gates.class_files(files, tmp_path / "a")
    before = gates.reported(standard, files, tmp_path / "gate")
    predicted = gates.predicted(javagist("check", *chosen, "--format", "jsonl").stdout)
    assert predicted.of(*kinds) == before.of(*kinds) != {}

    assert javagist("write", *chosen).exit_code == 0
    after = gates.reported(standard, files, tmp_path / "gate")
    left = gates.predicted(javagist("check", *chosen, "--format", "jsonl").stdout)
    assert not after.beyond(before)
    assert after.of(*kinds) == left.of(*kinds)
    assert all("(by hand: " in line for line in left.lines.values())
    assert [left.lines[one].split()[1] for one in left.of(*gates.MISSING)] == ["oldTotal"]
    assert all(map(is_subsequence, old, (file.read_bytes() for file in files)))
    assert gates.class_files(files, tmp_path / "b") == classes
    assert javagist("write", *chosen).stdout.startswith("Wrote 0 comments in 0 files.")
