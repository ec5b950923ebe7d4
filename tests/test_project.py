"""The project's own rules: the direction of imports, the requirements, and true docs."""

import ast
import doctest
import os
import re
import shlex
import shutil
import tomllib

import pytest

from fof_core.cli.arguments import build_parser
from tests.networks import ROOT

# A part may import only from earlier rows.
LAYERS = [
    {"errors", "limits", "pacing"},
    {"scores"},
    {"options"},
    {"phrases"},
    {"network", "mapreduce", "apart"},
    {"pipelines", "export"},
    {"reading"},
    {"engine", "saving"},
    {"analysis", "teaching", "marking"},
    {"api", "ui"},
    {"cli"},
    {"__init__", "__main__"},
]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_one_way():
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts}
    wrong = []
    for path in (ROOT / "fof_core").rglob("*.py"):
        part = path.relative_to(ROOT / "fof_core").parts[0].removesuffix(".py")
        for name in imports_of(path):
            package, other, *_ = f"{name}.".split(".")
            points_up = package == "fof_core" and other != part and layer[other] >= layer[part]
            is_misplaced = package in ("streamlit", "pyvis") and part != "ui"
            if points_up or is_misplaced or package in ("app", "pages", "tests", "benchmarks"):
                wrong.append(f"{path.relative_to(ROOT)} imports {name}")
    assert wrong == []


def test_requirements_repeat_the_dependencies():
    to_run = (ROOT / "requirements.txt").read_text().partition("# To test")[0]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert re.findall(r"(?m)^[^#\s]+", to_run) == project["dependencies"]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


@pytest.fixture
def scratch_checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("scratch_checkout")
@pytest.mark.parametrize("page", [p for p in MANUAL if blocks(p, "console")], ids=os.path.basename)
def test_commands_in_the_docs_print_what_is_shown(fof, page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"(?m)^\$ fof (.*)\n((?:[^$].*\n|\n)*)", block):
            printed = fof(*shlex.split(command)).out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.usefixtures("scratch_checkout")
@pytest.mark.parametrize("page", [p for p in MANUAL if blocks(p, "pycon")], ids=os.path.basename)
def test_python_in_the_docs_gives_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest(
        "".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_commands_that_need_a_server_or_a_cluster_at_least_parse():
    commands = [
        c for page in MANUAL for b in blocks(page, "sh") for c in re.findall(r"(?m)^fof (.*)", b)
    ]
    assert {build_parser().parse_args(shlex.split(c, comments=True)).command for c in commands} >= {
        "app",
        "suggest",
    }


def test_links_in_the_docs_lead_somewhere():
    for page in MANUAL:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
