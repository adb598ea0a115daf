"""Findings as a SARIF 2.1.0 log, for code-scanning services."""

import os
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote


class Finding(NamedTuple):
    rule: str
    path: Path
    line: int
    message: str


def sarif_log(rules: dict[str, str], findings: Iterable[Finding]) -> dict[str, Any]:
    """`rules` maps each rule's id to its description."""
    driver = {
        "name": "javagist",
        "version": version("javagist"),
        "rules": [{"id": rule, "shortDescription": {"text": text}} for rule, text in rules.items()],
    }
    return {
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": [*map(_result, findings)]}],
    }


def _result(finding: Finding) -> dict[str, Any]:
    path = finding.path
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line}}
    return {
        "ruleId": finding.rule,
        "level": "warning",
        "message": {"text": finding.message},
        "locations": [{"physicalLocation": place}],
    }
