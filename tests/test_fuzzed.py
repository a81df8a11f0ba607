"""Inputs on which a fuzzer (atheris) once made ikkan crash or stall."""


def test_a_long_row_of_backticks_is_placed_at_once(project):
    project.write({"a.html": "", "a.md": f"om\n\n#({'`' * 114}#"})
    assert [item["location"]["line"] for item in project.items("{file: a.md, take: lines}")] == [1, 3]


def test_a_second_main_within_the_menu_goes_with_the_menu(project):
    project.write({"a.html": "<main><p>text</p><nav><main><p>menu"})
    assert project.values("{page: a.html, select: p}") == ["text"]
