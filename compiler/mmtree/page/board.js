// The board, and the account of the turn in hand, which playing and watching share.

import { counted, element, number } from "dom.js";
import { largestPart, parts, secretsLeft } from "game.js";
import { code, keyPegs, spokenCode, spokenReply } from "pegs.js";

// A deep tree's board grows as it is played, rather than push the controls off a phone.
const FIRST_ROWS = 6;
const FEW_SECRETS = 8;

/** A row for each turn, then the guess that awaits its reply, if there is one. */
export function board({ tree, history, nodes }, guess) {
  const rows = history.map(([played, reply], turn) => {
    const next = nodes[turn + 1];
    return element(
      next ? "li" : "li.won",
      {},
      code(tree, played),
      keyPegs(tree, reply),
      element("span.unseen", {}, spokenReply(reply)),
      element("span.left", {}, next ? [element("b", {}, number(next.remaining)), " left"] : "found"),
    );
  });
  if (guess) rows.push(element("li.current", { "aria-current": "step" }, code(tree, guess), keyPegs(tree)));
  while (rows.length < Math.min(tree.max, FIRST_ROWS)) {
    rows.push(element("li.empty", { "aria-hidden": true }, code(tree, ""), keyPegs(tree)));
  }
  return element("ol.board", { "aria-label": "Board" }, rows);
}

/** How the guess in hand splits the secrets left. */
export function outlook(node) {
  const largest = largestPart(node);
  const slices = parts(node).map(({ reply, size }) =>
    element(size === largest ? "i.largest" : "i", {
      style: `flex-grow: ${size}`,
      title: `${spokenReply(reply)}: ${counted(size, "secret")}`,
    }),
  );
  const figure = (id, count, words) => element("p", {}, element("b", { id }, number(count)), ` ${words}`);
  return element(
    "div.outlook",
    {},
    figure("remaining", node.remaining, node.remaining === 1 ? "secret left" : "secrets left"),
    figure("largest", largest, "at most after this guess"),
    element("div.split", { "aria-hidden": true }, slices),
  );
}

/** What a player may wonder at this turn: which secrets are left, and why the guess is none of them. */
export function remarks(tree, node) {
  const secrets = node.remaining > 1 && node.remaining <= FEW_SECRETS && secretsLeft(node).sort();
  return [
    !node.couldBeSecret && element("p.note", {}, "This guess cannot win: it is played to narrow the field."),
    secrets && element("div.few", {}, element("h3", {}, "Still possible"), secrets.map((secret) => code(tree, secret))),
  ];
}

export function victory({ tree, history }) {
  return element(
    "div.victory",
    {},
    code(tree, history.at(-1)[0]),
    element("h2", {}, `Found in ${counted(history.length, "guess", "guesses")}`),
    element(
      "p.note",
      {},
      `This tree takes ${history.length} for ${number(tree.distribution[history.length - 1])}`,
      ` of its ${counted(tree.secrets, "secret")}, and never more than ${tree.max}.`,
    ),
  );
}

/** The turn in hand, for a screen reader. */
export function spokenTurn({ history, node }) {
  if (!node) return `Found ${spokenCode(history.at(-1)[0])} in ${counted(history.length, "guess", "guesses")}.`;
  const reply = history.length ? `${spokenReply(history.at(-1)[1])}. ` : "";
  return `${reply}Guess ${history.length + 1}: ${spokenCode(node.guess)}. ${counted(node.remaining, "secret")} left.`;
}
