"""Working out where a project's pages and sources can be seen, from where its report is."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urljoin

from ikkan.document.site import Site
from ikkan.project.model import Project
from ikkan.report.html.addresses import Addresses, built_file, local_address, web_address
from ikkan.workspace.disk import relative


def addresses_for(
    project: Project, site: Site, options: Mapping[str, str], output: Path, site_dir: Path | None
) -> Addresses:
    """`options` are those of mkdocs.yml."""
    built = project.html_folder or site_dir or project.root / options.get("site_dir", "site")
    published = web_address(site.site_url or options.get("site_url", ""))
    root = published or local_address(relative(built, output.parent))
    urls = () if published else (page.url for page in site.pages.values() if page.url is not None)
    # Path's own test raises on a name that is too long for the disk.
    unbuilt = frozenset(url for url in urls if not os.path.isfile(built / unquote(built_file(url))))  # noqa: PTH113
    return Addresses(root, relative(project.root, output.parent), tuple(_hosted(project, site, options)), unbuilt)


def _hosted(project: Project, site: Site, options: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """GitHub and GitLab show a file under blob/, where they edit it under edit/. Built HTML is seldom committed."""
    repository = web_address(options.get("repo_url", "")).rstrip("/").removesuffix(".git")
    if not repository or project.html_folder:
        return
    if (edit := options.get("edit_uri", "")) and site.folder and not edit.startswith(("?", "#")):
        shown = re.sub(r"(^|/)edit/", r"\1blob/", edit.rstrip("/") + "/", count=1)
        if address := web_address(urljoin(f"{repository}/", shown)):
            yield f"{site.folder}/", address
    if re.match(r"(?i)https?://[^/]*git(hub|lab)", repository):
        top = next((folder for folder in project.root.parents if (folder / ".git").exists()), project.root)
        within = "" if (project.root / ".git").exists() or top == project.root else f"{relative(project.root, top)}/"
        yield "", f"{repository}/blob/HEAD/{local_address(within)}"
