"""What programs and configurations can rely on, of whichever ikkan is imported."""

import dataclasses
import inspect
import json
import re

import click

import ikkan
from history.making import repository
from ikkan.hosts.cli import main
from ikkan.hosts.plugin import IkkanConfig
from support import cli

JSON_COMMANDS = (
    "check", "suggest", "duplicates", "links", "objects", "history", "stale", "explain rooms-agree", "baseline",
)  # fmt: skip


def names(repository_root):
    """One line for each promise. A later ikkan may have more lines, and none fewer."""
    hooks = (repository_root / ".pre-commit-hooks.yaml").read_text()
    return sorted({
        *_api(),
        *_commands(),
        *_settings(json.loads(cli("schema").stdout)),
        *(f"plugin option {name}" for name, _ in IkkanConfig._schema),
        *(f"hook {name}" for name in re.findall(r"(?m)^- id: (\S+)", hooks)),
    })  # fmt: skip


def _api():
    for name in ikkan.__all__:
        thing = getattr(ikkan, name)
        yield f"ikkan.{name}"
        if inspect.isfunction(thing) or dataclasses.is_dataclass(thing):
            parameters = inspect.signature(thing).parameters.values()
            required = [each.name for each in parameters if each.default is each.empty]
            yield f"ikkan.{name} needs {required}"
            for place, each in enumerate(parameters):
                yield f"ikkan.{name}({each.name}={'' if each.name in required else repr(each.default)})"
                if each.kind is not each.KEYWORD_ONLY:
                    yield f"ikkan.{name} takes {each.name} in place {place}"


def _commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        for place, parameter in enumerate(
            each for each in main.get_command(context, name).params if _is_argument(each)
        ):
            yield f"ikkan {name} takes {parameter.name.upper()} in place {place}"
        yield f"ikkan {name}"
        for option in (each for each in main.get_command(context, name).params if not _is_argument(each)):
            for flag in (*option.opts, *option.secondary_opts):
                values = getattr(option.type, "choices", ["" if option.is_flag else "VALUE"])
                yield from (f"ikkan {name} {flag} {value}".strip() for value in values)


def _is_argument(parameter):
    return isinstance(parameter, click.Argument)


def _settings(schema):
    """By name alone, since a schema may be rearranged."""
    if isinstance(schema, dict):
        yield from (f"setting {name}" for name in schema.get("properties", ()))
        yield from (f"setting's value {value}" for value in schema.get("enum", ()))
    for part in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from _settings(part)


def json_keys(project, folder, server):
    """Each command's keys, with the types of their values. The project gets a history, and another site to fetch."""
    files = {file.relative_to(project).as_posix(): file.read_bytes() for file in project.rglob("*") if file.is_file()}
    del files["ikkan-baseline.json"]
    pages = ("docs/en/index.md", "docs/ja/index.md")
    edits = [(7 * week, {page: files[page] + b"\nNews of week %d.\n" % week for page in pages}) for week in range(1, 9)]
    # The original moves on without its translation, which gives `stale` a finding with another side.
    late = {page: files[page] + b"\nOpen.\n" for page in ("docs/en/visiting.md", pages[0])}
    repository(folder, [(0, files), *edits, (900, late)])
    outputs = {name: cli(*name.split(), folder, "--format", "json").stdout for name in JSON_COMMANDS}
    outputs["inclusions"] = cli("inclusions", folder, "--jobs", "1").stdout.partition("\n")[0]
    server.routes["/"] = "<p>Another site</p>"
    (folder / "ikkan.yml").write_text(json.dumps({"fetch": {"delay": 0}, "remotes": [{"url": f"{server.url}/"}]}))
    outputs["fetch"] = cli("fetch", folder, "--format", "json").stdout
    return sorted({key for name, text in outputs.items() for key in _keys(json.loads(text), name.split()[0])})


def _keys(value, path):
    if isinstance(value, dict):
        # Other keys are the site's own words, such as the names of a record's fields.
        for key in filter(re.compile("[a-z_]+").fullmatch, value):
            yield from _keys(value[key], f"{path}.{key}")
    elif isinstance(value, list):
        for each in value:
            yield from _keys(each, f"{path}[]")
    yield path
    if value is not None:
        yield f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"
