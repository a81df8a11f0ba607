import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import click

from ikkan.hosts.cli.options import format_option, project_options
from ikkan.hosts.cli.workers import worker_options

if TYPE_CHECKING:
    from fractions import Fraction

    from ikkan.parallel.executor import Workers


def _ratio(ctx: click.Context, param: click.Parameter, text: str) -> "Fraction":
    from fractions import Fraction

    try:
        # The float goes first, as it is quick to refuse 1e999999999.
        if ("/" in text or 0 < float(text) <= 1) and 0 < (ratio := Fraction(text)) <= 1:
            return ratio
    except (ValueError, ZeroDivisionError):
        pass
    raise click.BadParameter(f"{text!r} is not a number above 0 and at most 1, such as 0.7 or 2/3")


@click.command()
@project_options
@click.option(
    "--ratio",
    default="0.7",
    show_default=True,
    metavar="NUMBER",
    callback=_ratio,
    help="The least share of the inner element's tokens that the outer one has.",
)
@click.option(
    "--tokens",
    type=click.Choice(["words", "char-2-grams", "char-3-grams", "word-3-grams"]),
    default="words",
    show_default=True,
)
@click.option(
    "--min-words", type=click.IntRange(min=0), default=8, show_default=True, metavar="N", help="Skip shorter elements."
)
@click.option("--same-page", is_flag=True, help="Add pairs within a page, other than an element and its ancestors.")
@click.option("--against", metavar="OTHER", help="List the pairs between PATH and this site instead, both ways.")
@format_option("jsonl", "csv")
@click.option("--count", is_flag=True, help="Print only the number of pairs.")
@worker_options
def inclusions(
    path: str,
    config: str | None,
    against: str | None,
    output_format: str,
    count: bool,
    workers: "Workers",
    **search: Any,
) -> None:
    """Stream every contained pair of elements.

    These are the raw pairs, and a large site has millions. `ikkan suggest` finds the few worth keeping in sync.
    """
    from ikkan.discovery.repeats.inclusions import Search
    from ikkan.hosts.cli import opening
    from ikkan.hosts.cli.output import print_notices
    from ikkan.hosts.cli.progress import progress
    from ikkan.hosts.cli.streams import end_with_the_reader
    from ikkan.parallel.indexing import untracked
    from ikkan.report.inclusions import inclusion_lines
    from ikkan.workflows.check.copies import copy_notes
    from ikkan.workflows.inclusions import open_inclusions

    if against is not None and search["same_page"]:
        raise click.UsageError("--same-page and --against exclude each other: two sites have no page in common")
    end_with_the_reader()
    project = opening.opened(path, config)
    other = None if against is None else opening.opened(against, None)
    print_notices(copy_notes(project, whole_sites=True), "note")
    # A bar would be drawn among the pairs.
    tracking = nullcontext(untracked) if sys.stdout.isatty() and not count else progress()
    with (
        tracking as track,
        open_inclusions(project, other, Search(**search), workers, track, count_only=count) as result,
    ):
        print_notices(result.notices)
        if count:
            click.echo(result.count())
        else:
            sys.stdout.buffer.writelines(inclusion_lines(result.found(), output_format))
            sys.stdout.buffer.flush()
