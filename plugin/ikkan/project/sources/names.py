"""What a file's name says of it, where no generator's configuration does."""

from functools import lru_cache

from ikkan.text.lazy import lazy_pattern

# Installed, vendored, built or frozen, wherever it stands.
_NEVER = lazy_pattern(
    r"(?:^|/)(?:node_modules|bower_components|(?:site|dist)-packages|__\w+__|_build|_site|htmlcov|lcov-report"
    r"|\w*versioned_docs|docusaurus-plugin-content-docs[^/]*/version-[^/]*)/|\{\{|\{%"
)
# A manual may well have a chapter on templates or snapshots, so these count only outside one.
_NOT_WRITING = lazy_pattern(
    r"(?i)(?:^|/)(?:_?vendor(?:ed)?|third[-_]?party|3rdparty|deps|Pods|venv|dist|target|coverage|themes"
    r"|_?(?:templates?|layouts|includes)|archetypes|(?:[^/]*[-_])?(?:fixtures?|snapshots?|test[-_]?data|golden)"
    r"|(?:tests?|e2e)(?!/readme\.[^/]*$))/"
)
_MANUAL = lazy_pattern(r"(?i)(?:^|/)(?:docs?|documentation|content|guides?|manual|handbook|wiki|reference)/")
_TEMPLATE = lazy_pattern(r"(?i)(?:\.(?:tmpl|tpl|template|snap|golden|expected)|(?:issue|request)_template)\.\w+$")
_SAMPLE = lazy_pattern(r"(?i)(?:^|/)(?:_?examples?|example_?site|samples?|demos?|playgrounds?|starters?|benchmarks?)/")
_HIDDEN = lazy_pattern(r"(?:^|/)\.(?!github/[^/]+$)")
_CUSTOMARY = lazy_pattern(
    r"(?i)(?:^|/)(?:readme|licen[cs]e|copying|notice|contribut\w+|change(?:s|log)|history|news|authors|security"
    r"|support|code[-_]of[-_]conduct|todo|agents|claude)(?:[-_.][^/]*)?$"
)


def is_never_a_page(name: str) -> bool:
    """Not even in a site's own folder."""
    return _NEVER.search(name) is not None


@lru_cache(maxsize=4096)  # each version of a repository asks about the same names
def is_writing(name: str) -> bool:
    """Not a template, a test's data, or what was vendored or built."""
    manual = _MANUAL.search(name)
    outside = _NOT_WRITING.search(name)
    if outside and not (manual and manual.start() < outside.start()):
        return False
    return not (_NEVER.search(name) or _HIDDEN.search(name) or _TEMPLATE.search(name))


def is_sample(name: str) -> bool:
    return _SAMPLE.search(name) is not None


def may_be_home(folder: str) -> bool:
    """Whether a generator's configuration there would be that of the project's own site."""
    return is_writing(f"{folder}/-") and not is_sample(f"{folder}/")


def is_customary(name: str) -> bool:
    """A README, a licence or the like, which a repository has whatever its site is made of."""
    return _CUSTOMARY.search(name) is not None
