from history.making import repository
from ikkan.history.together import Evidence, Place
from ikkan.project.past.edit_log import edit_log
from ikkan.workspace.git import Repository

OTHER = "\n\nSomething else is said here at length, so that git knows the file again under another name.\n"


def page(seconds, wrap=" "):
    return f"The client gives up{wrap}after {seconds} seconds without an answer.{OTHER}"


def evidence(root, one, other):
    log = edit_log(Repository(root), root, ["*.md"])
    return log.evidence(*(Place(name, (root / name).read_text().split("\n\n")[0]) for name in (one, other)))


def test_the_same_edit_counts_at_once_and_late_across_wrapping_and_renames(tmp_path):
    commits = [
        (0, {"a.md": page(10), "b.md": page(10, "\n")}),
        (1, {"a.md": page(20), "b.md": page(20, "\n")}),
        (5, {"a.md": page(30)}),
        (45, {"b.md": page(30, "\n")}),
        (50, {"b.md": None, "c d.md": page(30, "\n")}),
    ]
    assert evidence(repository(tmp_path, commits), "a.md", "c d.md") == Evidence(1, (40,), 0)


def test_an_edit_that_the_other_place_never_followed_sets_them_apart(tmp_path):
    commits = [(0, {"a.md": page(10), "b.md": page(10)}), (1, {"a.md": page(20)})]
    assert evidence(repository(tmp_path, commits), "a.md", "b.md") == Evidence(0, (), 1)


def test_edits_elsewhere_in_the_same_files_say_nothing(tmp_path):
    commits = [(day, dict.fromkeys(("a.md", "b.md"), f"{page(10)}\nVersion {day}\n")) for day in (1, 2)]
    assert evidence(repository(tmp_path, commits), "a.md", "b.md") == Evidence()
