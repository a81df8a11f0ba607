"""The script of action.yml, in clones like those that actions/checkout leaves."""

import os
import sys

import pytest
import yaml

from diff.repos import EDIT, Repo
from support import REPOSITORY, run

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
ANNOTATION = "::warning file=docs/docker.md,line=6,"


@pytest.fixture
def origin(tmp_path):
    """A pull request of two commits, whose base has moved on."""
    repo = Repo.of(tmp_path / "origin")
    repo.git("checkout", "-b", "topic")
    repo.commit(EDIT).commit({"notes.txt": "More"}).git("checkout", "main")
    repo.commit({"other.txt": "Other"}).git("checkout", "--detach")
    repo.git("merge", "topic", "-m", "Merge")
    repo.git("update-ref", "refs/pull/1/merge", "HEAD")
    return repo


def act(origin, ref, event, **env):
    clone = Repo(origin.root.with_name("clone"))
    clone.git("init")
    clone.git("remote", "add", "origin", origin.root.as_uri())
    clone.git("fetch", "--no-tags", "--depth=1", "origin", f"+{origin.git('rev-parse', ref)}:refs/remotes/pull/1/merge")
    clone.git("checkout", "--force", "refs/remotes/pull/1/merge")
    # Stands in for the environment that the first steps make, with this checkout's ikkan.
    python = Repo(origin.root.parent).write({"python": f'#!/bin/sh\nshift\nexec "{sys.executable}" -P "$@"\n'})
    (python.root / "python").chmod(0o755)
    given = dict.fromkeys(STEPS["diff"]["env"], "") | {"FOLDER": ".", "STRICT": "false", "ALL": "false"}
    given |= {"GITHUB_EVENT_NAME": event, "GITHUB_SHA": origin.git("rev-parse", "refs/pull/1/merge")}
    given |= {"PYTHON": os.fspath(python.root / "python"), "DEFAULT_BRANCH": "main"}
    return run("bash", "--noprofile", "-eo", "pipefail", "-c", STEPS["diff"]["run"], cwd=clone.root, env=given | env)


def test_no_value_is_put_into_a_script():
    assert not any("${{" in step.get("run", "") for step in STEPS.values())


def test_a_pull_request(origin):
    done = act(origin, "refs/pull/1/merge", "pull_request")
    assert (done.returncode, done.stdout[: len(ANNOTATION)]) == (0, ANNOTATION), done.stderr


def test_a_pull_request_whose_own_head_is_checked_out(origin):
    done = act(origin, "topic", "pull_request", BASE=origin.git("rev-parse", "main"), STRICT="true")
    assert (done.returncode, done.stdout[: len(ANNOTATION)]) == (1, ANNOTATION), done.stderr


def test_the_push_of_a_new_branch(origin):
    assert act(origin, "topic", "push", BEFORE="0" * 40).stdout.startswith(ANNOTATION)


def test_an_input_that_is_neither_true_nor_false(origin):
    done = act(origin, "topic", "push", STRICT="yes")
    assert done.returncode == 2 and "strict must be true or false" in done.stdout
