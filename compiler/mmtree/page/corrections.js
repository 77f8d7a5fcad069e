// When no secret fits: the replies that may be mistaken.

import { button, element, note, number, unseen } from "dom.js";
import { countsOf } from "feedback.js";
import { _parts } from "mmtree.js";
import { code, keyPegs, shortReply } from "pegs.js";
import { canLeave } from "position.js";

// A guess can earn hundreds of rows of marks, so all but the nearest wait behind a button.
const NEAREST_MARKS = 8;
const CHECK = "Check every guess and reply, and the rules.";

/** For each turn of a position that nothing fits, the other replies that fit all the rest, the nearest first. */
function correctionsOf(position) {
  const { tree, history, previous } = position;
  const { win, distance } = tree.feedback;
  const otherReplies = ([guess, given], turn) => {
    const isLast = turn === history.length - 1;
    const parts = isLast ? previous.parts(guess) : _parts(tree.book, history.toSpliced(turn, 1), guess);
    if (!isLast) parts.delete(win);
    // Ties fall in the runtime's order of replies, as on the command line.
    const replies = tree.book.replies.map(String).filter((reply) => parts.has(reply));
    replies.sort((one, other) => distance(one, given) - distance(other, given));
    return replies.map((reply) => [reply, parts.get(reply)]);
  };
  return position.keep("corrections", () => (canLeave(tree) ? history.map(otherReplies) : []));
}

/** For each turn, whether its reply may be the mistake. */
export const suspects = (position) => correctionsOf(position).map((replies) => replies.length > 0);

function fits(tree, history, feedback) {
  const [guess, reply] = history.at(-1);
  const areReplies = history.every(([, each]) => tree.feedback.has(each));
  return areReplies && _parts(tree.book, history.slice(0, -1), guess, feedback).has(reply);
}

/** Offers every correction, ranked as on the command line: swaps and other readings, then each turn's replies. */
export function correctionList({ position, state, update }, mend) {
  const { tree, history, isUnlisted } = position;
  if (!canLeave(tree)) return note(CHECK);
  const offer = (id, label, turns) => button(id, label, !state.wasTapped && (() => mend(turns)), "mend.centred");
  const row = (areSwaps, verdict) => (replies, turn) => {
    const [guess, given] = history[turn];
    const isWanted = ([reply]) => (reply.split(",").reverse().join() === given) === areSwaps;
    const choices = replies.filter(isWanted).map(([reply, count]) => {
      const text = `${shortReply(tree, reply)} (${number(count)} left)`;
      const label = [keyPegs(tree, reply), unseen(`Turn ${turn + 1} was`), text];
      return offer(`mend-${turn + 1}-${reply}`, label, history.with(turn, [guess, reply]));
    });
    if (!tree.feedback.labels && !state.isUnfolded && choices.length > NEAREST_MARKS + 1) {
      const label = `${choices.splice(NEAREST_MARKS).length} less alike`;
      choices.push(button(`unfold-${turn + 1}`, label, () => update({ isUnfolded: true })));
    }
    const said = [`Turn ${turn + 1}`, code(tree, guess), `not ${shortReply(tree, given)}, ${verdict}`];
    const lines = [element("p.wrap", {}, said), element("div.choices.wrap", {}, choices)];
    return choices.length > 0 && element("li.grid", {}, lines);
  };
  const swaps = correctionsOf(position).map(row(true, "but the other way round"));
  const all = [...swaps, ...otherReadings(position, offer), ...correctionsOf(position).map(row(false, "but"))];
  if (isUnlisted && !all.some(Boolean)) return null;
  const doubt = isUnlisted ? "Or else a reply is" : "A reply may be";
  return element(
    isUnlisted ? "div.corrections.grid" : "div.corrections.grid.message",
    {},
    otherRule(position),
    note(all.some(Boolean) ? `${doubt} mistaken. Choose what was meant:` : `No change to one reply mends it. ${CHECK}`),
    element("ul.grid", {}, all),
  );
}

/** Two counts may have been meant in another way throughout. */
function otherReadings({ tree, history }, offer) {
  const { labels, win } = tree.feedback;
  if (labels?.length !== 2) return [];
  const [black, white] = labels.map(([, plural]) => plural);
  const reading = (id, label, read) => {
    const turns = history.map(([guess, reply]) => [guess, String(read(...countsOf(reply)))]);
    const mends = turns.length > 1 && turns.slice(0, -1).every(([, reply]) => reply !== win) && fits(tree, turns);
    return mends && element("li.wrap", {}, offer(id, label, turns));
  };
  return [
    reading("swapped", `Every reply gave ${white} first, then ${black}`, (first, second) => [second, first]),
    reading("total-first", `Every reply gave the total first, then ${black}`, (sum, second) => [second, sum - second]),
  ];
}

/** Two counts may have been counted by the other rule that has two. */
function otherRule({ tree, history }) {
  const other = { "black-white": "each-peg", "each-peg": "black-white" }[tree.rules.feedback];
  return other && fits(tree, history, other) && note(`These replies fit if your game has the feedback rule ${other}.`);
}
