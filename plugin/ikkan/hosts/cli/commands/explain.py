import click

from ikkan.hosts.cli.options import commands_option, format_option, project_options


@click.command()
@click.argument("name")
@project_options
@commands_option
@format_option("text", "json")
def explain(name: str, path: str, config: str | None, allow_commands: bool, output_format: str) -> None:
    """Show what each side of a constraint selects.

    It exits 0 whether or not the constraint holds.
    """
    from ikkan.hosts.cli import opening, output
    from ikkan.report.explanation import explanation_json, explanation_text
    from ikkan.workflows import explain as workflow

    project = opening.opened(path, config, allow_commands=allow_commands)
    outcome, notices = workflow.explain(project, name)
    output.print_notices(notices)
    opening.warn_of_old_build(project)
    if output_format == "json":
        output.print_json(explanation_json(outcome))
    else:
        click.echo(explanation_text(outcome, output.text_report(project.root)))
