// The tree as columns, one a turn. Only the open branch is read, so the size of the tree does not matter.

import { spokenTurn } from "board.js";
import { bringIntoView, byId, counted, element, note, number, unseen } from "dom.js";
import { code, keyPegs, shortReply } from "pegs.js";
import { ownGuess } from "position.js";

const LEGEND = "Open a row to follow it: a reply, the next guess, and the secrets left. * That guess cannot win.";

export function explore({ tree, place, position, secret, go }) {
  const onTree = position.path.filter(({ node }) => node);
  const turns = [...position.history, [place.guess]];
  const columns = onTree.map((each, turn) => column(each, turns[turn], go));
  const last = onTree.at(-1);
  columns.at(-1).querySelector(".branch").dataset.home = true;
  const legend = note(LEGEND, howToRead(tree), secret && ` The secret is ${secret}.`, departure(last, position));
  const content = [legend, element("div.columns", { id: "columns" }, columns)];
  return {
    content: element("section.explorer", { "aria-label": "Explorer" }, content),
    status: position.isWon ? spokenTurn(position) : spokenTurn(last, last.hint.guess),
    onShow() {
      if (!keyboardRow()) byId("columns").scrollLeft = byId("columns").scrollWidth;
    },
    // A short column that opens from the foot of a long one would be above the screen.
    inHand: () => keyboardRow() ?? (byId("columns").getBoundingClientRect().top < 0 ? byId("columns").lastChild : null),
    onKey,
  };
}

const keyboardRow = () => document.querySelector(".branch:focus-visible");

function howToRead(tree) {
  const { has, spoken, meaning } = tree.feedback;
  return has("0,2") ? ` ${shortReply(tree, "0,2")} means ${spoken("0,2")}. ${meaning}` : ` ${meaning}`;
}

/** Why the columns end before the history does, if they do. */
function departure(last, { tree, history, path }) {
  const { length } = last.history;
  if (length === history.length) return null;
  const [guess, reply] = history[length];
  if (last.isOnTree(guess) && path[length + 1].isWon && !path[length + 1].isUnlisted) return null;
  const cause = last.isOnTree(guess)
    ? `no secret of the tree gives ${shortReply(tree, reply)}`
    : `the tree plays ${last.hint.guess}, not ${guess}`;
  return element("b", {}, ` The game leaves the tree on turn ${length + 1}, where ${cause}.`);
}

/** A guess that was `played` takes the place of the tree's, if it is that one renamed. */
function column(position, [played, openReply], go) {
  const { tree, node, history } = position;
  const guess = played && position.isOnTree(played) ? played : position.hint.guess;
  const largest = position.largestPart(guess);
  const parts = [...position.parts(guess)].sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }));
  const rows = parts.map(([reply, size]) => {
    const next = position.after(guess, reply);
    const isOpen = played === guess && openReply === reply;
    const changes = isOpen ? { history, guess: ownGuess(position, guess) } : { history: [...history, [guess, reply]] };
    const toggle = () => go({ guess: null, secret: null, ...changes });
    return element(
      "button.branch",
      {
        id: `branch-${history.length + 1}-${reply.replace(",", "-")}`,
        style: `--share: ${size / largest}`,
        "aria-expanded": String(isOpen),
        // The second click of a double click would close the row again, or meet one that has scrolled into its place.
        onclick: ({ detail }) => detail > 1 || toggle(),
      },
      keyPegs(tree, reply),
      tree.feedback.labels && element("span.numbers", {}, shortReply(tree, reply)),
      unseen(`${tree.feedback.spoken(reply)}:`, next.isOpen && " next guess"),
      next.isOpen ? code(tree, next.hint.guess) : element("span.found", {}, "found"),
      next.isOpen && unseen("secrets left:"),
      element("span.size", {}, number(size), next.isOpen && !next.node.couldBeSecret && "*"),
    );
  });
  const title = [`Guess ${history.length + 1}`, element("span.note", {}, counted(node.remaining, "secret"))];
  return element("div.column", {}, element("h2", {}, title), code(tree, guess), element("div.branches.grid", {}, rows));
}

function onKey(key) {
  const row = document.activeElement.closest(".branch");
  const rowOf = (column) => column?.querySelector("[aria-expanded=true]") ?? column?.querySelector(".branch");
  const keys = {
    ArrowUp: () => row.previousElementSibling,
    ArrowDown: () => row.nextElementSibling,
    ArrowLeft: () => rowOf(row.closest(".column").previousElementSibling),
    ArrowRight() {
      if (row.getAttribute("aria-expanded") === "false") row.click();
      return rowOf(row.closest(".column").nextElementSibling);
    },
  };
  if (!(key in keys)) return false;
  const next = row ? (keys[key]() ?? row) : rowOf(byId("columns").lastChild);
  next.focus({ preventScroll: true });
  bringIntoView(next);
  return true;
}

// Browsers leave the focus where it is if any part of it shows.
addEventListener("focusin", ({ target }) => target.matches(".branch:focus-visible") && bringIntoView(target));
