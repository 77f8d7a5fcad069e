// The replies of a game. The page keeps each in its plain spelling: "1,0", "2" or "GY--G".
//
// A feedback rule gives the `win`, its `meaning` as a sentence, and these functions of a reply: `has`, whether it is
// in range; `value`, as the runtime takes it; `spoken`; and `keys`, the kind of each key peg. The `distance` of
// two replies is how many key pegs must be added, removed or recoloured, or how many marks changed.

import { capital, counted } from "dom.js";
import { termsOf } from "rules.js";

export const MARKS = { "-": "grey", Y: "yellow", G: "green" };

export function feedbackOf(tree) {
  const { pegs, feedback, no_repeats, guess_repeats } = tree.rules;
  const { peg, symbol, counts } = termsOf(tree);
  const [black, white] = counts.map(([, plural]) => capital(plural));
  const placed = `right ${symbol}, right place`;
  const misplaced = `right ${symbol}, wrong place`;
  const once = no_repeats && !guess_repeats ? "" : ` Each ${peg} of the secret counts once.`;
  const rules = {
    "black-white": () => counting(pegs, counts, `${black}: ${placed}. ${white}: ${misplaced}.${once}`),
    "each-peg": () =>
      counting(pegs, counts, `${black}: ${placed}. ${white}: each other ${peg} that is anywhere in the secret.`),
    "black-only": () =>
      counting(pegs, [["in place", "in place"]], `A reply counts only the ${peg}s in the right place.`),
    wordle: () => marking(pegs, `Green: ${placed}. Yellow: ${misplaced}. Grey: neither.${once}`),
  };
  return rules[feedback]();
}

/** Replies of one or two counts, which have these `labels`. It also lists all its `replies`. */
function counting(pegs, labels, meaning) {
  const upTo = (most) => Array.from({ length: most + 1 }, (_, count) => count);
  const isPair = labels.length === 2;
  const pairs = (black) => upTo(pegs - black).map((white) => `${black},${white}`);
  const replies = upTo(pegs).flatMap(isPair ? pairs : String);
  const counts = (reply) => reply.split(",").map(Number);
  return {
    meaning,
    labels,
    replies,
    win: replies.at(-1),
    has: (reply) => replies.includes(reply),
    value: (reply) => (isPair ? counts(reply) : Number(reply)),
    spoken: (reply) => labels.map((label, index) => counted(counts(reply)[index], ...label)).join(", "),
    distance(one, other) {
      const [black, white = 0] = counts(one).map((count, index) => count - counts(other)[index]);
      return Math.max(...[black, white, black + white].map(Math.abs));
    },
    keys(reply) {
      const [black, white = 0] = counts(reply);
      return upTo(pegs - 1).map((peg) => (peg < black ? "black" : peg < black + white ? "white" : "none"));
    },
  };
}

/** Replies of a mark for each peg. */
function marking(pegs, meaning) {
  const keys = (reply) => [...reply].map((mark) => MARKS[mark]);
  return {
    meaning,
    win: "G".repeat(pegs),
    has: (reply) => reply.length === pegs && /^[GY-]*$/.test(reply),
    value: (reply) => reply,
    spoken: (reply) => keys(reply).join(" "),
    distance: (one, other) => [...one].filter((mark, peg) => mark !== other[peg]).length,
    keys,
  };
}
