"""`javagist check`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from javagist.cli.file_options import (
    EncodingOption,
    PathsArgument,
    SkipAccessorsOption,
    VisibilityOption,
)
from javagist.cli.reporting import FAILED, emit, report, reported_errors
from javagist.cli.sarif import Finding, sarif_log
from javagist.javadoc.policy import Skip

_RULE = "missing-javadoc"


class Format(StrEnum):
    TEXT = "text"
    JSONL = "jsonl"
    SARIF = "sarif"


def check(
    paths: PathsArgument,
    output_format: Annotated[Format, typer.Option("--format")] = Format.TEXT,
    fail_under: Annotated[
        float, typer.Option(min=0, max=100, help="Exit with 1 below this coverage, in percent.")
    ] = 0.0,
    visibility: VisibilityOption = None,
    skip_accessors: SkipAccessorsOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Report Javadoc coverage and the methods that lack a comment. Loads no model."""
    from javagist.workspace.sweep import Sweep

    findings: list[Finding] = []
    documented = 0
    with reported_errors():
        sweep = Sweep(
            paths, report, visibility=visibility, skip_accessors=skip_accessors, encoding=encoding
        )
        missing = []
        for file in sweep.files():
            for method, reason in file.settings.policy.sort(file.source):
                documented += reason == Skip.DOCUMENTED
                if reason is None:
                    missing.append(
                        {"path": str(file.path), "line": method.line, "name": method.name}
                    )
                    message = f"{method.name} has no doc comment"
                    findings.append(Finding(_RULE, file.path, method.line, message))
        if output_format == Format.SARIF:
            emit([json.dumps(sarif_log({_RULE: "A method has no doc comment."}, findings))])
        elif output_format == Format.JSONL:
            emit(map(json.dumps, missing))
        else:
            emit(f"{one.path}:{one.line}: {one.message}" for one in findings)

    total = documented + len(findings)
    coverage = 100 * documented / total if total else 100.0
    shown = int(coverage * 10) / 10  # Rounded down, so that 100% means all.
    typer.echo(
        f"Javadoc coverage: {shown}% ({documented:,} of {total:,})",
        err=output_format != Format.TEXT,
    )
    raise typer.Exit(FAILED if sweep.failures else int(coverage < fail_under))
