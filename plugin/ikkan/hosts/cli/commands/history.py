from typing import TYPE_CHECKING

import click

from ikkan.hosts.cli.dates import past_options
from ikkan.hosts.cli.options import format_option, project_options

if TYPE_CHECKING:
    from ikkan.history.evolution import Order
    from ikkan.history.periods import Every
    from ikkan.history.timeline import Origin


@click.command()
@project_options
@past_options
@click.option("--every", type=click.Choice(["month", "quarter", "year"]), help="How often to take a snapshot.")
@click.option("--term", "terms", metavar="WORD", multiple=True, help="Follow a word or phrase. May be repeated.")
@click.option("--objects", is_flag=True, help="Follow each record's fields.")
@click.option("--search", metavar="TEXT", help="Show only the communities with this term or page.")
@click.option("--sort", type=click.Choice(["size", "growth", "novelty", "stability"]), help="Order the communities.")
@format_option("text", "json")
def history(
    path: str,
    config: str | None,
    source: "Origin | None",
    since: int | None,
    until: int | None,
    every: "Every | None",
    terms: tuple[str, ...],
    objects: bool,
    search: str | None,
    sort: "Order | None",
    output_format: str,
) -> None:
    """Show how the site evolved.

    Each page's rhythm and degree of change; the turnover of pages, content and links; and link communities.
    PATH is a project in a git repository, or a folder that holds dated folders of built HTML.
    """
    import shutil
    import sys

    from ikkan.history.periods import Period
    from ikkan.hosts.cli import opening, output
    from ikkan.report.history import HistoryReport, history_json
    from ikkan.workflows.history import Request, project_history

    request = Request(source, Period(every, since, until), terms, objects, search, sort)
    result = project_history(opening.opened(path, config), request)
    output.print_notices(result.notices)
    output.print_notices(result.notes, "note")
    if output_format == "json":
        output.print_json(history_json(result.history))
    else:
        columns = shutil.get_terminal_size((120, 24)).columns
        report = HistoryReport(output.has_colour(sys.stdout), columns, sys.stdout.encoding or "ascii")
        click.echo(report.text(result.history, sort))
