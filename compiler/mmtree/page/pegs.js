// Codes and replies as pegs. Every coloured peg bears its symbol, so colour is never the only clue.

import { element } from "dom.js";

export function peg(tree, symbol) {
  if (!symbol) return element("span.peg.hole");
  const { name, fill, ink } = tree.colors[symbol];
  return element("span.peg", { title: name, style: `--fill: ${fill}; --ink: ${ink}` }, symbol);
}

/** A short code is filled up with holes. */
export function code(tree, symbols) {
  const pegs = Array.from({ length: tree.rules.pegs }, (_, place) => peg(tree, symbols[place]));
  return element("span.code", { role: "img", "aria-label": spokenCode(symbols) || "empty" }, pegs);
}

/** The black and white pegs of a reply. A screen reader skips them, so say the reply beside them. */
export function keyPegs(tree, [black, white] = [0, 0]) {
  const kind = (place) => (place < black ? "black" : place < black + white ? "white" : "none");
  const pegs = Array.from({ length: tree.rules.pegs }, (_, place) => element(`i.${kind(place)}`));
  return element("span.keys", { "aria-hidden": true }, pegs);
}

export const spokenCode = (symbols) => [...symbols].join(" ");

export const spokenReply = ([black, white]) => `${black} black, ${white} white`;
