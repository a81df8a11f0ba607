import click


@click.command()
@click.argument("path", default=".")
def init(path: str) -> None:
    """Write a first ikkan.yml that works."""
    from ikkan.project.model import open_project
    from ikkan.workflows import init as workflow

    project = open_project(path)
    name = workflow.init(project)
    click.echo(f"Wrote {project.settings_file.name} with the constraint {name}, which holds. Next:")
    click.echo("  run `ikkan suggest` to find the copies on this site")
    click.echo("  run `ikkan check` to check them")
    if project.mkdocs_config:
        click.echo(f"  add `ikkan` to `plugins:` in {project.mkdocs_config.name}, to check on every build")
