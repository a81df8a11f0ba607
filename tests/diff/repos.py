"""Small real repositories, in which one edit leaves one place behind."""

from history.making import git, repository
from support import Project

OLD, NEW = "v3.4", "v3.6"


def swarm(version=OLD):
    return f"# Swarm\n\nDeploy the stack on a manager.\n\n```sh\ndocker service create acme/proxy:{version}\n```\n"


def docker(version=OLD):
    return f"# Docker\n\nStart one container.\n\n```sh\ndocker run -d acme/proxy:{version}\n```\n"


FILES = {"docs/index.md": "# Home\n\nWelcome.\n", "docs/swarm.md": swarm(), "docs/docker.md": docker()}
EDIT = {"docs/swarm.md": swarm(NEW)}
LEFT = ["docs/docker.md:6"]


class Repo(Project):
    @classmethod
    def of(cls, folder, *commits):
        """Each commit is the files that it writes. They are made a day apart, from 2020-01-01."""
        return cls(repository(folder, list(enumerate(commits or [FILES]))))

    def git(self, *arguments):
        return git(self.root, *arguments)

    def commit(self, files=None):
        self.write(files or {}).git("add", "-A")
        self.git("commit", "-qm", "Change")
        return self

    def clone(self, *options):
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("clone", *options, self.root.as_uri(), self.root.with_name("clone"))
        return Repo(self.root.with_name("clone"))

    def left(self, *arguments):
        return [place(finding["location"]) for finding in self.json("diff", *arguments)["findings"]]


def place(location):
    return f"{location['file']}:{location['line']}"
