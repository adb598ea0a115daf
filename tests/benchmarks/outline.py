"""Times hover with and without its outline: `python -m tests.benchmarks.outline PROJECT`."""

import asyncio
import random
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from lsprotocol import types

from javagist.java.declarations import methods
from javagist.java.syntax import descendants, parse
from tests.benchmarks.server import FIRST, place, timed
from tests.benchmarks.table import show
from tests.lsp.client import editor

_METHODS = 100
_UNSEEN = "Open a file and hover an unseen method"
_REOPENED = "Open a file and hover a summarised method"
_PREFETCHED = "First hover on a prefetched method"
_CALLED = "First hover on a call of one"


def _chosen(project):
    """One undocumented method from each of some files."""
    chance, files = random.Random(0), sorted(project.rglob("*.java"))
    for file in chance.sample(files, min(len(files), 2 * _METHODS)):
        if found := [one for one in methods(parse(file.read_bytes())) if not one.doc_nodes]:
            yield file, chance.choice(found)


def _own_call(method):
    """The place of the file's first call of an undocumented method of its own."""
    source = method.source
    names = {one.name for one in methods(source) if not one.doc_nodes}
    for node in descendants(source.tree.root_node):
        is_own = node.type == "method_invocation" and not node.child_by_field_name("object")
        if is_own and source.field(node, "name") in names:
            return types.Position(*source.lines.position(node.start_byte, "utf-16"))
    return None


async def _hover(client, position, uri):
    """Without its outline, a hover may have nothing to say."""
    await client.hover(position, uri)
    return True


async def _open_and_hover(client, file, method):
    client.open(method.source.data.decode(errors="replace"), file.as_uri())
    return await _hover(client, place(method), file.as_uri())


async def _settled(client):
    """Waits until the server has no more to do."""
    ticks = None
    while ticks != (ticks := client.server_ticks()):
        await asyncio.sleep(0.05)


async def _times(client, file, method):
    """Of each kind of hover. A hover on a call is to a method of the same file."""
    uri, times = file.as_uri(), {}
    for what in _UNSEEN, _REOPENED:
        times[what] = await timed(_open_and_hover(client, file, method))
        await _settled(client)
        if what == _UNSEEN:
            others = (one for one in methods(method.source) if not one.doc_nodes)
            if other := next((one for one in others if one.node != method.node), None):
                times[_PREFETCHED] = await timed(_hover(client, place(other), uri))
            if call := _own_call(method):
                times[_CALLED] = await timed(_hover(client, call, uri))
        client.close(uri)
        await asyncio.sleep(0.05)
    return times


async def main(project):
    """Two servers take turns, so that both meet the same load on the machine."""
    options = {"capabilities": {"window": {"workDoneProgress": True}}, "timeout": None}
    options["root_uri"] = project.as_uri()
    off = {"hoverOutline": False}
    async with editor(**options) as full, editor(**options, initialization_options=off) as bare:
        for client in (full, bare):
            await client.hover(client.open(FIRST))
            while [one["kind"] for one in client.progress[-1:]] != ["end"]:
                await asyncio.sleep(0.05)
        times = defaultdict(list)
        for file, method in list(_chosen(project))[:_METHODS]:
            for client in (full, bare):
                for what, seconds in (await _times(client, file, method)).items():
                    times[what, client].append(seconds)
    for what in _UNSEEN, _REOPENED, _PREFETCHED, _CALLED:
        longer, shorter = (1000 * statistics.median(times[what, one]) for one in (full, bare))
        figure = f"{longer:.1f} ms median with the outline, {shorter:.1f} without"
        show(what, figure, f"{longer / shorter:.2f}x")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).resolve()))
