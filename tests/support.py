"""Fixtures that are plain functions. In source text, `$0` marks the cursor."""

import os
import shutil
from pathlib import Path

import pytest

from javagist.java.declarations import methods
from javagist.java.syntax import parse

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
EXAMPLE = ROOT / "examples" / "Inventory.java"


def member(code, owner="Sample"):
    """The first method of a class with that body."""
    return next(methods(parse(f"class {owner} {{\n{code}\n}}".encode())))


def marked(text):
    """The bytes without the mark, and the mark's offset."""
    before, _, after = text.partition("$0")
    return (before + after).encode(), len(before.encode())


def tool(name):
    """An outside program. CI installs them all, so there a missing one is a failure."""
    found = shutil.which(name)
    if found is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not on PATH")
    assert found, f"{name} is not on PATH"
    return found


def is_subsequence(old, new):
    remaining = iter(new)
    return all(byte in remaining for byte in old)
