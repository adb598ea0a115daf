"""Times the command line. Every figure is for the whole process."""

import json
import subprocess
import sys
import time

from threadpoolctl import threadpool_limits

from javagist.concerns.classifier import shipped_classifier
from javagist.concerns.sentences import file_sentences
from javagist.java.syntax import parse
from tests.benchmarks.jdk import long_class
from tests.benchmarks.table import show

# The peak memory of a program's largest process, as its parent sees it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def command(*arguments):
    """Seconds for the whole process, peak megabytes, and the lines printed."""
    started = time.perf_counter()
    line = [sys.executable, "-c", PEAK, sys.executable, "-m", "javagist", *map(str, arguments)]
    *lines, peak = subprocess.check_output(line, text=True).splitlines()
    return time.perf_counter() - started, int(peak), lines


def time_commands(folder, files, peer_rates):
    def against_peer(rate):
        return "; ".join(
            f"{rate / theirs:.1f}x the peer {how}" for how, theirs in peer_rates.items()
        )

    seconds, peak, lines = command("summarize", folder, "--format", "jsonl")
    count = len([*map(json.loads, lines)])
    rate = count / seconds
    show(f"`summarize`, {count:,} methods", f"{rate:.0f}/s, {peak} MB", against_peer(rate))
    started = time.perf_counter()
    for file in files:
        parse(file.read_bytes())
    floor = time.perf_counter() - started
    seconds, _, _ = command("check", folder)
    ratio = f"{seconds / floor:.1f}x the time of parsing alone, on one core"
    show(f"`check`, {len(files):,} files", f"{len(files) / seconds:.0f}/s", ratio)
    seconds, _, lines = command("write", folder, "--min-confidence", 0)
    count = int(lines[0].split()[1].replace(",", ""))
    ratio = f"{count / seconds / rate:.2f}x the rate of `summarize`"
    show(f"`write`, {count:,} comments", f"{count / seconds:.0f}/s", ratio)


def time_concerns(folder, files):
    texts = [one.text for file in files for one in file_sentences(file.read_bytes())]
    classifier, started = shipped_classifier(), time.perf_counter()
    with threadpool_limits(1):
        classifier.flags(texts)
    show(
        "Classifying sentences, on one core",
        f"{len(texts) / (time.perf_counter() - started):,.0f}/s",
    )
    seconds, peak, _ = command("concerns", folder)
    show(f"`concerns`, {len(texts):,} sentences", f"{len(texts) / seconds:,.0f}/s, {peak} MB")


def time_growth(folder):
    shapes = {f"{lines:,} lines": long_class(lines) for lines in (10, 10_000, 100_000)}
    for depth in (1000, 10_000):
        blocks = "if (a) {\n" * depth + "}\n" * depth
        shapes[f"blocks nested {depth:,} deep"] = f"class A {{ void run() {{ {blocks} }} }}"
        shapes[f"classes nested {depth:,} deep"] = (
            "class A { void run() { g(); }\n" * depth + "}" * depth
        )
    for shape, text in shapes.items():
        (folder / "Shape.java").write_text(text)
        seconds, peak, _ = command("write", folder / "Shape.java", "--tags", "--min-confidence", 0)
        show(f"`write --tags`, one file of {shape}", f"{seconds:.1f} s, {peak} MB")
