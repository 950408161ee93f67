import ast
from collections import defaultdict

from tests.programs import ROOT


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for path in (ROOT / "wloop").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
