import shutil
from pathlib import Path

import pytest

from tests.benchmarks import jdk
from tests.javadoc import java_tools
from tests.support import CASES, EXAMPLE

AWKWARD = ["Annotated", "Literals", "Nesting", "Signatures", "TypeKinds", "WideCharacters"]
FROM_THE_JDK = ["util/ArrayDeque", "util/Optional", "util/Properties", "net/URI", "time/Duration"]
WRITE = ("--tags", "--min-confidence", "0")


@pytest.fixture
def awkward(tmp_path):
    originals = [EXAMPLE, *(CASES / f"{name}.java" for name in AWKWARD)]
    return [Path(shutil.copy(original, tmp_path)) for original in originals]


@pytest.fixture
def real(tmp_path):
    return jdk.extract(tmp_path, *(f"java.base/java/{name}.java" for name in FROM_THE_JDK))


@pytest.mark.parametrize("style", ["block", "markdown"])
@pytest.mark.parametrize("sources", ["awkward", "real"])
def test_same_class_files_and_a_clean_doclint(javagist, tmp_path, request, sources, style):
    files = request.getfixturevalue(sources)
    (tmp_path / "javagist.toml").write_text(f'comment-style = "{style}"')
    options = ("--patch-module", f"java.base={tmp_path / 'java.base'}") if sources == "real" else ()
    before, _ = java_tools.compile_with_doclint(files, tmp_path / "before", *options)
    assert javagist("write", *files, *WRITE).exit_code == 0
    after, findings = java_tools.compile_with_doclint(files, tmp_path / "after", *options)
    assert all(any(java_tools.doc_comments(file)) for file in files)
    assert before == after != {}
    assert [finding for finding in findings if "no @param for \U0001d45f" not in finding] == []


def test_googles_formatter_and_style_rules(javagist, tmp_path, awkward, real):
    files = [file for file in awkward + real if file.stem != "WideCharacters"]  # It rejects this.
    java_tools.google_format(files, tmp_path)
    assert javagist("write", *files, *WRITE).exit_code == 0
    assert java_tools.checkstyle_findings(files, tmp_path) == []
    written = [java_tools.doc_comments(file) for file in files]
    java_tools.google_format(files, tmp_path)
    assert [java_tools.doc_comments(file) for file in files] == written


def test_the_tools_do_find_a_bad_comment(tmp_path):
    path = tmp_path / "Bad.java"
    path.write_text(
        "class Bad {\n  /**\n   * lower case\n   * @param a\n   */\n  void f(int a) {}\n}\n"
    )
    assert len(java_tools.checkstyle_findings([path], tmp_path)) >= 3
    assert java_tools.compile_with_doclint([path], tmp_path / "out")[1]
