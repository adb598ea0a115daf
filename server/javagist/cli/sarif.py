"""Findings as a SARIF 2.1.0 log, for code-scanning services."""

import os
import re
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


def sarif_log(
    rules: dict[str, str], findings: Iterable[Finding], level: str = "warning"
) -> dict[str, Any]:
    """`rules` maps each rule's id to its description."""
    driver = {
        "name": "javagist",
        "version": version("javagist"),
        "rules": [{"id": rule, "shortDescription": {"text": text}} for rule, text in rules.items()],
    }
    return {
        "version": "2.1.0",
        "runs": [
            {"tool": {"driver": driver}, "results": [_result(one, level) for one in findings]}
        ],
    }


def _result(finding: Finding, level: str) -> dict[str, Any]:
    path = finding.path
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line}}
    # In SARIF's plain text, brackets make a link and braces a placeholder.
    text = re.sub(r"[\[\]\\]", r"\\\g<0>", finding.message).replace("{", "{{").replace("}", "}}")
    return {
        "ruleId": finding.rule,
        "level": level,
        "message": {"text": text},
        "locations": [{"physicalLocation": place}],
    }
