"""Findings as a SARIF 2.1.0 log, for code-scanning services."""

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"


class Rule(NamedTuple):
    id: str
    summary: str
    description: str
    help: str


class Finding(NamedTuple):
    rule: str
    path: Path
    line: int
    message: str
    subject: str
    """What it is about, in words that stay the same when its line moves."""
    level: str = "warning"


def sarif_log(rules: Iterable[Rule], findings: Iterable[Finding]) -> dict[str, Any]:
    driver = {"name": "javagist", "version": version("javagist"), "rules": list(map(_rule, rules))}
    results, seen = [], Counter[tuple[Path, str]]()
    for one in findings:
        digest = hashlib.sha256(ascii((one.rule, one.path.name, one.subject)).encode()).hexdigest()[
            :16
        ]
        seen[one.path, digest] += 1
        results.append(_result(one, f"{digest}:{seen[one.path, digest]}"))
    return {
        "$schema": _SCHEMA,
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": results}],
    }


def _rule(rule: Rule) -> dict[str, Any]:
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.description},
        "help": {"text": rule.help},
    }


def _result(finding: Finding, fingerprint: str) -> dict[str, Any]:
    path = finding.path
    uri = path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))
    place = {"artifactLocation": {"uri": uri}, "region": {"startLine": finding.line}}
    # In SARIF's plain text, brackets make a link and braces a placeholder.
    text = re.sub(r"[\[\]\\]", r"\\\g<0>", finding.message).replace("{", "{{").replace("}", "}}")
    return {
        "ruleId": finding.rule,
        "level": finding.level,
        "message": {"text": text},
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": fingerprint},
    }
