"""import-linter keeps the rooms in layers. This keeps cycles out of each room, its `__init__` included."""

from graphlib import CycleError, TopologicalSorter

import grimp


def cycle_in(graph):
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def test_no_import_leads_back_to_its_module():
    graph = grimp.build_graph("mmtree", "mmtree_lookup", cache_dir=None)
    # grimp takes the import of the C extension for an import of its package.
    for name in graph.find_modules_that_directly_import("mmtree.kernel"):
        lines = graph.get_import_details(importer=name, imported="mmtree.kernel")
        if all("_native" in line["line_contents"] for line in lines):
            graph.remove_import(importer=name, imported="mmtree.kernel")
    assert cycle_in(graph) is None
    graph.add_import(importer="mmtree.notation.text", imported="mmtree.notation.histories")
    assert "mmtree.notation.text" in cycle_in(graph)
