"""`javagist check`."""

import json
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from javagist.cli.file_options import (
    EncodingOption,
    FindingsFormat,
    IncludeTestsOption,
    PathsArgument,
    SinceOption,
    SkipAccessorsOption,
    VisibilityOption,
)
from javagist.cli.reporting import FAILED, counted, emit, report, reported_errors
from javagist.cli.sarif import Finding, Rule, sarif_log
from javagist.cli.stale import stale_findings, stale_rules
from javagist.errors import UserError
from javagist.java.comments import is_generated
from javagist.javadoc.policy import Skip

if TYPE_CHECKING:
    from javagist.workspace.sweep import Portion

_RULE = Rule(
    "missing-javadoc",
    "A method has no doc comment.",
    "A method or constructor has no doc comment, and inherits none.",
    "Write a doc comment above it, or run `javagist write` on the file and review the result.",
)


class _Row(NamedTuple):
    name: str
    finding: Finding

    def as_text(self) -> str:
        rule, path, line, message, *_ = self.finding
        return (
            f"{path}:{line}: " + ("" if rule == _RULE.id else f"{rule} in {self.name}: ") + message
        )

    def as_json(self, *, with_rule: bool) -> dict[str, object]:
        rule, path, line, message, *_ = self.finding
        place = {"path": str(path), "line": line, "name": self.name}
        return place | {"rule": rule, "message": message} if with_rule else place


def check(
    paths: PathsArgument,
    output_format: Annotated[FindingsFormat, typer.Option("--format")] = FindingsFormat.TEXT,
    fail_under: Annotated[
        float, typer.Option(min=0, max=100, help="Exit with 1 below this coverage, in percent.")
    ] = 0.0,
    stale: Annotated[
        bool, typer.Option("--stale", help="Also report comments that their code has outgrown.")
    ] = False,
    fail_on_stale: Annotated[
        bool, typer.Option("--fail-on-stale", help="Exit with 1 if there is a stale comment.")
    ] = False,
    visibility: VisibilityOption = None,
    skip_accessors: SkipAccessorsOption = None,
    include_tests: IncludeTestsOption = None,
    since: SinceOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Report Javadoc coverage, missing comments and stale ones. Loads no model."""
    from javagist.workspace.sweep import Sweep

    stale = stale or fail_on_stale or since is not None
    missing: list[_Row] = []
    outgrown: list[_Row] = []
    others: Counter[Skip] = Counter()
    with reported_errors():
        sweep = Sweep(
            paths,
            report,
            since,
            visibility=visibility,
            skip_accessors=skip_accessors,
            include_tests=include_tests,
            encoding=encoding,
        )
        for counts, found, flagged in sweep.run(partial(_count, stale)):
            outgrown += flagged
            others += counts
            missing += found
        if since is None and not missing and set(others) == {Skip.TEST}:
            raise UserError("found only test sources; name them, or give --include-tests")
        rows = missing + outgrown
        if output_format == FindingsFormat.SARIF:
            emit(
                [
                    json.dumps(
                        sarif_log(
                            [_RULE, *(stale_rules() if stale else ())],
                            (row.finding for row in rows),
                        )
                    )
                ]
            )
        elif output_format == FindingsFormat.JSONL:
            emit(json.dumps(row.as_json(with_rule=stale)) for row in rows)
        else:
            emit(row.as_text() for row in rows)

    for reason in (Skip.TEST, Skip.GENERATED):
        if others[reason]:
            typer.echo(f"Left out {counted(others[reason], 'method')} {reason}.", err=True)
    documented = others[Skip.DOCUMENTED]
    total = documented + len(missing)
    coverage = 100 * documented / total if total else 100.0
    shown = int(coverage * 10) / 10  # Rounded down, so that 100% means all.
    typer.echo(
        f"Javadoc coverage: {shown}% ({documented:,} of {total:,})",
        err=output_format != FindingsFormat.TEXT,
    )
    if stale:
        typer.echo(f"Stale comments: {len(outgrown):,}", err=output_format != FindingsFormat.TEXT)
    is_failed = coverage < fail_under or (fail_on_stale and bool(outgrown))
    raise typer.Exit(FAILED if sweep.failures else int(is_failed))


def _count(stale: bool, portion: "Portion") -> tuple[Counter[Skip], list[_Row], list[_Row]]:
    """How many methods need no comment for each reason, those that need one, and stale comments."""
    others, missing, outgrown = Counter[Skip](), [], list[_Row]()
    for file, found in portion.judged():
        for method, reason in found:
            if reason is None or reason == Skip.UNPARSED:
                types = ",".join(parameter.type for parameter in method.parameters)
                signature = f"{method.owner}.{method.name}({types})"
                message = f"{method.name} has no doc comment"
                finding = Finding(_RULE.id, file.path, method.line, message, signature)
                missing.append(_Row(method.name, finding))
            else:
                others[reason] += 1
        if stale and not portion.is_test(file) and not is_generated(file.source):
            flagged = stale_findings(file, portion.finder(file))
            outgrown += (_Row(method.name, finding) for method, finding in flagged)
    return others, missing, outgrown
