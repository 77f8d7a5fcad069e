// Entering a reply, by tapping or by typing. What is entered so far is `typed` in the view's state.
//
// A pad gives its `content`, a `question` to ask in the middle of a reply, its `shortcut` in words, and `onKey`.

import { button, counted, element, note } from "dom.js";
import { MARKS } from "feedback.js";
import { keyPegs, writtenReply } from "pegs.js";

// Past this many replies, those that cannot occur are left off the pad.
const MAX_BUTTONS = 55;
const STRUCK_THROUGH = "A struck-through reply cannot occur. If it is yours, tap it all the same.";
const MARK_KEYS = { G: "G", Y: "Y", "-": "-", B: "-", X: "-", ".": "-" };

/** A pad of marks starts from those of a reply that was `given` before, if any. */
export const replyPad = (view, guess, answer, given) =>
  (view.tree.feedback.labels ? countPad : markPad)(view, guess, answer, given);

/** A button for each reply, in the same place on every turn. */
function countPad({ tree, position, state, update }, guess, answer) {
  const { typed = "" } = state;
  const { feedback, rules } = tree;
  const possible = new Set([...position.parts(guess).keys(), ...position.unlistedParts(guess).keys()]);
  const width = String(rules.pegs).length;
  const digitsOf = (reply) => reply.replace(/(\d+),?/g, (_, count) => count.padStart(width, "0"));
  // With all other pegs in place, the last has nowhere else to be.
  const never = rules.feedback === "black-white" && `${rules.pegs - 1},1`;
  const isShown = (reply) => possible.has(reply) || (reply !== never && feedback.replies.length <= MAX_BUTTONS);
  const spoken = (reply) => feedback.spoken(reply) + (possible.has(reply) ? "" : ", which cannot occur");
  const buttons = feedback.replies.filter(isShown).map((reply) => {
    const written = writtenReply(tree, reply);
    const give = !state.wasTapped && (() => answer(reply));
    const isMeant = digitsOf(reply).startsWith(typed);
    const kind = `${possible.has(reply) ? "reply" : "impossible"}.centred${isMeant ? "" : ".dimmed"}`;
    const attributes = { "aria-label": `${written}: ${spoken(reply)}` };
    return button(`reply-${reply.replace(",", "-")}`, [keyPegs(tree, reply), written], give, kind, attributes);
  });
  const [first, second] = feedback.labels;
  const counts = (digits) => digits.match(new RegExp(`.{${width}}`, "g"))?.map(Number) ?? [];
  const askForSecond = () => `${counted(Number(typed), ...first)}, and how many ${second[1]}?`;
  const asWhat = width > 1 ? "each count as two digits" : second ? "two digits" : "a digit";
  return {
    content: [
      element("div.pad.grid", { role: "group", "aria-label": "Replies" }, buttons),
      buttons.length > possible.size && note(STRUCK_THROUGH),
    ],
    question: typed.length === width ? askForSecond() : typed && `${typed}…`,
    shortcut: `Type ${asWhat}${second ? `, ${first[1]} first` : ""}.`,
    onKey(key) {
      if (!/^\d$/.test(key)) return false;
      if (counts(typed + key).length === feedback.labels.length) answer(counts(typed + key).join(","));
      else update({ typed: typed + key });
      return true;
    },
  };
}

/** A tile for each peg of the guess, which goes to the next mark at each tap. */
function markPad({ tree, state, update }, guess, answer, given) {
  const { typed = "", wasTapped } = state;
  const marks = typed + (given ?? "-".repeat(tree.rules.pegs)).slice(typed.length);
  const set = (typed) => update({ typed });
  const tiles = [...guess].map((symbol, peg) => {
    const next = { "-": "Y", Y: "G", G: "-" }[marks[peg]];
    const cycle = !wasTapped && (() => set(marks.slice(0, peg) + next + marks.slice(peg + 1)));
    const name = MARKS[marks[peg]];
    const kind = `mark.peg.tile.centred.${given || peg < typed.length ? name : "unmarked"}`;
    return button(`mark-${peg + 1}`, [symbol, element("small", {}, name)], cycle, kind);
  });
  const give = (reply) => !wasTapped && (() => answer(reply));
  const buttons = [
    button("send", "Give this reply", give(marks), "primary"),
    button("all-green", "All green", give(tree.feedback.win)),
  ];
  return {
    content: [
      element("div.marks.grid", { role: "group", "aria-label": "Marks" }, tiles),
      element("div.answers.grid", {}, buttons),
      note("Tap each tile until it has its colour."),
    ],
    question: "",
    shortcut: "Type G, Y or - for each, then Enter.",
    onKey(key) {
      const mark = MARK_KEYS[key.toUpperCase()];
      if (mark) set((typed + mark).slice(0, tree.rules.pegs));
      else if (key === "Enter" && typed.length === tree.rules.pegs) answer(typed);
      else return false;
      return true;
    },
  };
}
