"""Blind sheets on which the stale-comment rules are judged, and their scores.

    python -m tests.benchmarks.stale_sheets gather FOLDER CLONE COMMIT    # for each project
    python -m tests.benchmarks.stale_sheets write FOLDER [EARLIER_FOLDER]
    python -m tests.benchmarks.stale_sheets score FOLDER

Raters get the `.md` files alone. These show neither a rule nor its reason, and some of their items
were not flagged. `history` in place of `gather` leaves out the flags from one version. Recall is
not measured on a commit that was on an earlier folder's sheets for recall.
"""

import json
import math
import random
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache, partial
from pathlib import Path

from javagist.java.comments import is_generated
from javagist.java.declarations import methods
from javagist.java.resolution.units import Unit
from javagist.java.syntax import parse
from javagist.stale.comment import Comment
from javagist.stale.finder import StaleFinder
from javagist.stale.versions import paired
from javagist.workspace.git import next_blob
from javagist_training.corpus.sources import is_main_source

FLAGS, CONTROLS, EDITS, A_SHEET = 200, 40, 520, 40
EDITED_FILES, FILES_A_COMMIT, FLAGS_A_FILE, LONGEST = 9000, 30, 3, 5000
SNAPSHOTS = 6
"""Versions of each project, evenly spaced in its history. One alone has too few flags."""
TRUTH = """Each item is a Java method with its doc comment, and quotes a part of that comment.
{}
Answer `yes`, `no` or `unsure`. Style is no fault, and a callee may do what the comment says.
"""
QUESTIONS = {
    "one": TRUTH.format(
        "Is that part wrong for this code: does it state something false, or name a parameter,\n"
        "member, result or exception that is not there?"
    ),
    "commit": TRUTH.format(
        "It is shown before and after a commit. Has the commit left that part out of date,\n"
        "so that a reviewer would ask to update it, or to add a tag after it?"
    ),
    "recall": """Each item is a Java method before and after a commit that changed its code and its
doc comment. Why did the comment change? Answer with one word:

- `behaviour`: what the method does, takes, returns or throws changed, and the old comment would be
  wrong or incomplete for the new code.
- `name`: only because something was renamed.
- `other`: for wording, layout or deprecation, or to add what was already true of the old code.
""",
}


class Clone:
    def __init__(self, path):
        self._git = ["git", "-C", path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._reader = subprocess.Popen([*self._git, "cat-file", "--batch"], **pipes)

    def lines(self, *arguments):
        return subprocess.check_output([*self._git, *arguments], text=True).splitlines()

    def read(self, name):
        self._reader.stdin.write(f"{name}\n".encode())
        self._reader.stdin.flush()
        return next_blob(self._reader.stdout) or b""

    def finder(self, commit, path):
        """It knows the types of the file's own source tree."""

        @cache
        def unit(place):
            return Unit(parse(self.read(f"{commit}:{place}")), place)

        def find(package, name, asker):
            root = Path(asker.location or path).parents[: asker.package.count(".") + 2][-1]
            return unit(root.joinpath(*package.split("."), f"{name}.java").as_posix()).types.get(
                name
            )

        return find


def shown(method, unit):
    """With the declarations of the class that its comment or its code mention."""
    text = f"{method.doc}\n{method.text}"
    owner, source, near = unit.declaration(method.owner_node), method.source, []
    for name, nodes in [
        *owner.methods.items(),
        *((k, [v.parent]) for k, v in owner.fields.items()),
    ]:
        is_field = name in owner.fields
        if (name or owner.name) in (text if is_field else method.doc):
            near += [source.text(one).partition("{")[0] for one in nodes if one != method.node]
    heading = source.data[owner.node.start_byte : owner.node.children[-1].start_byte]
    near = [" ".join(one.split())[:160] for one in [heading.decode(errors="replace"), *near[:12]]]
    code = "\n".join(line.strip() for line in text.splitlines() if line.strip())
    return (
        f"```java\n{code}\n```\nIts class, and all its members that the comment names: "
        + "; ".join(near)
    )


def is_fit(method):
    return method and method.doc and method.owner_node and len(method.doc + method.text) < LONGEST


def judged_items(kind, path, text, method, flags, rng):
    """One for each flag; now and then, one for a passage of a comment that has none."""
    for one in flags:
        quoted = one.passage.comment.quote(one.passage.start, one.passage.end)
        item = f"{text()}\n\nThe part: “{quoted}”"
        same = f"{Path(path).name} {method.name} {one.message}"
        yield {"kind": kind, "path": path, "item": item, "rule": one.rule, "same": same}
    if not flags and rng.random() < 0.02 and (passages := Comment(method).passages):
        part = rng.choice(passages)
        item = f"{text()}\n\nThe part: “{part.comment.quote(part.start, part.end)}”"
        yield {"kind": kind, "path": path, "item": item, "rule": None, "same": item}


def one_version(clone, commit, rng):
    for path in filter(is_main_source, clone.lines("ls-tree", "-r", "--name-only", commit)):
        if b"/**" not in (data := clone.read(f"{commit}:{path}")):
            continue
        unit = Unit(parse(data), path)
        finder = StaleFinder(unit, clone.finder(commit, path))
        for method in () if is_generated(unit.source) else filter(is_fit, methods(unit.source)):
            text = lambda method=method, unit=unit: shown(method, unit)  # noqa: E731
            yield from judged_items("one", path, text, method, finder(method), rng)


def edited_files(clone, head, rng):
    by_commit = defaultdict(list)
    options = ("--no-merges", "--name-only", "--no-renames", "--diff-filter=M", "--format=:%H")
    for line in clone.lines("log", *options, head):
        if line.startswith(":"):
            commit = line[1:]
        elif is_main_source(line):
            by_commit[commit].append((commit, line))
    found = [one for some in by_commit.values() if len(some) <= FILES_A_COMMIT for one in some]
    return rng.sample(found, min(len(found), EDITED_FILES))


def history(clone, commit, path, rng):
    """The flags that the commit caused, and those it would have with the old comment put back."""
    data = clone.read(f"{commit}:{path}")
    if data.count(b"/**") < 3 or len(data) > 60_000:
        return
    old, new = Unit(parse(clone.read(f"{commit}^:{path}")), path), Unit(parse(data), path)
    find = clone.finder(commit, path)
    finder, former = (
        StaleFinder(new, find, old.source),
        StaleFinder(old, clone.finder(f"{commit}^", path)),
    )
    for pair in () if is_generated(new.source) else paired(old.source, new.source):
        was, now = pair
        if not (is_fit(was) and is_fit(now) and pair.has_new_code):
            continue
        known = {one.message for one in former(was)}
        text = f"Before:\n{shown(was, old)}\n\nAfter:\n{shown(now, new)}"
        flags = [one for one in finder(now) if one.message not in known]
        yield from judged_items("commit", path, lambda text=text: text, now, flags, rng)
        if Comment(was).bare.split() != Comment(now).bare.split():
            start, end = now.doc_nodes[0].start_byte, now.doc_nodes[-1].end_byte
            undone = Unit(parse(data[:start] + was.doc.encode() + data[end:]), path)
            moved = now.node.start_byte + len(undone.source.data) - len(data)
            check = StaleFinder(undone, find, old.source)
            same = (one for one in methods(undone.source, moved, moved) if one.name == now.name)
            rules = [f.rule for one in same for f in check(one) if f.message not in known]
            rule = next(iter(rules), None)
            yield {"kind": "recall", "path": path, "item": text, "rule": rule, "same": text}


def gather(folder, location, commit, *, has_snapshots=True):
    clone, rng = Clone(location), random.Random(0)
    line = clone.lines("rev-list", "--first-parent", commit)
    snapshots = line[:: math.ceil(len(line) / SNAPSHOTS)] if has_snapshots else []
    rows = [row for one in snapshots for row in one_version(clone, one, rng)]
    for edit in edited_files(clone, commit, rng):
        rows += (row | {"commit": edit[0]} for row in history(clone, *edit, rng))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{commit}.items.json").write_text(json.dumps(rows))


def unrated(rows, earlier):
    """Without the items for recall of any commit that has one on the earlier sheets."""
    sheets = "\n".join(file.read_text() for file in Path(earlier).glob("recall-*.md"))
    used = {row["commit"] for row in rows if row["kind"] == "recall" and row["item"] in sheets}
    return [row for row in rows if row["kind"] != "recall" or row["commit"] not in used]


def write(folder, earlier=None):
    rng, key = random.Random(0), {}
    rows = [
        row for file in sorted(folder.glob("*.items.json")) for row in json.loads(file.read_text())
    ]
    rows = unrated(rows, earlier) if earlier else rows
    for kind, question in QUESTIONS.items():
        pool = list({row["same"]: row for row in rows if row["kind"] == kind}.values())
        if not pool:
            continue
        rng.shuffle(pool)
        taken = Counter()
        pool = [
            row
            for row in pool
            if not taken.update([row["path"]]) and taken[row["path"]] <= FLAGS_A_FILE
        ]
        flagged, others = ([row for row in pool if bool(row["rule"]) == on] for on in (True, False))
        chosen = pool[:EDITS] if kind == "recall" else flagged[:FLAGS] + others[:CONTROLS]
        rng.shuffle(chosen)
        sheets = [[]]
        for number, row in enumerate(chosen, 1):
            key[f"{kind}-{number}"] = row["rule"]
            item = f"## {kind}-{number}\n\n{row['item']}\n"
            if len(sheets[-1]) == A_SHEET or sum(map(len, [item, *sheets[-1]])) > 77_000:
                sheets.append([])
            sheets[-1].append(item)
        for number, items in enumerate(sheets, 1):
            name = f"{kind}-{number:02}"
            how = f"Write `{name}.tsv` beside this file: each item's name, a tab and the answer.\n"
            (folder / f"{name}.md").write_text("\n".join([question, how, *items]), errors="replace")
        print(f"{kind}: {len(chosen)} items on {len(sheets)} sheets, from {len(flagged)} flags")
    (folder / "key.json").write_text(json.dumps(key))


def score(folder):
    key = json.loads((folder / "key.json").read_text())
    lines = (
        line.split() for file in folder.glob("*.tsv") for line in file.read_text().splitlines()
    )
    answers = {words[0]: words[1].lower() for words in lines if len(words) > 1 and words[0] in key}
    shares = defaultdict(list)
    for name, answer in answers.items():
        kind, rule = name.partition("-")[0], key[name]
        if kind == "recall":
            shares[f"recall: flagged, of the edits for `{answer}`"].append(bool(rule))
        elif rule:
            for group in ("all flags", rule):
                shares[f"{kind}: right, of {group}"].append(answer == "yes")
        else:
            shares[f"{kind}: called stale, of the unflagged"].append(answer == "yes")
    for what, hits in sorted(shares.items()):
        print(f"{what}: {sum(hits)} of {len(hits)}, {sum(hits) / len(hits):.0%}")
    print(f"{len(key) - len(answers)} items have no answer")


if __name__ == "__main__":
    step, place, *rest = sys.argv[1:]
    steps = {"gather": gather, "history": partial(gather, has_snapshots=False)}
    (steps | {"write": write, "score": score})[step](Path(place), *rest)
