import subprocess

import pytest

from javagist.workspace.finding import java_files

FILES = [
    "A.java",
    "build/B.java",
    "src/build/C.java",
    "src/D.java",
    "src/Gen1.java",
    "src/GenKeep.java",
]
FILES += ["src/deep/E.java", "src/deep/Local.java", "src/notes.txt", "lib/F.java"]


@pytest.fixture
def repository(tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    for name in FILES:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / ".gitignore").write_bytes(b"/build/\r\nGen*.java\r\n!\r\nodd\\\r\n")
    (tmp_path / "src/.gitignore").write_text("!GenKeep.java\ndeep/Local.java\n")
    (tmp_path / ".git/info").mkdir(exist_ok=True)
    (tmp_path / ".git/info/exclude").write_text("lib\n")
    return tmp_path


@pytest.mark.parametrize("start", [".", "src", "src/deep"])
def test_it_agrees_with_git(repository, start):
    command = ["git", "ls-files", "--others", "--exclude-standard", "*.java"]
    listed = subprocess.check_output(command, cwd=repository / start, text=True).split()
    found = java_files([repository / start], pytest.fail)
    assert sorted(found) == sorted(repository / start / name for name in listed)


def test_what_is_named_is_taken_once(repository):
    named = [repository / "src/Gen1.java", repository / "build", repository / "build/B.java"]
    assert java_files(named, pytest.fail) == [named[0], named[2]]


def test_links_to_folders_are_not_followed(repository):
    (repository / "src/deep/up").symlink_to("..")
    assert java_files([repository / "src/deep"], pytest.fail) == [repository / "src/deep/E.java"]
