"""Foreign keys for documentation. These names are the public API; every submodule is private."""

TYPE_CHECKING = False  # `ikkan --help` imports this module, and shouldn't wait for `typing`
if TYPE_CHECKING:
    from ikkan.discovery.suggest.model import Suggestion
    from ikkan.errors import IkkanError
    from ikkan.findings import Finding, Location, Related
    from ikkan.hosts.api import check, diff, suggest

__all__ = ["Finding", "IkkanError", "Location", "Related", "Suggestion", "check", "diff", "suggest"]

_HOMES = {
    "IkkanError": "errors",
    "Finding": "findings",
    "Location": "findings",
    "Related": "findings",
    "Suggestion": "discovery.suggest.model",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'ikkan' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"ikkan.{_HOMES.get(name, 'hosts.api')}"), name)
