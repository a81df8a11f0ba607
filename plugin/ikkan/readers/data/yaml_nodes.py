"""YAML, composed but never constructed: no tag runs code, and `3.10` and `no` stay as typed."""

import yaml

from ikkan.readers.data.nodes import Child, DataError, Node
from ikkan.text.lazy import lazy_pattern

MOST_NODES = 2_000_000
"""After aliases are expanded. A few lines of nested aliases can stand for billions."""
MOST_FROM_ALIASES = 100_000
DEEPEST = 200

# Pasted or typed in a Japanese input mode, these look like the space that YAML wants, and hide the key.
_FALSE_SPACE = lazy_pattern(r"(?m)^([ \t-]*[\w./-]+:)[\xa0\u3000]")
_MERGE = "tag:yaml.org,2002:merge"


def compose(text: str) -> list[yaml.Node]:
    """Each document, within the limits. Raises DataError."""
    text = _FALSE_SPACE.sub(r"\1 ", text)
    try:
        _refuse_deep_nesting(text)
        documents = [node for node in yaml.compose_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)) if node]
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        reason = ", ".join(filter(None, (error.context, error.problem)))
        raise DataError(reason, min(mark.index, len(text)) if mark else 0) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise DataError(str(error).splitlines()[0], 0) from None
    for document in documents:
        sizes: dict[int, int] = {}
        if _expanded_size(document, sizes) > min(MOST_NODES, len(sizes) + MOST_FROM_ALIASES):
            raise DataError(f"its aliases expand to over {MOST_FROM_ALIASES:,} nodes, or it has over {MOST_NODES:,}", 0)
    return documents


def entries(mapping: yaml.MappingNode) -> list[tuple[yaml.Node, yaml.Node]]:
    """A mapping's keys and values, with `<<` merged in."""
    own = [(key, value) for key, value in mapping.value if key.tag != _MERGE]
    seen = {str(key.value) for key, _ in own}
    merged = []
    for value in (value for key, value in mapping.value if key.tag == _MERGE):
        for source in value.value if isinstance(value, yaml.SequenceNode) else [value]:
            if isinstance(source, yaml.MappingNode):
                merged += [pair for pair in entries(source) if str(pair[0].value) not in seen]
                seen |= {str(key.value) for key, _ in merged}
    return merged + own


def parse_yaml(text: str) -> list[Node]:
    return [_node(document) for document in compose(text)]


def _refuse_deep_nesting(text: str) -> None:
    """libyaml's composer recurses in C, where running out of stack kills the process."""
    depth = 0
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise DataError(f"it nests over {DEEPEST} deep", event.start_mark.index if event.start_mark else 0)


def _expanded_size(node: yaml.Node, sizes: dict[int, int], depth: int = 0) -> int:
    if depth > DEEPEST:
        raise DataError(f"its aliases nest over {DEEPEST} deep", node.start_mark.index)
    if id(node) not in sizes:
        sizes[id(node)] = MOST_NODES + 1  # stands if an alias leads back here
        children = [] if isinstance(node, yaml.ScalarNode) else node.value
        if isinstance(node, yaml.MappingNode):
            children = [part for pair in children for part in pair]
        sizes[id(node)] = 1 + sum(_expanded_size(child, sizes, depth + 1) for child in children)
    return sizes[id(node)]


def _node(source: yaml.Node) -> Node:
    span = source.start_mark.index, source.end_mark.index
    if isinstance(source, yaml.MappingNode):
        keyed = [(_node(key), _node(value)) for key, value in entries(source)]
        return Node(span, children=[Child(key.scalar or "", key.span, value) for key, value in keyed])
    if isinstance(source, yaml.SequenceNode):
        items = [_node(item) for item in source.value]
        return Node(
            span, is_list=True, children=[Child(str(index), item.span, item) for index, item in enumerate(items)]
        )
    return Node(span, source.value)
