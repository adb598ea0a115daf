"""The findings of the real gates and of `check --standard`, in one form that can be compared.

A finding is placed by its declaration's number in the file, which comments do not change.
"""

import json
import re
from bisect import bisect_right
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from javagist.java.declarations import declarations
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.javadoc.headers import header_of
from tests.javadoc import java_tools

MISSING = ("comment", "summary", "tag", "description")
"""The kinds of a missing comment, tag, summary or full stop."""
_KINDS = {
    r"no comment|Missing a Javadoc comment": "comment",
    r"no main description|empty comment|Summary javadoc is missing|First sentence of Javadoc"
    r"|Summary of Javadoc is missing": "summary",
    r"no @(param|return|throws)": "tag",
    r"no description for|At-clause should have a non-empty": "description",
    r"use of default constructor": "constructor",
    r"Forbidden summary fragment": "wording",
}
_RULES = {
    "missing-javadoc": "comment",
    "misplaced-javadoc": "comment",
    "missing-summary": "summary",
    "missing-full-stop": "summary",
    "missing-param": "tag",
    "missing-return": "tag",
    "missing-throws": "tag",
    "missing-tag-description": "description",
    "implicit-constructor": "constructor",
    "forbidden-summary": "wording",
}


class Finding(NamedTuple):
    path: str
    declaration: int
    kind: str
    """One of `_KINDS`, or else the tool's message."""
    tag: str = ""


class Findings(Counter):
    """`lines` has a place for each, to show to a person."""

    def __init__(self, rows=()):
        super().__init__()
        self.lines = {}
        number_at = cache(_numbering)
        for path, line, kind, message in rows:
            tag = re.search(r"@\w+(?: for(?= ))?(?: \S+)?", message)[0] if kind == "tag" else ""
            tag = re.sub(r" for(?= )|[\w$]+\.| \(by$", "", tag)
            finding = Finding(str(path), number_at(path)(int(line)), kind, tag)
            self[finding] += 1
            self.lines[finding] = f"{path}:{line}: {message}"

    def of(self, *kinds):
        return Counter({one: count for one, count in self.items() if one.kind in kinds})

    def beyond(self, other):
        return Counter(dict(self)) - Counter(dict(other))


def reported(standard, files, scratch, *options):
    """By the real tool. Of Checkstyle's rules, those for Javadoc and for the length of lines."""
    listed = java_tools.listed(files, scratch)
    if standard == "doclint":
        limits = ("-Xmaxwarns", 10**7, "-Xmaxerrs", 10**7, "-XDshould-stop.ifError=GENERATE")
        arguments = ("-proc:none", "-Xlint:none", "-Xdoclint:all/protected", *limits, *options)
        _, output = java_tools.run("javac", *arguments, "-d", scratch, listed)
        rows = re.findall(r"^(.+\.java):(\d+): (?:warning|error): (?!\[)(.*)", output, re.M)
    else:
        _, output = java_tools.run("checkstyle", "-c", "/google_checks.xml", listed)
        assert "Audit done" in output, output[:2000]
        rows = re.findall(r"^\[\w+\] (.+\.java):(\d+)(?::\d+)?: (.*)", output, re.M)
        rows = [row for row in rows if java_tools.JAVADOC_CHECK.search(row[2].rpartition("[")[2])]
    return Findings([(path, line, _kind(message), message) for path, line, message in rows])


def predicted(json_lines):
    """By `check`."""
    rows = map(json.loads, json_lines.splitlines())
    return Findings([(r["path"], r["line"], _RULES[r["rule"]], r["message"]) for r in rows])


def class_files(files, out, *options):
    arguments = ("-g:none", "-proc:none", "-nowarn", *options, "-d", out)
    status, output = java_tools.run("javac", *arguments, java_tools.listed(files, out))
    assert status == 0, output[:4000]
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*.class")}


def _kind(message):
    kinds = (kind for pattern, kind in _KINDS.items() if re.match(pattern, message))
    return next(kinds, re.sub(r"\d[\d,]*", "N", message))


def _numbering(path):
    """From a line to the last declaration that starts by it. Of several on one, the first."""
    source = parse(Path(path).read_bytes())
    found = [*filter(None, [header_of(Unit(source, ""))]), *declarations(source)]
    line_of = source.lines.line_of
    starts = [line_of((one.doc_nodes or [one.node])[0].start_byte) + 1 for one in found]
    return lambda line: (
        starts.index(starts[max(bisect_right(starts, line) - 1, 0)]) if starts else 0
    )
