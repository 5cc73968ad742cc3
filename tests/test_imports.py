"""import-linter keeps the layers apart. This keeps the modules within them from going round in circles."""

import ast
from graphlib import TopologicalSorter

from tests.support import ROOT

SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "gm_tool").rglob("*.py")
}
# An event is narrated from a position, and a position finds its game, whose phases emit events.
CORE_TYPES = {("gm_tool.core.model.event", "gm_tool.core.model.position")}
CORE_TYPES |= {("gm_tool.core.model.position", "gm_tool.core.model.game")}


def imported_by(module):
    for node in ast.walk(ast.parse(SOURCES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield f"{node.module}.{each.name}" if f"{node.module}.{each.name}" in SOURCES else node.module


def test_no_module_imports_itself_by_way_of_others():
    graph = {
        module: {other for other in imported_by(module) if other in SOURCES and (module, other) not in CORE_TYPES}
        for module in SOURCES
    }
    assert set(TopologicalSorter(graph).static_order()) == set(SOURCES)
