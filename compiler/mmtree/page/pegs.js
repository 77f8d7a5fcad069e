// Codes and replies as pegs. Each peg bears its symbol, and each mark has a shape, so colour is never the only clue.

import { element } from "dom.js";
import { MARKS } from "feedback.js";
import { isWordGame } from "rules.js";

// More key pegs than this are hard to count at a glance.
const MAX_KEY_PEGS = 7;

/** A coloured peg, or a letter tile, which takes the colour of its `mark`. */
export function peg(tree, symbol, mark) {
  if (!symbol) return element("span.peg.hole");
  if (isWordGame(tree)) return element(`span.peg.centred.tile.${MARKS[mark] ?? "unmarked"}`, {}, symbol);
  const { name, fill, ink } = tree.colors[symbol];
  return element("span.peg.centred", { title: name, style: `--fill: ${fill}; --ink: ${ink}` }, symbol);
}

/** A short code is filled up with holes. */
export function code(tree, text, reply = "") {
  const symbols = [...text];
  const pegs = Array.from({ length: tree.rules.pegs }, (_, place) => peg(tree, symbols[place], reply[place]));
  return element("span.code", { role: "img", "aria-label": spokenCode(text) || "empty" }, pegs);
}

/** Whether replies are drawn as key pegs. Bulls and cows have no colours, so they are written: 1B 2C. */
const hasKeyPegs = ({ rules, feedback }) => rules.pegs <= MAX_KEY_PEGS && !initials(feedback);

const initials = ({ labels }) => labels?.[1] && labels[0][0] !== "black" && labels.map(([one]) => one[0].toUpperCase());

export function writtenReply({ feedback }, reply, comma = ", ") {
  const letters = initials(feedback);
  return letters ? reply.replace(/(\d+),(\d+)/, `$1${letters[0]} $2${letters[1]}`) : reply.replace(",", comma);
}

/** As it stands in a sentence. */
export const shortReply = (tree, reply) => writtenReply(tree, reply, ",");

/** The key pegs of a reply, or their holes. A screen reader skips them, so say the reply beside them. */
export function keyPegs(tree, reply) {
  if (!hasKeyPegs(tree)) return null;
  const kinds = reply ? tree.feedback.keys(reply) : Array(tree.rules.pegs).fill("none");
  const keys = kinds.map((kind) => element(`i.${kind}`));
  return element("span.keys", { "aria-hidden": true }, keys);
}

export const spokenCode = (symbols) => [...symbols].join(" ");
