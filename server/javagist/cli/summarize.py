"""`javagist summarize`."""

import json
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from javagist.cli.file_options import EncodingOption, PathsArgument, SinceOption
from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import FAILED, emit, report, reported_errors
from javagist.cli.writer_options import WriterModelOption, WriterOption, announced_writer
from javagist.java.declarations import methods
from javagist.startup import loading
from javagist.wording.phrases import render

if TYPE_CHECKING:
    from javagist.workspace.summarising import SweepModel
    from javagist.workspace.sweep import Portion


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def summarize(
    paths: PathsArgument,
    output_format: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out less certain summaries.")
    ] = 0.0,
    outline: Annotated[
        bool, typer.Option("--outline", help="Add an outline of each method's code.")
    ] = False,
    since: SinceOption = None,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
    writer: WriterOption = None,
    writer_model: WriterModelOption = None,
) -> None:
    """List a summary of every method and constructor that has no doc comment."""
    with reported_errors():
        endpoint = announced_writer(writer, writer_model)
        with loading():
            from javagist.workspace.summarising import SweepModel
            from javagist.workspace.sweep import Sweep

            loaded = SweepModel(model, device, report, endpoint)
        sweep = Sweep(paths, report, since, encoding=encoding)
        show = _as_json if output_format == Format.JSONL else _as_text
        job = partial(_rows, loaded, outline, min_confidence)
        for rows in sweep.run(job, shares=loaded.is_shareable):
            emit(line for row in rows for line in show(row))
    raise typer.Exit(FAILED if sweep.failures else 0)


def _as_json(row: dict[str, Any]) -> list[str]:
    return [json.dumps(row)]


def _as_text(row: dict[str, Any]) -> list[str]:
    heading = "{path}:{line}: {name}: {summary}".format_map(row)
    return [heading, *("  " + line for line in row.get("outline", ()))]


def _rows(
    model: "SweepModel", with_outline: bool, min_confidence: float, portion: "Portion"
) -> list[dict[str, Any]]:
    wanted = (
        (
            file,
            [
                method
                for method in methods(file.source)
                if not method.doc_nodes and file.is_changed(method)
            ],
        )
        for file in portion.files()
    )
    rows = []
    for file, found, summaries in model.summarised(wanted, portion.finder):
        outliner = portion.outliner(file) if with_outline else None
        for method, summary in zip(found, summaries, strict=True):
            if not summary.reaches(min_confidence):
                continue
            row: dict[str, Any] = {
                "path": str(file.path),
                "line": method.line,
                "name": method.name,
                "summary": render(summary.description),
                "gist": summary.gist_text,
                "confidence": None if summary.written else summary.confidence,
                "usefulness": None if summary.written else summary.usefulness,
                "source": summary.origin.value,
            }
            if outliner:
                row["outline"] = outliner.outline(file.unit, method).plain()
            rows.append(row)
    return rows
