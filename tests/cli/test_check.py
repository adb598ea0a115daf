import json
import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "My A.java").write_text(
        "class A {\n/** Said. */ public void said() {}\nint getSize() { return 1; }\n"
        "@Override public void run() {}\n}"
    )


def test_text(javagist):
    result = javagist("check", ".")
    assert result.exit_code == 0
    assert (
        result.stdout
        == "My A.java:3: getSize has no doc comment\nJavadoc coverage: 50.0% (1 of 2)\n"
    )


@pytest.mark.parametrize(
    ("options", "status"),
    [("50", 0), ("50.1", 1), ("100 --skip-accessors", 0), ("100 --visibility public", 0)],
)
def test_fail_under(javagist, options, status):
    assert javagist("check", ".", "--fail-under", *options.split()).exit_code == status


def test_json_lines(javagist):
    row = json.loads(javagist("check", ".", "--format", "jsonl").stdout)
    assert row == {"path": "My A.java", "line": 3, "name": "getSize"}


def test_sarif(javagist):
    (run,) = json.loads(javagist("check", ".", "--format", "sarif").stdout)["runs"]
    (result,) = run["results"]
    assert result["ruleId"] == run["tool"]["driver"]["rules"][0]["id"]
    place = result["locations"][0]["physicalLocation"]
    assert place == {"artifactLocation": {"uri": "My%20A.java"}, "region": {"startLine": 3}}


def test_it_loads_no_model():
    command = [sys.executable, "-X", "importtime", "-m", "javagist", "check", "."]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " tree_sitter\n" in imports
    assert " torch\n" not in imports
