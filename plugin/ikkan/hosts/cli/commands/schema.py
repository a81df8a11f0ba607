import click


@click.command()
def schema() -> None:
    """Print the JSON Schema of ikkan.yml."""
    from ikkan.hosts.cli.output import print_json
    from ikkan.settings import parsing

    print_json(parsing.schema())
