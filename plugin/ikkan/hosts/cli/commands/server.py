import click

from ikkan.hosts.cli.findings_options import cache_option
from ikkan.hosts.cli.options import commands_option, project_options


@click.command()
@project_options
@commands_option
@click.option("--since", metavar="REV", help="Compare with where HEAD left this revision, so findings outlast commits.")
@cache_option
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # Visual Studio Code's library may add it
@click.pass_context
def server(
    context: click.Context, path: str, config: str | None, allow_commands: bool, since: str | None, no_cache: bool
) -> None:
    """Show findings in an editor as you type.

    A language server on standard input and output, for what `check` and `diff` find. Without PATH, it takes the
    folders that the editor has open.
    """
    import os
    from importlib.util import find_spec
    from pathlib import Path

    from ikkan.errors import missing_extra
    from ikkan.hosts.cli.opening import may_build
    from ikkan.project.model import open_project
    from ikkan.session.incremental import WarmProject
    from ikkan.session.live import LiveProject

    if not find_spec("pygls"):
        raise missing_extra("editor", "The language server")
    from ikkan.hosts.server import serve

    if not os.path.exists(path):  # noqa: PTH110
        open_project(path)  # says what is wrong with PATH, which no typing can put right
    place, settings = (Path(os.path.abspath(each)) if each else None for each in (path, config))  # noqa: PTH100
    is_named = context.get_parameter_source("path") is not click.core.ParameterSource.DEFAULT
    build = may_build()

    def project_in(folder: Path) -> LiveProject:
        warm = WarmProject(
            folder,
            settings,
            cached=not no_cache,
            duplicates=False,
            diff=False,
            allow_commands=allow_commands,
            build=build,
        )
        return LiveProject(warm, settings, since)

    serve(project_in, place if is_named else None)
