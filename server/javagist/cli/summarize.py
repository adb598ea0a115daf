"""`javagist summarize`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from javagist.cli.file_options import EncodingOption, PathsArgument
from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import FAILED, emit, report, reported_errors


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"


def summarize(
    paths: PathsArgument,
    output_format: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    min_confidence: Annotated[
        float, typer.Option(min=0, max=1, help="Leave out less certain summaries.")
    ] = 0.0,
    encoding: EncodingOption = None,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """List a summary of every method and constructor that has no doc comment."""
    from javagist.java.declarations import methods
    from javagist.summary.summariser import Summariser
    from javagist.workspace.sweep import Sweep, summarised

    with reported_errors():
        sweep = Sweep(paths, report, encoding=encoding)
        summariser = Summariser(model, device, report)
        wanted = (
            (file, [method for method in methods(file.source) if not method.doc_nodes])
            for file in sweep.files()
        )
        for file, found, summaries in summarised(wanted, summariser):
            rows = [
                {
                    "path": str(file.path),
                    "line": method.line,
                    "name": method.name,
                    "summary": summary.text,
                    "gist": summary.gist_text,
                    "confidence": summary.confidence,
                }
                for method, summary in zip(found, summaries, strict=True)
                if summary.confidence >= min_confidence
            ]
            is_json = output_format == Format.JSONL
            emit(
                map(json.dumps if is_json else "{path}:{line}: {name}: {summary}".format_map, rows)
            )
    raise typer.Exit(FAILED if sweep.failures else 0)
