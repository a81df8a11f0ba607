"""An edit that is made in every copy leaves nothing behind, and undoing it in one copy leaves that one."""

import random
import textwrap

import pytest

from diff.repos import Repo


def word(chance):
    return "".join(chance.choice("bdfgklmnprtvz") + chance.choice("aeiou") for _ in range(chance.randint(2, 4)))


def words(chance, count):
    return [word(chance) for _ in range(count)]


def paragraph(chance):
    old = words(chance, chance.randint(13, 30))
    new, at = list(old), chance.randrange(1, len(old) - 1)
    new[at : at + chance.randint(0, 2)] = words(chance, chance.randint(1, 2))

    def show(text, style):
        marked = [f"**{each}**" if style.random() < 0.1 else each for each in text]
        return textwrap.fill(" ".join(marked) + ".", style.randint(30, 120))

    return old, new, show


def version(chance):
    name, major, minor = word(chance), chance.randint(1, 9), chance.randint(0, 20)

    def show(number, style):
        return style.choice(["Pull `{}`.", "```sh\ndocker run {}\n```", "| Image |\n|---|\n| {} |"]).format(
            f"{name}:{number}"
        )

    return f"v{major}.{minor}", f"v{major}.{minor + 1}", show


def address(chance):
    host = word(chance)

    def show(path, style):
        return style.choice(["See [it]({}).", "See <{}>.", "See [it][1].\n\n[1]: {}"]).format(
            f"https://{host}.org/{path}"
        )

    return word(chance), word(chance), show


def item(chance):
    old = [f"--{each}" for each in words(chance, chance.randint(7, 10))]
    new, at = list(old), chance.randrange(len(old))
    new[at : at + chance.randint(0, 1)] = [f"--{word(chance)}x"]

    def show(names, style):
        head, line = style.choice([("", "- `{}`\n"), ("| Option | Use |\n|---|---|\n", "| `{}` | any |\n")])
        return head + "".join(map(line.format, names))

    return old, new, show


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("kind", [paragraph, version, address, item])
def test_only_the_copy_that_lacks_the_edit_is_reported(kind, seed, tmp_path):
    chance = random.Random(f"{kind.__name__} {seed}")
    old, new, show = kind(chance)
    names = [f"{folder}/{word(chance)}.md" for folder in words(chance, chance.randint(2, 4))]

    def page(name, value):
        style = random.Random(name)
        before, after = (" ".join(words(style, 15)) for _ in range(2))
        return f"# {word(style)}\n\n{before}.\n\n{show(value, style)}\n\n{after}.\n".encode()

    repo = Repo.of(tmp_path, {name: page(name, old) for name in names})
    assert repo.write({name: page(name, new) for name in names}).left("--all") == []
    undone = chance.choice(names)
    [left] = repo.write({undone: page(undone, old)}).left()
    assert left.partition(":")[0] == undone
    assert 5 <= int(left.partition(":")[2]) <= page(undone, old).count(b"\n") - 2
