"""What javac, Checkstyle and google-java-format make of the comments that `write` inserts."""

import os
import re
import subprocess
from pathlib import Path

from javagist.java.declarations import methods
from javagist.java.syntax import descendants, parse
from tests.support import JAVA_HOME, JAVA_TOOLS, pinned_java_tool

JAVADOC_CHECK = re.compile(r"Javadoc|Atclause|BlockTagGroup|LineLength|CommentsIndentation")


def strip_javadoc(path):
    source = parse(path.read_bytes())
    pieces, done = [], 0
    for node in descendants(source.tree.root_node):
        if node.type.endswith("comment") and source.text(node).startswith(("/**", "///")):
            pieces.append(source.data[done : node.start_byte].rstrip(b" \t"))
            done = node.end_byte
    path.write_bytes(b"".join([*pieces, source.data[done:]]))


def documented_lines(path):
    """The lines of each doc comment, and those of the header that it documents."""
    source = parse(path.read_bytes())
    comments, headers = set(), set()
    for method in methods(source):
        if method.doc_nodes:
            first, last = method.doc_nodes[0].start_byte, method.doc_nodes[-1].end_byte
            comments.update(range(source.lines.line_of(first) + 1, source.lines.line_of(last) + 2))
            headers.add(method.line)
    return comments, headers


def run(name, *arguments):
    environment = os.environ | {
        "CONDA_PREFIX": str(JAVA_TOOLS),
        "JAVA_HOME": str(JAVA_HOME),
        "PATH": f"{JAVA_TOOLS / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    command = [pinned_java_tool(name), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, env=environment)
    return done.returncode, (done.stdout + done.stderr).decode(errors="replace")


def listed(files, folder):
    """An argument file, as there may be more than a command line holds."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "files.txt").write_text("\n".join(map(str, files)))
    return f"@{folder / 'files.txt'}"


def compile_with_doclint(files, out, *options):
    """The class files by name, and doclint's findings on documented methods."""
    limits = ("-Xmaxwarns", 10**7, "-Xmaxerrs", 10**7)
    arguments = ("-g:none", "-proc:none", "-Xdoclint:all/private", *limits, *options)
    status, output = run("javac", *arguments, "-d", out, listed(files, out))
    assert status == 0, re.findall(r".*error.*", output)[:20]
    lines = {str(file): set.union(*documented_lines(file)) for file in files}
    findings = [
        found[0]
        for found in re.finditer(
            r"^(.+\.java):(\d+): warning: (?!\[|no comment|use of default).*", output, re.M
        )
        if int(found[2]) in lines.get(found[1], ())
    ]
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*.class")}, findings


def checkstyle_findings(files, scratch):
    """Violations of Google's rules for Javadoc and layout, on the lines of doc comments."""
    _, output = run("checkstyle", "-c", "/google_checks.xml", listed(files, scratch))
    assert "Audit done" in output, output[:2000]
    lines = {str(file): documented_lines(file)[0] for file in files}
    return [
        found[0]
        for found in re.finditer(r"^\[WARN\] (.+\.java):(\d+).*\[(\w+)\]$", output, re.M)
        if JAVADOC_CHECK.search(found[3]) and int(found[2]) in lines[found[1]]
    ]


def google_format(files, scratch):
    status, output = run("google-java-format", "--replace", listed(files, scratch))
    assert status == 0, output[:2000]


def doc_comments(path: Path):
    return [method.doc for method in methods(parse(path.read_bytes()))]
