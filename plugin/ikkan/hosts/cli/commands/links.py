import sys

import click

from ikkan.hosts.cli.findings_options import findings_format_option
from ikkan.hosts.cli.options import project_options, strict_option


@click.command()
@project_options
@click.option("--against", metavar="OTHER", help="Also pair the pages with those of another site, by their labels.")
@click.option("--prose", is_flag=True, help="Also report words that the prose spells in two ways.")
@findings_format_option
@strict_option
def links(path: str, config: str | None, against: str | None, prose: bool, output_format: str, strict: bool) -> None:
    """Find link labels that mislead or vary.

    Reports a label that is its target's former title, names another page, is spelt in two ways, or leads to
    different pages.
    """
    from dataclasses import asdict

    from ikkan.hosts.cli import opening, output
    from ikkan.project.site import load_site
    from ikkan.report.links import pairs_json, pairs_text
    from ikkan.report.terminal import counted
    from ikkan.workflows.links import link_findings, pair_sites

    project, other = opening.opened(path, config), None if against is None else opening.opened(against, None)
    site = load_site(project)
    result = link_findings(project, site, prose=prose)
    output.print_notices(result.notices)
    opening.warn_of_old_build(project)
    read = f"{counted(result.summary.links, 'link')} in {counted(result.summary.pages, 'page')}"
    closing_line = f"{output.text_report(project.root).verdict(result.findings)}. Read {read}."
    more_json = {**opening.site_json(project), "summary": asdict(result.summary)}
    if other:
        pairing = pair_sites(project, site, other)
        output.print_notices(pairing.notices)
        paired = pairing.pairs, pairing.unpaired, pairing.other_unpaired
        closing_line = f"{pairs_text(*paired)}\n\n{closing_line}"
        more_json |= pairs_json(*paired)
    closing_line = opening.site_line(project) + closing_line
    output.print_findings(result.findings, output_format, project, closing_line, result.excused, **more_json)
    sys.exit(output.exit_status(result.findings, strict))
