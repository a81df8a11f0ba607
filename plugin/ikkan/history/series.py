"""The lives of pages, from a series of whole copies of a site."""

from collections.abc import Callable, Iterable, Mapping

from ikkan.history.timeline import Content, Life, Version

Read = Callable[[Version], Content]


def lives_in(copies: Iterable[tuple[int, Mapping[str, Version]]], read: Read) -> list[Life]:
    """Each copy is its time, and its pages by name."""
    lives: list[list[Version]] = []
    known: dict[str, list[Version]] = {}
    for step, (time, found) in enumerate(copies):
        _follow_renames(known, found, read)
        for name, versions in known.items():
            if name not in found and versions[-1].checksum:
                versions.append(Version(step, time, name, None))
        for name, version in found.items():
            if name not in known:
                lives.append(known.setdefault(name, [version]))
            elif (known[name][-1].name, known[name][-1].checksum) != (name, version.checksum):
                known[name].append(version)
    return list(map(Life, lives))


def _follow_renames(known: dict[str, list[Version]], found: Mapping[str, Version], read: Read) -> None:
    """A page that is gone was renamed if a new one has its text."""
    last = (versions[-1] for name, versions in known.items() if name not in found)
    gone = {text: version.name for version in last if version.checksum and (text := read(version).blocks)}
    for name, version in found.items():
        if gone and name not in known and (former := gone.pop(read(version).blocks, None)):
            known[name] = known.pop(former)
