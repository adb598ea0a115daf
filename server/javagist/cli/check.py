"""`javagist check`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from javagist.cli.file_options import (
    EncodingOption,
    FindingsFormat,
    PathsArgument,
    SkipAccessorsOption,
    VisibilityOption,
)
from javagist.cli.reporting import FAILED, emit, report, reported_errors
from javagist.cli.sarif import Finding, sarif_log
from javagist.javadoc.policy import Skip

if TYPE_CHECKING:
    from javagist.workspace.sweep import Portion

_RULE = "missing-javadoc"


def check(
    paths: PathsArgument,
    output_format: Annotated[FindingsFormat, typer.Option("--format")] = FindingsFormat.TEXT,
    fail_under: Annotated[
        float, typer.Option(min=0, max=100, help="Exit with 1 below this coverage, in percent.")
    ] = 0.0,
    visibility: VisibilityOption = None,
    skip_accessors: SkipAccessorsOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Report Javadoc coverage and the methods that lack a comment. Loads no model."""
    from javagist.workspace.sweep import Sweep

    missing: list[tuple[Path, int, str]] = []
    documented = 0
    with reported_errors():
        sweep = Sweep(
            paths, report, visibility=visibility, skip_accessors=skip_accessors, encoding=encoding
        )
        for count, found in sweep.run(_count):
            documented += count
            missing += found
        findings = (
            Finding(_RULE, path, line, f"{name} has no doc comment") for path, line, name in missing
        )
        if output_format == FindingsFormat.SARIF:
            emit([json.dumps(sarif_log({_RULE: "A method has no doc comment."}, findings))])
        elif output_format == FindingsFormat.JSONL:
            emit(json.dumps({"path": str(at), "line": n, "name": name}) for at, n, name in missing)
        else:
            emit(f"{one.path}:{one.line}: {one.message}" for one in findings)

    total = documented + len(missing)
    coverage = 100 * documented / total if total else 100.0
    shown = int(coverage * 10) / 10  # Rounded down, so that 100% means all.
    typer.echo(
        f"Javadoc coverage: {shown}% ({documented:,} of {total:,})",
        err=output_format != FindingsFormat.TEXT,
    )
    raise typer.Exit(FAILED if sweep.failures else int(coverage < fail_under))


def _count(portion: "Portion") -> tuple[int, list[tuple[Path, int, str]]]:
    """The number of documented methods, and the path, line and name of the others."""
    documented, missing = 0, []
    for file in portion.files():
        for method, reason in file.settings.policy.sort(file.source):
            documented += reason == Skip.DOCUMENTED
            if reason is None:
                missing.append((file.path, method.line, method.name))
    return documented, missing
