"""`javagist concerns`."""

import json
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from javagist.cli.file_options import EncodingOption, FindingsFormat, PathsArgument, SinceOption
from javagist.cli.reporting import FAILED, emit, report, reported_errors
from javagist.cli.sarif import Finding, Rule, sarif_log
from javagist.errors import UserError
from javagist.extras import needing
from javagist.java.syntax import Source

if TYPE_CHECKING:
    from javagist.workspace.sweep import Portion, Sweep

_RULES = [
    Rule(
        category,
        f"A comment admits a {category} weakness or states a {category} requirement.",
        f"A warning is a sentence that admits that a {category} protection is missing, skipped or "
        "temporary. A note is one that states a rule that callers or maintainers must keep.",
        "For a warning, check whether the hole is real. For a note, check that the code, and any "
        "change to it, still does what the comment requires.",
    )
    for category in ("security", "reliability")
]


def concerns(
    paths: PathsArgument,
    output_format: Annotated[FindingsFormat, typer.Option("--format")] = FindingsFormat.TEXT,
    min_confidence: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="Lower it to miss fewer.", show_default="the classifier's"),
    ] = None,
    descriptions: Annotated[
        bool, typer.Option("--descriptions", help="Add those that only describe a protection.")
    ] = False,
    topics: Annotated[
        bool, typer.Option("--topics", help="Show the comments' LDA topics instead.")
    ] = False,
    since: SinceOption = None,
    encoding: EncodingOption = None,
) -> None:
    """List the weaknesses and requirements of security and reliability that comments state."""
    from javagist.concerns.classifier import Kind, shipped_classifier
    from javagist.workspace.sweep import Sweep

    with reported_errors():
        sweep = Sweep(paths, report, since, encoding=encoding)
        if topics:
            _show_topics(sweep, output_format)
        else:
            shipped_classifier()  # Once, for all the workers.
            found = sweep.run(partial(_rows, min_confidence, descriptions))
            rows = (row for some in found for row in some)
            if output_format == FindingsFormat.SARIF:
                emit([json.dumps(sarif_log(_RULES, map(_finding, rows)))])
            elif output_format == FindingsFormat.JSONL:
                emit(map(json.dumps, rows))
            else:
                emit(map(_line, sorted(rows, key=lambda row: list(Kind).index(row["kind"]))))
    raise typer.Exit(FAILED if sweep.failures else 0)


def _rows(
    min_confidence: float | None, descriptions: bool, portion: "Portion"
) -> list[dict[str, Any]]:
    """A file is parsed only if something in it is flagged."""
    from threadpoolctl import threadpool_limits

    from javagist.concerns.finder import file_concerns, owners

    with threadpool_limits(1, "blas"):  # The workers already share the cores.
        return [
            {
                "path": str(file.path),
                "line": concern.sentence.line,
                "category": concern.category,
                "text": concern.sentence.text,
                "method": method and method.name,
                "confidence": concern.confidence,
                "kind": concern.kind,
            }
            for file in portion.files()
            if (found := file_concerns(file.data, min_confidence, descriptions))
            for concern, method in zip(found, owners(file.source, found), strict=True)
            if (
                file.is_changed(method)
                if method
                else concern.sentence.text not in _earlier_sentences(file.earlier)
            )
        ]


@lru_cache(maxsize=1)
def _earlier_sentences(earlier: Source | None) -> set[str]:
    from javagist.concerns.sentences import file_sentences

    return {one.text for one in file_sentences(earlier.data)} if earlier else set()


def _line(row: dict[str, Any]) -> str:
    inside = f" in {row['method']}" if row["method"] else ""
    return f"{row['path']}:{row['line']}: {row['category']} {row['kind']}{inside}: {row['text']}"


def _finding(row: dict[str, Any]) -> Finding:
    level = "warning" if row["kind"] == "weakness" else "note"
    return Finding(row["category"], Path(row["path"]), row["line"], row["text"], row["text"], level)


def _show_topics(sweep: "Sweep", output_format: FindingsFormat) -> None:
    if output_format == FindingsFormat.SARIF:
        raise UserError("topics have no places in files, so their formats are text and jsonl")
    with needing("topics", "--topics"):
        from javagist.concerns.topics import TopicModel

    comments = dict.fromkeys(text for some in sweep.run(_comments) for text in some)
    topics = sorted(TopicModel(list(comments)).topics(), key=lambda topic: -topic.share)
    if output_format == FindingsFormat.JSONL:
        emit(
            json.dumps({"share": round(share, 4), "categories": categories, "words": words})
            for _, share, words, categories in topics
        )
    else:
        emit(
            f"{share:5.1%}  {', '.join(categories) or '-':21}  {' '.join(words)}"
            for _, share, words, categories in topics
        )


def _comments(portion: "Portion") -> list[str]:
    from javagist.concerns.sentences import file_sentences, whole_comments

    found = (whole_comments(file_sentences(file.data)) for file in portion.files())
    return [text for comments in found for text in comments.values()]
