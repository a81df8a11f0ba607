"""Writing a file so that nobody ever sees half of it."""

import os
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ikkan.errors import IkkanError


def write_file(path: Path, content: str | bytes) -> None:
    """Write aside, then rename. An existing file keeps its permissions, and a link stays a link."""
    target = Path(os.path.realpath(path))
    aside = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        aside.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        if target.exists():
            aside.chmod(stat.S_IMODE(target.stat().st_mode))
        aside.replace(target)
    except OSError as error:
        raise IkkanError(
            f"{path} can't be written: {error.strerror}", "check its folder's permissions and free space"
        ) from None
    finally:
        with suppress(OSError):
            aside.unlink()


@contextmanager
def locked(root: Path, name: str) -> Iterator[None]:
    """Around reading a project's file and writing it back, so that no writer loses another's part."""
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):  # where no lock can be made, writing says what is wrong
            stack.enter_context(FileLock(state_folder(root, "locks") / name))
        yield


def state_folder(root: Path, name: str) -> Path:
    """`.ikkan/NAME` in a project, made if need be. Raises OSError. `.ikkan/` keeps itself out of git."""
    folder = root / ".ikkan" / name
    folder.mkdir(parents=True, exist_ok=True)
    if not (ignore := folder.parent / ".gitignore").exists():
        ignore.write_text("*\n", encoding="utf-8")
    return folder
