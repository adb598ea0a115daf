"""`javagist-train rate`: write blind sheets, score them, and collect them for the judge."""

import random
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from javagist.cli.model_options import DeviceOption, ModelOption
from javagist.cli.reporting import reported_errors
from javagist_training.cli.evaluate import DataArgument, SeedOption, SplitOption, summarised
from javagist_training.cli.rate_writer import rate_writer
from javagist_training.corpus.shards import METHOD_KINDS
from javagist_training.labels.tables import GISTS, RATINGS, read_table, write_table

rate = typer.Typer(no_args_is_help=True, help="Rate summaries blind, beside the authors' own.")
rate.command("writer")(rate_writer)
Rounds = Annotated[list[Path], typer.Argument(help="Folders of filled sheets.")]


class Drawn(StrEnum):
    CONSTRUCTOR = "constructor"
    FIELD = "field"
    TYPE = "type"


_KINDS: dict[Drawn, tuple[str, ...]] = {kind: (kind,) for kind in Drawn}
_KINDS[Drawn.FIELD] += ("enum constant",)


@rate.command()
def sheets(
    data: DataArgument,
    out: Annotated[Path, typer.Option(help="The folder to write the round to.")],
    split: SplitOption = "valid",
    methods: Annotated[int, typer.Option(min=1, help="How many methods to draw.")] = 160,
    seed: SeedOption = 0,
    undocumented: Annotated[
        bool, typer.Option("--undocumented", help="Draw methods of any kind that have no comment.")
    ] = False,
    kind: Annotated[
        Drawn | None, typer.Option(help="Draw undocumented declarations of this kind.")
    ] = None,
    candidates: Annotated[
        bool, typer.Option("--candidates", help="Show rival candidates, to learn from.")
    ] = False,
    model: ModelOption = None,
    device: DeviceOption = "auto",
) -> None:
    """Write shuffled sheets for a rater, who should see nothing else."""
    from javagist_training.evaluation.baselines import compared, with_rivals
    from javagist_training.evaluation.held_out import unrated_cases
    from javagist_training.evaluation.rating import write_round

    with reported_errors():
        kinds = _KINDS[kind] if kind else METHOD_KINDS * undocumented
        cases = unrated_cases(data, split, methods, seed, kinds)
        shuffler, corrects = random.Random(seed), candidates and split == "train"
        entries = [
            with_rivals(summary, shuffler) if candidates else compared(summary, case.reference)
            for case, summary in zip(cases, summarised(cases, model, device), strict=True)
        ]
        count = write_round(out, cases, entries, seed, asks_for_corrections=corrects)
    typer.echo(f"Wrote {count} sheets to {out}")


@rate.command()
def score(
    rounds: Rounds,
    faults: Annotated[bool, typer.Option(help="List the summaries that were turned down.")] = False,
) -> None:
    """Print each system's shares of the ratings, with 95% intervals."""
    from javagist.javadoc.policy import CONFIDENT
    from javagist_training.evaluation.baselines import SUMMARY
    from javagist_training.evaluation.rating import COLUMNS, read_round, score_row

    with reported_errors():
        rated = [one for folder in rounds for one in read_round(folder)]
    typer.echo(f"| System | Methods | {' | '.join(COLUMNS)} |\n|{'---|' * (2 + len(COLUMNS))}")
    for system in dict.fromkeys(one.entry.system for one in rated):
        typer.echo(score_row(system, [one for one in rated if one.entry.system == system]))
    ours = [one for one in rated if one.entry.system == SUMMARY]
    if confident := [one for one in ours if (one.entry.confidence or 0) >= CONFIDENT]:
        typer.echo(score_row(f"summary, confidence {CONFIDENT} or more", confident))
    for rating, place, entry in ours if faults else ():
        if rating not in COLUMNS["approved"]:
            typer.echo(f"{rating}\t{entry.confidence:.2f}\t{place}\t{entry.sentence}")


@rate.command()
def collect(
    rounds: Rounds,
    into: Annotated[Path, typer.Option(show_default="the bundled ratings")] = RATINGS,
    gists_into: Annotated[
        Path, typer.Option(help="For the raters' corrections.", show_default="the bundled gists")
    ] = GISTS,
) -> None:
    """Add the ratings of javagist's own sentences to the file that training reads."""
    from javagist_training.evaluation.held_out import place_named
    from javagist_training.evaluation.rating import read_corrections, read_round
    from javagist_training.labels.gists import add_gists
    from javagist_training.labels.ratings import COLUMNS

    with reported_errors():
        rows = {(place, *cells): letter for place, (letter, *cells) in read_table(into)}
        corrections = (pair for folder in rounds for pair in read_corrections(folder).items())
        if fixes := {place_named(at): sentence for at, sentence in corrections}:
            add_gists(gists_into, fixes)
        for folder in rounds:
            for letter, place, entry in read_round(folder, is_whole=False):
                if entry.cells:
                    rows[(place_named(place), *entry.cells)] = letter
        write_table(into, COLUMNS, [(*at, letter, *cells) for (at, *cells), letter in rows.items()])
    typer.echo(f"{len(rows):,} ratings are in {into}")
