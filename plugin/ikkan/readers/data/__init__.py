"""YAML, JSON and TOML as one kind of tree, whose scalars are text as typed and whose nodes know their place."""

from ikkan.readers.data.nodes import DataError, Node

FORMATS = {
    "yaml": "yaml",
    "yml": "yaml",
    "cff": "yaml",
    "json": "json",
    "jsonc": "json",
    "json5": "json",
    "toml": "toml",
}
"""By a code block's language or a file's ending."""


def parse(text: str, data_format: str) -> list[Node]:
    """Each document's root. Raises DataError."""
    try:
        if data_format == "yaml":
            from ikkan.readers.data.yaml_nodes import parse_yaml

            return parse_yaml(text)
        from ikkan.readers.data.scanning import parse_json, parse_toml

        return parse_json(text) if data_format == "json" else parse_toml(text)
    except RecursionError:
        raise DataError("it nests too deeply", 0) from None
