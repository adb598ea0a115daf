"""Times javagist through its real interfaces, on the JDK's source: `make benchmark`."""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types

from javagist.java.declarations import methods
from javagist.java.syntax import parse
from tests.benchmarks import jdk
from tests.lsp.client import editor

# Any program's peak memory, as its parent sees it.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
)


def show(what, figure):
    print(f"| {what} | {figure} |", flush=True)


def spread(seconds):
    median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    return f"{1000 * median:.1f} ms median, {1000 * high:.1f} ms at the 95th percentile"


def command(*arguments):
    """Seconds for the whole process, peak megabytes, and the lines printed."""
    started = time.perf_counter()
    line = [sys.executable, "-c", PEAK, sys.executable, "-m", "javagist", *map(str, arguments)]
    *lines, peak = subprocess.check_output(line, text=True).splitlines()
    return time.perf_counter() - started, int(peak), lines


def place(method):
    return types.Position(*method.source.lines.position(method.name_node.start_byte, "utf-16"))


def long_class(lines):
    member = (
        "  int findItem{0}(String key) {{\n    if (key == null) {{\n      return -1;\n    }}\n"
        "    int found = items{0}.indexOf(key);\n    count++;\n    notifyListeners(found);\n"
        "    return found;\n  }}\n\n"
    )
    return "class Long {\n" + "".join(map(member.format, range(lines // 10))) + "}\n"


async def timed(awaitable):
    started = time.perf_counter()
    assert await awaitable
    return time.perf_counter() - started


async def time_server(files):
    rng = random.Random(0)
    sources = [parse(file.read_bytes()) for file in rng.sample(files, 200)]
    chosen = [rng.choice(found) for source in sources if (found := list(methods(source)))]
    started = time.perf_counter()
    async with editor(timeout=None) as client:
        show("Launch to the `initialize` reply", f"{time.perf_counter() - started:.2f} s")
        await client.hover(client.open("class A { void $0start() { g(); } }"))
        show("Launch to the first hover", f"{time.perf_counter() - started:.2f} s")

        cold, cached, bulbs = [], [], []
        for number, method in enumerate(chosen):
            uri, at = f"untitled:{number}", place(method)
            text = method.source.data.decode()
            client.open(text, uri)
            cold.append(await timed(client.hover(at, uri)))
            await asyncio.sleep(0.03)
            cached.append(await timed(client.hover(at, uri)))
            automatic = types.CodeActionTriggerKind.Automatic
            bulbs.append(await timed(client.actions(at, uri, trigger_kind=automatic)))
            client.close(uri)
            await asyncio.sleep(0.05)
        show("Open a file and hover one uncached method", spread(cold))
        show("Hover on a cached method, during prefetch", spread(cached))
        show("Lightbulb, during prefetch", spread(bulbs))

        client.open(long_class(10_000))
        typed = []
        for number in range(0, 1000, 25):
            at = types.Position(1 + 10 * number, 10)
            client.edit(at, at, "Last")
            typed.append(await timed(client.hover(at)))
        show("Keystroke in a 10,000-line file, then hover", spread(typed))


async def time_index(folder):
    jdk.extract_as_written(folder, limit=10_000)
    megabytes = []
    for root in (None, folder.as_uri()):
        started = time.perf_counter()
        capabilities = {"window": {"workDoneProgress": True}}
        async with editor(capabilities=capabilities, root_uri=root) as client:
            while root and [one["kind"] for one in client.progress[-1:]] != ["end"]:
                await asyncio.sleep(0.05)
            seconds = time.perf_counter() - started
            await client.hover(client.open("class A { void $0start() { g(); } }"))
            megabytes.append(client.server_megabytes())
    growth = megabytes[1] - megabytes[0]
    show(
        "Launch to an index of 10,000 files",
        f"{seconds:.1f} s, {growth} MB on top of {megabytes[0]}",
    )


def time_commands(folder, files):
    seconds, peak, lines = command("summarize", folder, "--format", "jsonl")
    count = len([*map(json.loads, lines)])
    show(f"`summarize`, {count:,} methods", f"{count / seconds:.0f} methods/s, {peak} MB")
    started = time.perf_counter()
    for file in files:
        parse(file.read_bytes())
    floor = time.perf_counter() - started
    seconds, _, _ = command("check", folder)
    show(
        f"`check`, {len(files):,} files",
        f"{len(files) / seconds:.0f} files/s, {seconds / floor:.1f}x parsing alone",
    )
    seconds, _, lines = command("write", folder, "--tags", "--min-confidence", 0)
    count = int(lines[0].split()[1].replace(",", ""))
    show(f"`write --tags`, {count:,} comments", f"{count / seconds:.0f} comments/s")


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


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        files = jdk.extract(folder / "jdk", "jdk.compiler/", "jdk.javadoc/", "java.net.http/")
        print("| Measure | Result |\n|---|---|")
        asyncio.run(time_server(files))
        asyncio.run(time_index(folder / "all"))
        time_commands(folder / "jdk", files)
        time_growth(folder)


if __name__ == "__main__":
    main()
