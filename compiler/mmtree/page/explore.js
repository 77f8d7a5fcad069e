// The tree as columns, one a turn. Only the open branch is read, so the size of the tree does not matter.

import { spokenTurn } from "board.js";
import { counted, element, number } from "dom.js";
import { largestPart, parts, sameReply } from "game.js";
import { code, keyPegs, spokenCode, spokenReply } from "pegs.js";

export function explore(position, go) {
  const columns = position.nodes.filter(Boolean).map((node, turn) => column(position, turn, go));
  const strip = element("div.columns", {}, columns);
  const legend = "Open a row to follow it: a reply, the next guess, and the secrets left. * That guess cannot win.";
  columns.at(-1).dataset.home = true;
  return {
    content: element("section.explorer", { "aria-label": "Explorer" }, element("p.note", {}, legend), strip),
    status: spokenTurn(position),
    onShow() {
      strip.scrollLeft = strip.scrollWidth;
      // A short column that opens from the foot of a long one would be above the screen.
      if (strip.getBoundingClientRect().top < 0) columns.at(-1).scrollIntoView({ block: "nearest" });
    },
    onKey(key) {
      const row = document.activeElement.closest(".branch");
      if (!row) return false;
      const rowOf = (column) => column?.querySelector("[aria-expanded=true]") ?? column?.querySelector(".branch");
      const keys = {
        ArrowUp: () => row.previousElementSibling?.focus(),
        ArrowDown: () => row.nextElementSibling?.focus(),
        ArrowLeft: () => rowOf(row.closest(".column").previousElementSibling)?.focus(),
        ArrowRight() {
          if (row.ariaExpanded === "false") row.click();
          rowOf(document.activeElement.closest(".column").nextElementSibling)?.focus();
        },
      };
      keys[key]?.();
      return key in keys;
    },
  };
}

function column({ tree, history, nodes }, turn, go) {
  const node = nodes[turn];
  const largest = largestPart(node);
  const rows = parts(node).map(({ reply, size, next }) => {
    const isOpen = sameReply(reply, history[turn]?.[1]);
    const sequel = next ? `${counted(size, "secret")} left, next guess ${spokenCode(next.guess)}` : "found";
    return element(
      "button.branch",
      {
        id: `branch-${turn + 1}-${reply.join("-")}`,
        style: `--share: ${size / largest}`,
        "aria-label": `${spokenReply(reply)}: ${sequel}`,
        "aria-expanded": String(isOpen),
        onclick: () => go({ history: [...history.slice(0, turn), ...(isOpen ? [] : [[node.guess, reply]])] }),
      },
      keyPegs(tree, reply),
      element("span.numbers", {}, reply.join(",")),
      next ? code(tree, next.guess) : element("span.found", {}, "found"),
      element("span.size", {}, number(size), next && !next.couldBeSecret && "*"),
    );
  });
  const title = element("h2", {}, `Guess ${turn + 1}`, element("span.note", {}, counted(node.remaining, "secret")));
  return element("div.column", {}, title, code(tree, node.guess), element("div.branches", {}, rows));
}
