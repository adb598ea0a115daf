"""Blind ratings of tags, and of words borrowed from people's comments.

    python -m tests.benchmarks.wording tags ROUND --sources CLONES --split test
    python -m tests.benchmarks.wording borrowed ROUND --sources CLONES --split valid
    python -m tests.benchmarks.wording inserted ROUND --sources CLONES --split train --files 100
    python -m tests.benchmarks.wording score ROUND

The first three draw undocumented declarations from the projects of the corpus, as their authors
left them, and write sheets for a rater. The last scores the answers that lie beside the sheets.
"""

import argparse
import json
import random
import textwrap
from collections import defaultdict
from itertools import chain, zip_longest
from pathlib import Path
from string import ascii_lowercase

from javagist.java.comments import is_generated
from javagist.java.declarations import Method, TypeDefinition, declarations
from javagist.java.facts.lenders import lenders
from javagist.java.syntax import parse
from javagist.javadoc.policy import CONFIDENT
from javagist.javadoc.tags import tags
from javagist.summary.borrowed import borrowed, says_more
from javagist.summary.brief import Brief
from javagist.summary.summariser import Summariser
from javagist.summary.summary import Origin
from javagist.wording.phrases import render
from javagist_training.corpus.manifest import DEFAULT_MANIFEST, read_manifest
from javagist_training.corpus.sources import is_main_source, java_files, java_paths
from javagist_training.evaluation.rating import COLUMNS, Entry, read_round, score_row

FILES_A_PROJECT = {"tags": 100, "borrowed": 1000, "inserted": 1000}
SOURCES = 5
ITEMS_A_SHEET = 50
MAX_CODE = 3000
SCALE = """\
You review Javadoc in a pull request. Each item shows a Java declaration and {shown}
Judge each on its own against the code. Ignore markup. Give each one letter:

- **W, wrong.** It says something that the code does not do, or would mislead a caller: the wrong
  role, unit, value or condition. A claim that the code makes plausible but cannot confirm is not
  wrong.
- **R, rewrite.** Not wrong, but you would ask for it to be rewritten or deleted: broken or
  unnatural English, repetition, an identifier quoted in place of a description, or implementation
  trivia that a caller has no use for (helper calls, private fields, logging).
- **P, plain.** You would approve it. It says no more than the signature.
- **U, useful.** You would approve it, and it tells a caller something that matters and that the
  signature does not.

Write one line for each item to `ratings-{sheet}.txt` beside this sheet: its number, then each
letter with its rating, such as `12 aP bW cU`.
"""
SHOWN = {
    "tags": "the block tags of its new comment.\nThe comment's first sentence is not shown.",
    "borrowed": "the description in its new comment,\nwhich leaves out the block tags.",
}
SHOWN["inserted"] = SHOWN["borrowed"]


def undocumented(project, what, files, shuffler):
    """Those that `write` may document, in a random order.

    Few overloads lack a comment where the one that they call has one, so any of those will do.
    """
    files, with_overloads = files or FILES_A_PROJECT[what], what != "tags"
    paths = [path for path in java_paths(project) if is_main_source(path)]
    chosen = set(shuffler.sample(paths, min(files, len(paths))))
    found = [
        (f"{project.name}:{path}:{one.line}", one)
        for path, data in java_files(project, chosen.__contains__)
        if not is_generated(source := parse(data))
        for one in declarations(source)
        if not (one.is_local or "Override" in one.annotations)
        and (not one.doc_nodes or (with_overloads and lenders(one).overload))
    ]
    return shuffler.sample(found, len(found))


def shown(phrase):
    return render(phrase, span="`{}`".format)


def tag_items(drawn, summariser, count):
    """All the tags of one declaration after another, so that each tag is as likely as any."""
    for place, declaration in drawn:
        (summary,) = summariser.summarise([Brief.of(declaration)])
        found = tags(declaration, summary)[: min(count, len(ascii_lowercase))]
        if found:
            yield place, declaration, [Entry(h.split()[0], f"{h} {shown(d)}") for h, d in found]
        if not (count := count - len(found)):
            return


def borrowed_items(drawn, summariser, count, is_wanted=lambda _: True):
    """An equal share for each source, and no more than one of a source from a file."""
    seen = defaultdict(set)
    for place, declaration in drawn:
        if not any(lenders(declaration)):
            continue
        brief = Brief.of(declaration)
        candidate, remarks, _ = borrowed(brief)
        source = candidate.kind if candidate else "remark"
        source += "" if brief.is_method else " on a field or type"
        files = seen[source]
        is_new = says_more(candidate, brief) if candidate else remarks
        if is_new and len(files) < count // SOURCES and declaration.source not in files:
            (summary,) = summariser.summarise([brief])
            if (summary.origin is Origin.AUTHOR or summary.is_likely) and is_wanted(summary):
                files.add(declaration.source)
                yield place, declaration, [Entry(source, shown(summary.description))]


def inserted_items(drawn, summariser, count):
    """Only those that `write` inserts by default."""
    methods = (one for one in drawn if isinstance(one[1], Method))
    return borrowed_items(methods, summariser, count, lambda summary: summary.reaches(CONFIDENT))


def listing(declaration):
    """Its code, after the comments elsewhere in the file that a reviewer could look at."""
    _, _, fields, _, overload = lenders(declaration)
    context = [f"{one.comment}\n... {one.field};" for one in fields]
    if overload:
        names = ", ".join(name for name, _ in overload.values)
        context.append(f"{overload.doc}\n... {declaration.name}({names}) {{ ... }}")
    code = textwrap.dedent("    " + declaration.text.replace("\r", "").expandtabs(4))
    limit = MAX_CODE // 3 if isinstance(declaration, TypeDefinition) else MAX_CODE
    above = "\n".join(line.strip() for text in context for line in [*text.splitlines(), ""])
    return f"{above}\n{code[:limit]}{' ...' * (len(code) > limit)}".lstrip()


def write_sheets(folder, what, items):
    folder.mkdir(parents=True)
    key = []
    for sheet, start in enumerate(range(0, len(items), ITEMS_A_SHEET), start=1):
        texts = [SCALE.format(shown=SHOWN[what], sheet=sheet)]
        for number, (place, declaration, entries) in enumerate(
            items[start:][:ITEMS_A_SHEET], start + 1
        ):
            lettered = list(zip(ascii_lowercase, entries, strict=False))
            key += [[f"{number}{letter}", place, entry] for letter, entry in lettered]
            said = "".join(f"{letter}. {entry.sentence}\n" for letter, entry in lettered)
            title = f"## {number}. `{declaration.name}` in `{declaration.owner or 'its package'}`"
            texts.append(f"{title}\n````java\n{listing(declaration)}\n````\n{said}")
        (folder / f"sheet-{sheet}.md").write_text("\n".join(texts), encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key))
    print(f"{len(key)} to rate, on {sheet} sheets in {folder}")


def score(folder):
    rated = read_round(folder)
    print(f"| | rated | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 2)}|")
    for system in sorted({one.entry.system for one in rated}):
        print(score_row(system, [one for one in rated if one.entry.system == system]))
    print(score_row("all", rated))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("what", choices=[*SHOWN, "score"])
    parser.add_argument("round", type=Path)
    parser.add_argument("--sources", type=Path, default=Path(), help="the folder of the clones")
    parser.add_argument("--layout", default="{owner}/{name}", help="a clone's path in that folder")
    parser.add_argument("--split", default="valid")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--files", type=int, help="how many to read of each project")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", type=Path)
    options = parser.parse_args()
    if options.what == "score":
        return score(options.round)
    shuffler = random.Random(options.seed)
    projects = read_manifest(DEFAULT_MANIFEST, options.sources, options.layout)
    pools = [
        undocumented(project, options.what, options.files, shuffler)
        for project in projects
        if project.split == options.split
    ]
    drawn = filter(None, chain.from_iterable(zip_longest(*pools)))  # Each project in turn.
    draw = {"tags": tag_items, "borrowed": borrowed_items, "inserted": inserted_items}[options.what]
    items = list(draw(drawn, Summariser(options.model, "cpu"), options.count))
    return write_sheets(options.round, options.what, shuffler.sample(items, len(items)))


if __name__ == "__main__":
    main()
