"""`--standard` and `--only-useful`. `tests/javadoc/test_gates.py` asks the real gates."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT, git, save_files

GAPS = (ROOT / "tests/javadoc/Gaps.java").read_text()


@pytest.fixture(autouse=True)
def gaps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save_files(tmp_path, {"Gaps.java": GAPS})
    return tmp_path / "Gaps.java"


def rows(javagist, *options):
    lines = javagist("check", ".", "--format", "jsonl", *options).stdout.splitlines()
    return list(map(json.loads, lines))


def test_both_standards_fill_the_gaps(javagist, gaps):
    javagist("write", ".", "--standard", "doclint")
    assert "comment.\n\n  public String toString" in gaps.read_text()
    javagist("write", ".", "--standard", "google")
    text = gaps.read_text()
    assert "@return the distance already covered, in metres" in text
    unwrapped = text.replace("\n   * ", " ")
    assert unwrapped.count("Excludes the last point, which belongs to the next leg.") == 2
    assert "   * Adds up the weights.\n   *\n   * @param weights " in text
    assert "   * Returns the number of stops.\n   *\n   * @return the number of stops\n" in text
    assert "  }\n\n  @Deprecated\n  /** Returns the old total. */\n  public int" in text
    assert "  /** {@inheritDoc} */\n  public void run()" in text
    heads = ["<T>", "row", "value", "weights", "from"]
    assert [line.split()[2] for line in text.splitlines() if " * @param" in line] == heads


def test_check_says_what_insertion_cannot_mend(javagist):
    found = rows(javagist, "--standard", "doclint")
    assert [(row["rule"], row["name"]) for row in found if not row["mendable"]] == [
        ("implicit-constructor", "Gaps"),
        ("misplaced-javadoc", "oldTotal"),
    ]
    result = javagist("check", ".", "--standard", "doclint", "--fail-under", 100)
    assert result.stdout.endswith("Findings: 15, with 2 to mend by hand\n")
    assert result.exit_code == 1


def test_doclint_counts_each_name_of_a_field(javagist, gaps):
    gaps.write_text("/** A. */\npublic interface Gaps {\n  int X = 1,\n      Y = 2;\n}\n")
    found = rows(javagist, "--standard", "doclint")
    assert [(row["name"], row["line"]) for row in found] == [("X", 3), ("Y", 4)]
    assert "Wrote 1 comment in" in javagist("write", ".", "--standard", "doclint").stdout


def test_each_sarif_result_has_its_rule(javagist):
    log = javagist("check", ".", "--standard", "doclint", "--format", "sarif").stdout
    (run,) = json.loads(log)["runs"]
    used = {result["ruleId"] for result in run["results"]}
    assert {"missing-param", "missing-summary"} < used
    assert used < {rule["id"] for rule in run["tool"]["driver"]["rules"]}


def test_without_a_standard_a_misplaced_comment_gets_no_rival(javagist, gaps):
    assert [row["name"] for row in rows(javagist)] == ["getCovered", "getPoints", "oldTotal"]
    assert "oldTotal has a misplaced doc comment" in javagist("check", ".").stdout
    assert "1 with a misplaced comment" in javagist("write", ".", "--min-confidence", 0).stdout
    assert "  }\n\n  @Deprecated\n" in gaps.read_text()


def test_the_setting_and_its_override(javagist, tmp_path):
    expected = rows(javagist, "--standard", "google"), rows(javagist)
    save_files(tmp_path, {"javagist.toml": 'standard = "google"\nvisibility = "package"'})
    assert (rows(javagist), rows(javagist, "--standard", "none")) == expected


@pytest.mark.parametrize("option", ["--only-useful", "--skip-accessors", "--visibility=public"])
def test_a_standard_is_not_narrowed(javagist, option):
    result = javagist("write", ".", "--standard", "google", option)
    assert (result.exit_code, option.partition("=")[0] in result.stderr) == (2, True)


def test_the_least_sure_are_listed_at_their_new_lines(javagist, gaps):
    output = javagist("write", ".", "--standard", "doclint", "--min-confidence", 1).stdout
    listed = [line.split(":")[1:3] for line in output.splitlines() if line.startswith("Gaps.java")]
    lines = gaps.read_text().splitlines()
    assert len(listed) == 8
    assert all(name.strip() in lines[int(line) - 1] for line, name in listed)


def test_a_plan_and_a_patch_give_what_write_does(javagist, gaps, tmp_path):
    options = ("write", ".", "--standard", "doclint")
    patch = javagist(*options, "--diff").stdout_bytes
    javagist(*options, "--plan", "plan.json")
    assert (
        javagist("apply", "plan.json").stdout == "Wrote 8 comments and additions to 2 in 1 file.\n"
    )
    applied = gaps.read_text()
    gaps.write_text(GAPS)
    git(tmp_path, "apply", input=patch)
    assert gaps.read_text() == applied != GAPS


def test_a_generated_file_is_reported_and_left_alone(javagist, gaps):
    gaps.write_text("// DO NOT EDIT\n" + GAPS)
    assert {row["mendable"] for row in rows(javagist, "--standard", "google")} == {False}
    assert javagist("write", ".", "--standard", "google").stdout.startswith("Wrote 0 comments")


def test_since_keeps_to_the_changed_declarations(javagist, gaps, tmp_path):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "a"]):
        git(tmp_path, *arguments)
    gaps.write_text(GAPS.replace("= 30", "= 60").replace("NORTH,", "NORTH, EAST,"))
    found = rows(javagist, "--standard", "doclint", "--since", "HEAD")
    assert [row["name"] for row in found] == ["MAX_RETRY_DELAY_SECONDS", "EAST"]


def test_only_useful(javagist):
    Path("Gaps.java").write_text(
        GAPS.replace("  public void run", "  void close() { a(); }\n void run")
    )
    output = javagist("write", ".", "--only-useful", "--min-confidence", 0).stdout
    text = Path("Gaps.java").read_text()
    assert "would only repeat the signature" in output
    assert text.count("in metres") == 2
    assert "  }\n\n  void close()" in text


def test_check_loads_no_model():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "javagist",
        "check",
        "--standard=google",
        ".",
    ]
    assert (
        " torch\n" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr
    )
