// The person sets a secret, and the page cracks it.

import { board, outlook, remarks, spokenTurn, victory } from "board.js";
import { button, counted, element, heading } from "dom.js";
import { crack, legalStart, mayFollow, randomSecret, sameReply } from "game.js";
import { code, peg, spokenCode, spokenReply } from "pegs.js";

const STEP_MS = 1100;

export function watch(position, go) {
  const { tree, secret, history, nodes } = position;
  const isSet = secret.length === tree.rules.pegs;
  const game = isSet ? crack(nodes[0], secret) : [];
  // Another view may have led away from this secret's game.
  const strayed = history.findIndex(([, reply], turn) => !sameReply(reply, game[turn]?.[1]));
  if (strayed >= 0) return { redirect: { history: game.slice(0, strayed) } };
  return isSet ? cracking(position, game, go) : choosing(position, go);
}

function choosing(position, go) {
  const { tree, secret, nodes } = position;
  const { rules } = tree;
  const set = (text) => go({ secret: legalStart(rules, text) }, { replace: true });
  const erase = secret ? () => set(secret.slice(0, -1)) : null;
  const choices = [...rules.alphabet].map((symbol) => {
    const add = mayFollow(rules, secret, symbol) ? () => set(secret + symbol) : null;
    const choice = button(`symbol-${symbol}`, peg(tree, symbol), add, "symbol");
    choice.ariaLabel = `${symbol}, ${tree.colors[symbol].name}`;
    return choice;
  });
  const limits = [rules.no_repeats && " No symbol may repeat.", rules.no_leading_zero && " It may not start with 0."];
  const content = table(
    position,
    null,
    heading("Set a secret", "Tap or type its pegs.", limits),
    element("div.symbols", { role: "group", "aria-label": "Symbols", "data-home": true }, choices),
    element(
      "div.actions",
      {},
      button("erase", "Erase", erase),
      button("random", "Pick at random", () => set(randomSecret(nodes[0]))),
    ),
  );
  return {
    content,
    status: `Secret: ${spokenCode(secret) || "empty"}`,
    onKey(key) {
      if (key === "Backspace") erase?.();
      else if (/^\w$/.test(key)) set(secret + key);
      else return false;
      return true;
    },
  };
}

function cracking(position, game, go) {
  const { tree, history, node, running } = position;
  const show = (turns, running) => go({ history: game.slice(0, turns), running }, { replace: true });
  const step = node ? () => show(history.length + 1) : null;
  const back = history.length ? () => show(history.length - 1) : null;
  const isRunning = running && node;
  const timer = isRunning && setTimeout(() => show(history.length + 1, true), STEP_MS);
  const [label, run] = isRunning
    ? ["Pause", () => show(history.length)]
    : [node ? "Crack it" : "Replay", () => show(node ? history.length + 1 : 0, true)];

  const content = table(
    position,
    node?.guess,
    node ? [outlook(node), commentary(position), ...remarks(tree, node)] : victory(position),
    element(
      "div.actions",
      {},
      button("run", label, run, "primary"),
      button("step", "Step", step),
      button("back", "Back", back),
      button("reset", "New secret", () => go({ secret: "", history: [] })),
    ),
  );
  return {
    content,
    status: spokenTurn(position),
    onLeave: () => clearTimeout(timer),
    onKey(key) {
      const keys = { ArrowRight: step, ArrowLeft: back, Backspace: back };
      keys[key]?.();
      return key in keys;
    },
  };
}

function commentary({ history, nodes, node }) {
  if (!history.length) return heading("The tree cannot see your secret", "It learns only how each guess scores.");
  const ruledOut = counted(nodes.at(-2).remaining - node.remaining, "secret");
  return heading(`Guess ${history.length} scored ${spokenReply(history.at(-1)[1])}`, `That ruled out ${ruledOut}.`);
}

function table(position, guess, ...controls) {
  const secret = element("div.secret", {}, element("h3", {}, "Secret"), code(position.tree, position.secret));
  return element("div.table", {}, board(position, guess), element("section.panel", {}, secret, ...controls));
}
