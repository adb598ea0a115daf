"""`javagist check`."""

import json
from collections import Counter
from dataclasses import dataclass, field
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
    StandardOption,
    VisibilityOption,
    check_standard_alone,
)
from javagist.cli.gaps import gap_findings, gap_rules
from javagist.cli.reporting import FAILED, counted, emit, report, reported_errors
from javagist.cli.sarif import Finding, sarif_log
from javagist.cli.stale import stale_findings, stale_rules
from javagist.errors import UserError
from javagist.java.comments import is_generated
from javagist.javadoc.gaps import Skip

if TYPE_CHECKING:
    from javagist.workspace.sweep import Portion


class _Row(NamedTuple):
    name: str
    finding: Finding
    is_mendable: bool | None = None
    """By `write`. None for a stale comment."""

    def as_text(self) -> str:
        rule, path, line, message, *_ = self.finding
        lead = f"{rule} in {self.name}: " if self.is_mendable is None else ""
        return f"{path}:{line}: {lead}{message}"

    def as_json(self, *, with_rule: bool, with_remedy: bool) -> dict[str, object]:
        rule, path, line, message, *_ = self.finding
        row: dict[str, object] = {"path": str(path), "line": line, "name": self.name}
        if with_rule or with_remedy:
            row |= {"rule": rule, "message": message}
        return row | {"mendable": bool(self.is_mendable)} if with_remedy else row


@dataclass
class _Census:
    gaps: list[_Row] = field(default_factory=list)
    stale: list[_Row] = field(default_factory=list)
    lacking: int = 0
    """How many declarations have a gap."""
    others: Counter[Skip] = field(default_factory=Counter)
    has_standard: bool = False

    def add(self, other: "_Census") -> None:
        self.gaps += other.gaps
        self.stale += other.stale
        self.lacking += other.lacking
        self.others += other.others
        self.has_standard |= other.has_standard


def check(
    paths: PathsArgument,
    standard: StandardOption = None,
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
    census = _Census()
    with reported_errors():
        check_standard_alone(standard, visibility=visibility, skip_accessors=skip_accessors)
        sweep = Sweep(
            paths,
            report,
            since,
            standard=standard,
            visibility=visibility,
            skip_accessors=skip_accessors,
            include_tests=include_tests,
            encoding=encoding,
        )
        for part in sweep.run(partial(_count, stale)):
            census.add(part)
        if since is None and not census.gaps and set(census.others) == {Skip.TEST}:
            raise UserError("found only test sources; name them, or give --include-tests")
        rows = census.gaps + census.stale
        if output_format == FindingsFormat.SARIF:
            rules = [*gap_rules(), *(stale_rules() if stale else ())]
            emit([json.dumps(sarif_log(rules, (row.finding for row in rows)))])
        elif output_format == FindingsFormat.JSONL:
            remedy = census.has_standard
            emit(json.dumps(row.as_json(with_rule=stale, with_remedy=remedy)) for row in rows)
        else:
            emit(row.as_text() for row in rows)

    for reason in (Skip.TEST, Skip.GENERATED):
        if left_out := census.others[reason]:
            typer.echo(f"Left out {counted(left_out, 'method')} {reason}.", err=True)
    documented = census.others[Skip.DOCUMENTED]
    total = documented + census.lacking
    coverage = 100 * documented / total if total else 100.0
    shown = int(coverage * 10) / 10  # Rounded down, so that 100% means all.
    lines = [f"Javadoc coverage: {shown}% ({documented:,} of {total:,})"]
    if census.has_standard:
        by_hand = sum(not row.is_mendable for row in census.gaps)
        lines.append(f"Findings: {len(census.gaps):,}, with {by_hand:,} to mend by hand")
    lines += [f"Stale comments: {len(census.stale):,}"] if stale else []
    typer.echo("\n".join(lines), err=output_format != FindingsFormat.TEXT)
    is_failed = coverage < fail_under or (fail_on_stale and bool(census.stale))
    raise typer.Exit(FAILED if sweep.failures else int(is_failed))


def _count(stale: bool, portion: "Portion") -> _Census:
    census = _Census()
    for file, places in portion.judged():
        census.has_standard |= file.settings.policy.has_standard
        for place in places:
            if place.gaps:
                census.lacking += 1
                census.gaps += (_Row(*found) for found in gap_findings(file.path, place))
            elif place.skip:
                census.others[place.skip] += 1
        if stale and not portion.is_test(file) and not is_generated(file.source):
            flagged = stale_findings(file, portion.finder(file))
            census.stale += (_Row(method.name, finding) for method, finding in flagged)
    return census
