"""The shape of the C source: no modules include each other, no type name has two meanings, and
what is kept behind one door stays there."""

import graphlib
import re
from collections import defaultdict

import pytest

from harness import ROOT

LAYERS = ("core", "api", "server")


def sources(root):
    """Each file's text without comments, by its path."""
    return {path.relative_to(root): re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)
            for layer in LAYERS for path in sorted((root / layer).rglob("*.[ch]"))}


def circle_of_includes(root):
    """A module is x.c with x.h. The result is empty if there is no circle."""
    needs = defaultdict(set)
    for path, text in sources(root).items():
        layer = root / path.parts[0]
        for name in re.findall(r'^#include ["<](.+)[">]', text, re.MULTILINE):
            places = (root / path.parent / name, layer / name)
            needs[str(path.with_suffix(""))] |= {
                str(place.relative_to(root).with_suffix("")) for place in places if place.exists()}
    try:
        graphlib.TopologicalSorter({name: needs[name] - {name} for name in needs}).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def repeated_type_names(root):
    homes = defaultdict(list)
    for path, text in sources(root).items():
        flat, changes = text, 1
        while changes:
            flat, changes = re.subn(r"\{[^{}]*\}", " ", flat)
        for definition in re.findall(r"^typedef\b([^;]*);", flat, re.MULTILINE):
            name = re.search(r"(\w+)\s*(?:\)?\((?!\*)|\[|__attribute__|$)", definition)[1]
            homes[name].append(str(path))
    return {name: paths for name, paths in homes.items() if len(paths) > 1}


def modules_that_use(member, root=ROOT):
    """Those that read or set a struct's member of this name."""
    return {str(path.with_suffix("")) for path, text in sources(root).items()
            if re.search(rf"(\.|->){member}\b", text)}


@pytest.mark.parametrize("member, modules", [
    ("draws", {"core/method/draws"}),
    ("folded", {"core/family/kernel"}),
    ("p_max", {"core/input/cut", "core/stored/soundness"}),
])
def test_it_stays_behind_one_door(member, modules):
    assert modules_that_use(member) == modules


def test_no_modules_include_each_other():
    assert circle_of_includes(ROOT) == []


def test_no_type_name_is_defined_twice():
    assert repeated_type_names(ROOT) == {}


def test_a_circle_is_found(tmp_path):
    (tmp_path / "api").mkdir()
    for name, included in [("a.c", "b.h"), ("a.h", "stdio.h"), ("b.h", "c.h"), ("c.h", "a.h")]:
        (tmp_path / "api" / name).write_text(f'#include "{included}"\n')
    assert set(circle_of_includes(tmp_path)) == {"api/a", "api/b", "api/c"}


@pytest.mark.parametrize("definition", [
    "typedef struct {\n    union { int a; } b;\n} job_t;", "typedef enum { A } job_t;",
    "typedef void job_t(int index);", "typedef int (*job_t)(void);", "typedef int job_t[2];"])
def test_a_repeated_name_is_found(tmp_path, definition):
    for layer, text in [("core", "typedef int job_t;"), ("server", definition)]:
        (tmp_path / layer).mkdir()
        (tmp_path / layer / "a.c").write_text(text)
    assert list(repeated_type_names(tmp_path)) == ["job_t"]
