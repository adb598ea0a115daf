import itertools
import subprocess
import zipfile

import pytest
from typer.testing import CliRunner

from javagist_training.cli.main import app

SHARED = "/** Flushes the shared cache. */ void flushShared() { cache.flush(); }"


def run(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)


def java(nouns, extra=""):
    pairs = itertools.product(["load", "remove", "print", "validate"], nouns.split())
    members = [
        f"/** {verb.title()}s the {noun}. */ void {verb}{noun.title()}() {{ {noun}.{verb}(); }}"
        for verb, noun in pairs
    ]
    return "class Store {\n" + "\n".join([*members, extra, "int size;"]) + "\n}"


@pytest.fixture(name="run")
def run_fixture():
    return run


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """A clone to train on, a folder to validate on and a jar to test on."""
    root = tmp_path_factory.mktemp("corpus")
    files = {
        "us/clone/Store.java": java("user file key order item page card note", SHARED),
        "us/clone/src/test/Helper.java": java("fixture", "void checksFixture() {}"),
        "us/clone/Made.java": "// DO NOT EDIT\n" + java("machine"),
        "us/folder/Store.java": java("ticket basket"),
        "google/guice/Store.java": java("binding"),
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    git = ["git", "-C", root / "us/clone", "-c", "user.name=t", "-c", "user.email=t@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Add", "--no-gpg-sign"]):
        subprocess.run([*git, *command], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    (root / "us/clone/Store.java").write_text(java("uncommitted"))
    with zipfile.ZipFile(root / "sources.jar", "w") as jar:
        jar.writestr("a/Store.java", java("lamp", SHARED))
    (root / "projects.tsv").write_text(
        f"project\tsplit\tcommit\tpath\nus/clone\ttrain\t{commit}\nus/folder\tvalid\n"
        "google/guice\ttrain\njar\ttest\t\tsources.jar\n"
    )
    assert (
        run("corpus", root, "--manifest", root / "projects.tsv", "--out", root / "out").exit_code
        == 0
    )
    return root / "out"


@pytest.fixture(scope="session")
def encoded(corpus):
    assert run("encode", corpus, "--out", corpus.with_name("encoded")).exit_code == 0
    return corpus.with_name("encoded")
