"""Real Java that the model has not been trained or tuned on: the JDK's own source."""

import zipfile
from pathlib import Path

from tests.javadoc.java_tools import strip_javadoc
from tests.support import tool


def extract(folder, *prefixes):
    """The files under the prefixes, stripped of Javadoc."""
    with zipfile.ZipFile(
        Path(tool("javac")).resolve().parent.parent / "lib" / "src.zip"
    ) as archive:
        names = [
            n for n in sorted(archive.namelist()) if n.startswith(prefixes) and n.endswith(".java")
        ]
        files = [Path(archive.extract(name, folder)) for name in names]
    for file in files:
        strip_javadoc(file)
    return files
