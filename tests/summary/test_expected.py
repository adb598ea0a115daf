"""The shipped model's sentences, against a file of them that shows what a change does."""

import re
from pathlib import Path

from javagist.java.declarations import declarations
from javagist.java.syntax import parse
from javagist.javadoc.policy import CONFIDENT
from javagist.summary.brief import Brief

EXPECTED = Path(__file__).with_name("Expected.java")


def test_the_summaries_are_the_expected_ones(summariser, request):
    lines = re.sub(r" *// => .*\n", "", EXPECTED.read_text()).splitlines(keepends=True)
    found = list(declarations(parse("".join(lines).encode())))
    for method, summary in zip(found, summariser.summarise([*map(Brief.of, found)]), strict=True):
        shown = "" if summary.confidence >= CONFIDENT else "(not written) "
        said = (shown if summary.is_likely else "(not shown) ") + summary.text
        lines[method.line - 1] = f"  // => {said}\n{lines[method.line - 1]}"
    if request.config.getoption("--update-expected"):
        EXPECTED.write_text("".join(lines))
    assert "".join(lines) == EXPECTED.read_text()
