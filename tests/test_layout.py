"""An underscore means "only for this package". Ruff checks attributes, and this checks imports.

Neither ruff's rule for private imports nor import-linter tells one subpackage's from another's.
"""

import ast

import grimp
import networkx
import pytest

from tests.support import ROOT


def foreign_private_imports(source, package):
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names += [prefix + alias.name for alias in node.names]
    return [
        name
        for name in names
        for parts in [name.split(".")]
        for depth, part in enumerate(parts)
        if parts[0] == "ips_allennlp"
        and part.startswith("_")
        and not part.endswith("__")
        and tuple(parts[:depth]) != package[:depth]
    ]


@pytest.mark.parametrize(
    "source, is_refused",
    [
        ("from ips_allennlp.formats._sdp import write_tt", True),
        ("from ips_allennlp.formats import _sdp", True),
        ("def run():\n    import ips_allennlp.formats._sdp", True),
        ("from ips_allennlp.core.graph import _EdgeFields", True),
        ("from ips_allennlp.cli._options import table", False),
        ("from ips_allennlp.core.files import replacing", False),
    ],
)
def test_the_check_knows_whose_a_name_is(source, is_refused):
    assert bool(foreign_private_imports(source, ("ips_allennlp", "cli"))) == is_refused


def test_no_package_imports_anothers_private_names():
    found = [
        f"{path.relative_to(ROOT)}: {name}"
        for folder in ("ips_allennlp", "recipes")
        for path in (ROOT / folder).rglob("*.py")
        for name in foreign_private_imports(path.read_bytes(), path.parent.relative_to(ROOT).parts)
    ]
    assert not found


def test_no_modules_import_each_other_even_inside_functions():
    graph = grimp.build_graph("ips_allennlp", exclude_type_checking_imports=True, cache_dir=None)
    imports = networkx.DiGraph(
        {one: graph.find_modules_directly_imported_by(one) for one in graph.modules}
    )
    assert len(imports) > 100
    assert [one for one in networkx.strongly_connected_components(imports) if len(one) > 1] == []
