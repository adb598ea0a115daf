"""Times the language server through a real client."""

import asyncio
import logging
import statistics
import time

from lsprotocol import types

from javagist.java.declarations import methods
from tests.benchmarks import jdk
from tests.benchmarks.table import show
from tests.lsp.client import editor
from tests.support import ROOT

JDT_LS = ROOT / ".tools" / "jdtls" / "libexec" / "jdtls" / "bin" / "jdtls"
FIRST = "class A { void $0start() { start(); } }"


def place(method):
    return types.Position(*method.source.lines.position(method.name_node.start_byte, "utf-16"))


async def timed(awaitable):
    started = time.perf_counter()
    assert await awaitable
    return time.perf_counter() - started


async def jdt_first_hover(folder):
    logging.getLogger("pygls").setLevel(logging.ERROR)  # It sends notifications of its own.
    (folder / "project").mkdir(parents=True)
    file = folder / "project" / "A.java"
    file.write_text(FIRST.replace("$0", ""))
    started, program = time.perf_counter(), (JDT_LS, "-data", folder / "data")
    async with editor(program=program, root_uri=file.parent.as_uri()) as client:
        at = client.open(FIRST, file.as_uri())
        while not ((hover := await client.hover(at, file.as_uri())) and hover.contents):
            await asyncio.sleep(0.02)
        return time.perf_counter() - started


async def time_start(folder):
    theirs, initialized, hovered = await jdt_first_hover(folder), [], []
    show("JDT LS: launch to the first hover", f"{theirs:.2f} s")
    for _ in range(5):
        started = time.perf_counter()
        async with editor() as client:
            initialized.append(time.perf_counter() - started)
            assert await client.hover(client.open(FIRST))
            hovered.append(time.perf_counter() - started)
    for what, times in ("`initialize` reply", initialized), ("first hover", hovered):
        seconds = statistics.median(times)
        show(f"Launch to the {what}", f"{seconds:.2f} s", f"{theirs / seconds:.1f}x JDT LS")


async def time_requests(chosen, peer_seconds):
    def show_times(what, seconds, *, by_median):
        median, high = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        figure = f"{1000 * median:.1f} ms median, {1000 * high:.1f} ms p95"
        ratio = f"{peer_seconds / (median if by_median else high):.1f}x the peer"
        show(what, figure, f"{ratio}, by the {'median' if by_median else 'p95'}")

    async with editor(timeout=None) as client:
        await client.hover(client.open(FIRST))
        cold, cached, bulbs, overtaking = [], [], [], []
        for number, method in enumerate(chosen):
            uri, at = f"untitled:{number}", place(method)
            text, found = method.source.data.decode(), list(methods(method.source))
            started = time.perf_counter()
            client.open(text, uri)
            assert await client.hover(at, uri)
            cold.append(time.perf_counter() - started)
            await asyncio.sleep(0.03)
            # Only in a file this long is prefetching sure to be under way.
            if len(found) > 15 and found[-1].line != method.line:
                cached.append(await timed(client.hover(at, uri)))
                automatic = types.CodeActionTriggerKind.Automatic
                bulbs.append(await timed(client.actions(at, uri, trigger_kind=automatic)))
                overtaking.append(await timed(client.hover(place(found[-1]), uri)))
            client.close(uri)
            await asyncio.sleep(0.05)
        show_times("Open a file and hover one unseen method", cold, by_median=True)
        show_times("Hover again, during prefetch", cached, by_median=False)
        show_times("Lightbulb, during prefetch", bulbs, by_median=False)
        show_times("Hover on a method that prefetch has not reached", overtaking, by_median=True)

        client.open(jdk.long_class(10_000))
        typed = []
        for number in range(0, 1000, 25):
            at, started = types.Position(1 + 10 * number, 10), time.perf_counter()
            client.edit(at, at, "Last")
            assert await client.hover(at)
            typed.append(time.perf_counter() - started)
        show_times("Keystroke in a 10,000-line file, then hover", typed, by_median=True)


async def time_rest(files):
    async with editor(timeout=None) as client:
        for file in files:
            client.open(file.read_text(encoding="utf-8"), file.as_uri())
        await client.hover(client.open(FIRST))
        ticks = None
        while ticks != (ticks := client.server_ticks()):
            await asyncio.sleep(0.5)
        await asyncio.sleep(6)
        idle = f"{10 * (client.server_ticks() - ticks)} ms of CPU in 6 idle seconds"
        show(
            f"Server with {len(files)} files summarised", f"{client.server_megabytes()} MB, {idle}"
        )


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
            await client.hover(client.open(FIRST))
            megabytes.append(client.server_megabytes())
    growth = megabytes[1] - megabytes[0]
    show(
        "Launch to an index of 10,000 files",
        f"{seconds:.1f} s, {growth} MB on top of {megabytes[0]}",
    )
