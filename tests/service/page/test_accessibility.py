"""Each view, in light and dark, under axe-core."""

from pathlib import Path

import pytest

import mmtree
from tests.service.page.steps import exported, history, visit

AXE = Path(__file__).parents[3] / ".tools/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async part => (await axe.run(part, {resultTypes: ["violations"]})).violations.flatMap(
    ({id, nodes}) => nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`))"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_nothing(page, server, tmp_path, scheme, width):
    if not AXE.exists():
        pytest.skip("axe-core is missing: run `npm install --prefix .tools axe-core`")
    words = exported(mmtree.build(mmtree.Rules(secrets=["CRANE", "TRACE", "SLATE"], feedback="wordle")), tmp_path)
    page.emulate_media(color_scheme=scheme)
    for address, keys, part in [
        (f"{server.url}#{history(3)}", "30", "html"),
        (f"{server.url}#{history(5)}&veiw=play", "", "#notice, #view"),
        (f"{server.url}#view=guess&seed=1", "1122\n13", "#view"),
        (f"{server.url}#view=watch&secret=3632&{history(1)}", "", "#view"),
        (f"{server.url}#view=explore&{history(1)}", "", "#view"),
        (words, "gy", "html"),
        (words + "#view=guess&secret=TRACE", "slate\n", "#view"),
    ]:
        visit(page, address, width)
        page.keyboard.type(keys)
        # Contrast is judged only on a page that is painted.
        page.evaluate("document.adoptedStyleSheets = []")
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text("utf-8") + ";0")
        violations = page.evaluate(VIOLATIONS, part)
        assert not violations, "\n".join(violations)
