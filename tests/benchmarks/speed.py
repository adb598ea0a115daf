"""Times javagist and its peers in one run, on the JDK's source: `make benchmark`."""

import argparse
import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from javagist.features import declaration_tree
from javagist.java.declarations import methods
from javagist.java.syntax import parse
from javagist.model.store import DEFAULT_MODEL
from javagist.summary.summariser import Summariser
from tests.benchmarks import commands, jdk, network, server
from tests.benchmarks.peer import BATCH, Peer
from tests.benchmarks.table import HEADER, show

MODULES = ("jdk.compiler/", "jdk.javadoc/", "java.net.http/")
PARTS = ("server", "commands", "growth", "network")


def time_server(folder, files, found):
    rng = random.Random(0)
    chosen = [rng.choice(some) for some in rng.sample([some for some in found if some], 300)]
    seconds = Peer().latency([method.text for method in chosen[:100]])
    show("The peer, one method", f"{1000 * seconds:.0f} ms median")
    asyncio.run(server.time_requests(chosen, seconds))
    asyncio.run(server.time_start(folder / "jdtls"))
    asyncio.run(server.time_rest(rng.sample(files, 50)))
    asyncio.run(server.time_index(folder / "all"))


def time_commands(folder, files, drawn):
    peer, texts = Peer(), [method.text for method in drawn[: 20 * BATCH]]
    batches = (texts[at : at + BATCH] for at in range(0, len(texts), BATCH))
    rates = {
        "unsorted": len(texts) / sum(map(peer.seconds, batches)),
        "sorted by length": len(texts) / peer.seconds(texts),
    }
    show(f"The peer, batches of {BATCH}", "; ".join(f"{n:.0f}/s {how}" for how, n in rates.items()))
    commands.time_commands(folder / "jdk", files, rates)
    commands.time_concerns(folder / "prose", jdk.extract_as_written(folder / "prose", MODULES))


def encode(folder, drawn):
    """Training examples, and search problems, for the network's part."""
    jdk.extract_as_written(folder / "documented", ("java.base/", "java.sql/"))
    (folder / "projects.tsv").write_text("project\tsplit\njava.base\ttrain\njava.sql\tvalid\n")
    for arguments in (
        ["corpus", "documented", "--manifest", "projects.tsv", "--out", "corpus"],
        ["encode", "corpus", "--like", DEFAULT_MODEL, "--out", "encoded"],
    ):
        line = [sys.executable, "-m", "javagist_training", *arguments]
        subprocess.run(line, cwd=folder, check=True, capture_output=True)
    shortlist = Summariser(None, "cpu").shortlist
    shortlisted = (shortlist(declaration_tree(method)).problem for method in drawn)
    problems = [(tree, choices.tolist()) for tree, choices in shortlisted]
    (folder / "encoded" / network.PROBLEMS).write_text(json.dumps(problems))
    return folder / "encoded"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="Repeatable.")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="A new folder to work in.")
    options = parser.parse_args()
    parts = options.only or PARTS
    with tempfile.TemporaryDirectory() as name:
        folder = (options.keep or Path(name)).resolve()
        files = jdk.extract(folder / "jdk", *MODULES)
        found = [list(methods(parse(file.read_bytes()))) for file in files]
        drawn = random.Random(0).sample([method for some in found for method in some], 8192)
        gc.freeze()  # Or the client's collector would pause in the midst of a timing.
        print(HEADER)
        if "server" in parts:
            time_server(folder, files, found)
        if "commands" in parts:
            time_commands(folder, files, drawn)
        if "growth" in parts:
            commands.time_growth(folder)
        if "network" in parts:
            network.time_network(encode(folder, drawn))


if __name__ == "__main__":
    main()
