import csv
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from javagist.java.declarations import methods
from javagist.java.syntax import parse
from tests.support import CASES, EXAMPLE, is_subsequence

with (CASES / "expected.tsv").open(encoding="utf-8") as table:
    EXPECTED = list(csv.DictReader(table, delimiter="\t"))
ALL = ("--min-confidence", "0")


@pytest.fixture
def example(tmp_path):
    return tmp_path / shutil.copy(EXAMPLE, tmp_path)


@pytest.mark.parametrize("options", [(), ("--tags",)], ids=["sentence", "tags"])
@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: row["file"])
def test_case(javagist, tmp_path, row, options):
    path = tmp_path / shutil.copy(CASES / row["file"], tmp_path)
    encoding = "shift_jis" if "ShiftJis" in path.name else "utf-8"
    options = (*options, *ALL, *(("--encoding", encoding) if encoding != "utf-8" else ()))

    def declarations():
        text = path.read_bytes().decode(encoding, "surrogateescape")
        return list(methods(parse(text.encode(errors="surrogateescape"))))

    before, old = path.read_bytes(), declarations()
    assert javagist("write", path, *options).exit_code == 0
    after, new = path.read_bytes(), declarations()
    changed = [f"{a.name}:{a.line}" for a, b in zip(old, new, strict=True) if a.doc != b.doc]
    assert "; ".join(changed) == row["gets a comment"].strip("-")
    assert is_subsequence(before, after)
    if b"\r\n" in before and not re.search(rb"(?<!\r)\n", before):
        assert not re.search(rb"(?<!\r)\n", after)
    assert javagist("write", path, *options).exit_code == 0
    assert path.read_bytes() == after


@pytest.mark.parametrize(
    "content",
    [
        (CASES / "ShiftJisLabels.java").read_bytes(),
        "class A { void größe() {} }".encode("latin-1"),
        "class A { void f() {} }".encode("utf-16"),
        "class A { void f() {} }".encode("utf-16-be"),
    ],
    ids=["shift_jis", "latin-1 name", "utf-16", "utf-16 without a mark"],
)
def test_another_encoding_names_the_option(javagist, tmp_path, content):
    (tmp_path / "A.java").write_bytes(content)
    result = javagist("write", tmp_path, *ALL)
    assert result.exit_code == 2
    assert (
        "A.java: cannot be read as Java in utf-8; give its encoding with --encoding"
        in result.stderr
    )
    assert (tmp_path / "A.java").read_bytes() == content


def test_utf_16_with_the_option(javagist, tmp_path):
    path = tmp_path / "A.java"
    path.write_bytes("\ufeffclass A { void f() {} }".encode("utf-16-be"))
    javagist("write", path, "--encoding", "utf-16-be", *ALL)
    assert (
        path.read_bytes().decode("utf-16-be")
        == "\ufeffclass A { /** Does nothing. */ void f() {} }"
    )


def test_it_counts_what_it_wrote_and_skipped(javagist, tmp_path):
    shutil.copy(CASES / "Nesting.java", tmp_path)
    assert javagist("write", tmp_path, *ALL, "--visibility", "package").stdout.splitlines() == [
        "Wrote 3 comments in 1 file.",
        "Skipped 4 in an anonymous class, a local class or an enum constant, 2 marked @Override, "
        "1 below the chosen visibility.",
    ]


def test_unsure_summaries_are_not_written(javagist, example):
    result = javagist("write", example, "--min-confidence", "1")
    assert "9 below the minimum confidence" in result.stdout
    assert example.read_bytes() == EXAMPLE.read_bytes()


@pytest.mark.parametrize("name", ["CommentShapes.java", "CrlfTabs.java", "Latin1Menu.java"])
def test_the_diff_is_what_would_be_written(javagist, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    patched = tmp_path / shutil.copy(CASES / name, "my file.java")
    written = tmp_path / shutil.copy(CASES / name, tmp_path)
    patch = javagist("write", patched.name, "--diff", "--tags", *ALL).stdout_bytes
    assert patched.read_bytes() == written.read_bytes()
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, check=True)
    javagist("write", written, "--tags", *ALL)
    assert patched.read_bytes() == written.read_bytes() != (CASES / name).read_bytes()


def test_the_settings_file_applies_and_options_beat_it(javagist, example):
    example.with_name("javagist.toml").write_text(
        'tags = true\nmin-confidence = 0\ncomment-style = "markdown"\n'
    )
    assert "+  /// @param file the file" in javagist("write", example, "--diff").stdout
    assert "@param" not in javagist("write", example, "--diff", "--no-tags").stdout


def test_mode_and_symlink_survive(javagist, example):
    link = example.with_name("Link.java")
    link.symlink_to(example.name)
    example.chmod(0o640)
    assert "Wrote 9 comments in 1 file." in javagist("write", link, example, *ALL).stdout
    assert link.is_symlink()
    assert example.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir(example.parent)) == ["Inventory.java", "Link.java"]


def test_a_read_only_file_is_named_and_the_rest_are_done(javagist, example):
    other = example.parent / shutil.copy(example, example.with_name("Other.java"))
    example.chmod(0o444)
    result = javagist("write", example.parent, *ALL)
    assert result.exit_code == 2
    assert f"{example}: is read-only" in result.stderr
    assert example.read_bytes() == EXAMPLE.read_bytes() != other.read_bytes()


def test_a_file_changed_meanwhile_is_kept(javagist, example, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: example.write_text("class Newer {}"))
    result = javagist("write", example, *ALL)
    assert f"{example}: changed while" in result.stderr
    assert example.read_text() == "class Newer {}"


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (1000, 1000))", 2),
        ("import os; os.fsync = lambda _: os.kill(os.getpid(), 9)", -signal.SIGKILL),
    ],
    ids=["no room", "killed"],
)
def test_a_failed_write_leaves_the_old_content(example, fault, status):
    program = f"{fault}; import javagist.__main__"
    command = [sys.executable, "-B", "-c", program, "write", example, *ALL]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status
    assert status < 0 or f"{example}: File too large" in done.stderr
    assert example.read_bytes() == EXAMPLE.read_bytes()


def test_a_file_over_the_limit_is_refused(javagist, tmp_path):
    (tmp_path / "Big.java").write_bytes(b" " * 10_000_001)
    assert "Big.java: is over the limit of 10 MB" in javagist("write", tmp_path).stderr
