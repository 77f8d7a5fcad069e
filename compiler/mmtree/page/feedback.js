// The replies of a game. The page keeps each in its plain spelling: "1,0", "2" or "GY--G".
//
// A feedback rule gives its `replies`, the `win`, its `meaning` as a sentence, and these functions of a reply: `has`,
// whether it is in range; `spoken`; and `keys`, the kind of each key peg. The `distance` of two replies is how many
// key pegs must be added, removed or recoloured, or how many marks changed.

import { capital, counted } from "dom.js";
import { termsOf } from "rules.js";

export const MARKS = { "-": "grey", Y: "yellow", G: "green" };
const IN_PLACE = ["in place", "in place"];

export function feedbackOf(tree) {
  const { pegs, feedback, no_repeats, guess_repeats } = tree.rules;
  const { peg, symbol, counts } = termsOf(tree);
  const [black, white] = counts.map(([, plural]) => capital(plural));
  const placed = `right ${symbol}, right place`;
  const misplaced = `right ${symbol}, wrong place`;
  const once = no_repeats && !guess_repeats ? "" : ` Each ${peg} of the secret counts once.`;
  const meanings = {
    "black-white": `${black}: ${placed}. ${white}: ${misplaced}.${once}`,
    "each-peg": `${black}: ${placed}. ${white}: each other ${peg} that is anywhere in the secret.`,
    "black-only": `A reply counts only the ${peg}s in the right place.`,
    wordle: `Green: ${placed}. Yellow: ${misplaced}. Grey: neither.${once}`,
  };
  const win = tree.book.replies.at(-1);
  const form = typeof win === "string" ? MARKING : counting(pegs, Array.isArray(win) ? counts : [IN_PLACE]);
  const replies = tree.book.replies.map(String).sort(new Intl.Collator("en", { numeric: true }).compare);
  return { ...form, meaning: meanings[feedback], replies, win: String(win), has: (reply) => replies.includes(reply) };
}

export const countsOf = (reply) => reply.split(",").map(Number);

/** Replies of one or two counts, which have these `labels`. */
function counting(pegs, labels) {
  return {
    labels,
    spoken: (reply) => labels.map((label, index) => counted(countsOf(reply)[index], ...label)).join(", "),
    distance(one, other) {
      const [black, white = 0] = countsOf(one).map((count, index) => count - countsOf(other)[index]);
      return Math.max(...[black, white, black + white].map(Math.abs));
    },
    keys(reply) {
      const [black, white = 0] = countsOf(reply);
      return Array.from({ length: pegs }, (_, peg) => (peg < black ? "black" : peg < black + white ? "white" : "none"));
    },
  };
}

/** Replies of a mark for each peg. */
const MARKING = {
  keys: (reply) => [...reply].map((mark) => MARKS[mark]),
  spoken: (reply) => MARKING.keys(reply).join(" "),
  distance: (one, other) => [...one].filter((mark, peg) => mark !== other[peg]).length,
};
