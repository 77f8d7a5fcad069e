// The board, and the account of the turn in hand, which the views share.

import { bringIntoView, button, byId, counted, element, note, number, prompt, unseen } from "dom.js";
import { code, keyPegs, spokenCode, writtenReply } from "pegs.js";
import { describeSecret } from "rules.js";

const ROWS = 6;
const FEW_SECRETS = 8;
const SHORT_LIST = 100;

/** The board has a fixed height, and the actions come next, so that no move shifts them under a finger. */
export function table(board, actions, ...panel) {
  const side = element("div.side", {}, board, element("div.actions", {}, actions));
  return element("div.table", {}, side, element("section.panel", { "aria-label": "This turn" }, panel));
}

/**
 * A row for each turn, then one for the `guess` in hand. `change` makes the guesses buttons, and `rescore` the replies.
 * Both take a turn. The turn whose reply is being changed is the `current` one.
 */
export function board({ tree, history, path }, guess, { change, rescore, current, suspects = [] } = {}) {
  const guessAt = (turn, played, reply) => {
    const pegs = code(tree, played, reply);
    if (!change || !path[turn].isOpen) return pegs;
    const label = [unseen(`Change guess ${turn + 1},`), pegs];
    return button(`row-${turn + 1}`, label, () => change(turn), "guess", { title: "Change this guess" });
  };
  const replyAt = (turn, reply) => {
    const keys = keyPegs(tree, reply) ?? element("span.written", { "aria-hidden": true }, writtenReply(tree, reply));
    if (!rescore || !path[turn].isOpen) return keys;
    const label = [unseen(`Change reply ${turn + 1}`), keys];
    return button(`given-${turn + 1}`, label, () => rescore(turn), "given", { title: "Change this reply" });
  };
  const rows = history.map(([played, reply], turn) => {
    const { isWon, remaining } = path[turn + 1];
    return element(
      turn === current ? "li.current" : isWon ? "li.won" : suspects[turn] ? "li.suspect" : "li",
      {},
      guessAt(turn, played, reply),
      replyAt(turn, reply),
      unseen(tree.feedback.spoken(reply), suspects[turn] && ", which may be mistaken"),
      element("span.left", {}, isWon ? "found" : [element("b", {}, number(remaining)), " left"]),
    );
  });
  if (typeof guess === "string") {
    rows.push(element("li.current", { "aria-current": "step" }, guessAt(history.length, guess), keyPegs(tree)));
  }
  while (rows.length < ROWS) rows.push(element("li.empty", { "aria-hidden": true }, code(tree, ""), keyPegs(tree)));
  return element("ol.board", { id: "board", "aria-label": "Board", tabindex: 0 }, rows);
}

const rowInHand = () =>
  document.querySelector(".current") ?? [...document.querySelectorAll(".board li:not(.empty)")].at(-1);

export const revealRow = () => bringIntoView(rowInHand());

/** Scroll the board, and not the page, to the row in hand. */
export function showRow() {
  const [board, row] = [byId("board"), rowInHand()];
  board.scrollTop = row ? row.offsetTop + row.offsetHeight + board.firstChild.offsetTop - board.clientHeight : 0;
}

/** How many secrets are left, and how the guess in hand splits them. */
export function outlook(position, guess, name = "this") {
  const { tree, remaining } = position;
  const largest = guess && position.largestPart(guess);
  const slices = [...(guess ? position.parts(guess) : [])].sort().map(([reply, size]) =>
    element(size === largest ? "i.largest" : "i", {
      style: `flex-grow: ${size}`,
      title: `${tree.feedback.spoken(reply)}: ${counted(size, "secret")}`,
    }),
  );
  const figure = (id, count, words) => element("p", {}, element("b", { id }, number(count)), ` ${words}`);
  return element(
    "div.outlook",
    {},
    figure("remaining", remaining, remaining === 1 ? "secret left" : "secrets left"),
    guess && figure("largest", largest, `at most after ${name}`),
    element("div.split", { "aria-hidden": true, style: `--parts: ${slices.length}` }, slices),
  );
}

/** What a player may wonder at this turn: why the guess is none of the secrets left, and which those are. */
export function remarks(position, guess, subject = "This guess") {
  const { tree, remaining } = position;
  const few =
    remaining > 1 && remaining <= FEW_SECRETS && [...position.secrets].sort().map((secret) => code(tree, secret));
  return [
    !position.couldBeSecret(guess) && note(`${subject} cannot win: it is played to narrow the field.`),
    few && element("div.few", {}, element("h3", {}, "Still possible"), few),
  ];
}

/** A guess that breaks hard mode is played all the same, and pointed out. This takes any `guess` in hand too. */
export function breaches({ history, path }, guess) {
  const guesses = [...history.map(([played]) => played), ...(guess ? [guess] : [])];
  return guesses.map((played, turn) => {
    const fault = path[turn].hardModeFault(played);
    return fault && element("p.note.warning", { role: "alert" }, `${played} breaks hard mode: ${fault}.`);
  });
}

export function howToPlay(tree) {
  const { secrets } = tree.lists;
  return [
    element("p.note.rules", {}, `${describeSecret(tree)} ${tree.feedback.meaning}`),
    tree.recipe.hard && note("Hard mode: each guess keeps every green in its place, and uses every yellow."),
    secrets?.length <= SHORT_LIST && element("p.note.list", {}, `The list: ${secrets.join(", ")}`),
  ];
}

/** The end of a game. */
export function finale(tree, secret, title, ...remark) {
  return element("div.victory", {}, code(tree, secret, tree.feedback.win), prompt(title), note(remark));
}

export function victory({ tree, history, previous }) {
  const [secret] = history.at(-1);
  const alike = `${number(tree.distribution[history.length - 1] ?? 0)} of its ${counted(tree.secrets, "secret")}`;
  const remark =
    previous.node?.guess === secret
      ? `This tree takes ${history.length} for ${alike}, and never more than ${tree.max}.`
      : `With its own guesses, this tree takes ${tree.mean.toFixed(3)} on average, and never more than ${tree.max}.`;
  return finale(tree, secret, `Found in ${counted(history.length, "guess", "guesses")}`, remark);
}

/** The turn in hand, for a screen reader. */
export function spokenTurn({ tree, history, remaining, isWon }, guess) {
  if (isWon) return `Found ${spokenCode(history.at(-1)[0])} in ${counted(history.length, "guess", "guesses")}.`;
  const reply = history.length ? `${tree.feedback.spoken(history.at(-1)[1])}. ` : "";
  const next = guess ? `Guess ${history.length + 1}: ${spokenCode(guess)}. ` : "";
  return `${reply}${next}${counted(remaining, "secret")} left.`;
}
