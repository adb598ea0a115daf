import json
import subprocess
import sys
from pathlib import Path

import pytest

from javagist.concerns.classifier import SHIPPED
from javagist.workspace import java_file

SAMPLE = """/** This class is not thread-safe. */
class Vault {
  int count; // Guarded by the lock, to avoid a race.
  /** Returns the key of the map. The password must never be logged, for security reasons. */
  String key() {
    new Runnable() {
      // Only administrators are allowed to [delete](users).
      public void run() {}
    };
    // FIXME: this leaks the connection if it fails.
    check(); // Checks whether the player has the given permission.
    return next(); // Read the next token of the signature.
  }
}
"""


@pytest.fixture
def sample(tmp_path):
    (tmp_path / "Vault.java").write_text(SAMPLE)
    return tmp_path / "Vault.java"


def rows(javagist, *arguments):
    lines = javagist("concerns", *arguments, "--format", "jsonl").stdout.splitlines()
    return list(map(json.loads, lines))


def test_each_concern_has_its_line_category_kind_and_method(javagist, sample):
    found = rows(javagist, sample)
    assert [(row["line"], row["category"], row["kind"], row["method"]) for row in found] == [
        (1, "reliability", "requirement", None),
        (3, "reliability", "requirement", None),
        (4, "security", "requirement", "key"),
        (7, "security", "requirement", "run"),
        (10, "reliability", "weakness", "key"),
    ]
    assert list(found[2]) == ["path", "line", "category", "text", "method", "confidence", "kind"]
    assert found[2]["text"] == "The password must never be logged, for security reasons."


def test_text_lists_weaknesses_first(javagist, sample):
    first, second, *_ = javagist("concerns", sample).stdout.splitlines()
    assert first.startswith(f"{sample}:10: reliability weakness in key: FIXME: this leaks")
    assert second == f"{sample}:1: reliability requirement: This class is not thread-safe."


def test_admitted_holes_are_weaknesses(javagist):
    found = rows(javagist, Path(__file__).with_name("Weaknesses.java"))
    assert [(row["line"], row["category"], row["kind"]) for row in found] == [
        (line, "security", "weakness") for line in (4, 6, 8, 10)
    ]


def test_descriptions_are_listed_when_asked_for(javagist, sample):
    *_, last = rows(javagist, sample, "--descriptions")
    assert (last["line"], last["category"], last["kind"]) == (11, "security", "description")


def test_only_a_file_with_a_flag_is_parsed(javagist, sample, monkeypatch):
    parsed, parse = [], java_file.parse
    monkeypatch.setattr(java_file, "parse", lambda data: parsed.append(data) or parse(data))
    sample.with_name("Plain.java").write_text("/** Paints the wall. */ class Plain {}")
    assert len(rows(javagist, sample.parent)) == 5
    assert parsed == [sample.read_bytes()]


def test_a_sentence_of_both_categories_gives_two_lines(javagist, sample):
    found = rows(javagist, sample, "--min-confidence", 0)
    assert [row["category"] for row in found] == ["security", "reliability"] * 8


def test_sarif_warns_of_weaknesses_and_keeps_text_from_becoming_a_link(javagist, sample):
    (run,) = json.loads(javagist("concerns", sample, "--format", "sarif").stdout)["runs"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == ["security", "reliability"]
    assert [result["level"] for result in run["results"]] == ["note"] * 4 + ["warning"]
    assert run["results"][3]["ruleId"] == "security"
    assert run["results"][3]["message"]["text"].endswith(r"\[delete\](users).")


def test_it_needs_neither_torch_nor_scikit_learn_and_is_small(sample):
    barred = "import sys; sys.modules.update(torch=None, sklearn=None, gensim=None)"
    line = [sys.executable, "-c", f"{barred}; import javagist.__main__", "concerns", sample]
    assert subprocess.check_output(line).count(b"\n") == 5
    assert b'".[topics]"' in subprocess.run([*line, "--topics"], capture_output=True).stderr
    assert SHIPPED.stat().st_size < 5_000_000


def test_topics_are_matched_to_categories(javagist, tmp_path, sample):
    assert "at least 20 comments" in javagist("concerns", sample, "--topics").stderr
    themes = ["password login credentials", "retry crash recover", "pixel colour brush"]
    comments = (f"/* {themes[n % 3]} {n} */" for n in range(60))
    sample.write_text("\n".join(comments))
    found = rows(javagist, tmp_path, "--topics")
    assert sum(row["share"] for row in found) == pytest.approx(1, abs=0.01)
    assert "security" in next(r for r in found if "password" in r["words"][:3])["categories"]
    assert next(row for row in found if "pixel" in row["words"][:3])["categories"] == []
