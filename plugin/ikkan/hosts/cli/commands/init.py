from pathlib import Path

import click

from ikkan.hosts.cli.options import build_option


@click.command()
@click.argument("path", default=".")
@build_option
def init(path: str) -> None:
    """Write a first ikkan.yml that works."""
    from ikkan.hosts.cli import opening
    from ikkan.workflows import init as workflow
    from ikkan.workspace.disk import relative

    project = opening.opened(path, None)
    name = workflow.init(project)
    file = (
        relative(project.settings_file, Path.cwd())
        if project.root != Path(path).absolute()
        else project.settings_file.name
    )
    click.echo(f"Wrote {file} with the constraint {name}, which holds. Next:")
    click.echo("  run `ikkan suggest` to find the copies on this site")
    click.echo("  run `ikkan check` to check them")
    if project.mkdocs_config:
        click.echo(f"  add `ikkan` to `plugins:` in {project.mkdocs_config.name}, to check on every build")
