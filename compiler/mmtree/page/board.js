// The board, and the account of the turn in hand, which the views share.

import { button, byId, counted, element, named, note, number, prompt, unseen } from "dom.js";
import { _hardModeFault } from "mmtree.js";
import { code, keyPegs, spokenCode, writtenReply } from "pegs.js";
import { describeSecret } from "rules.js";

const ROWS = 6;
const FEW_SECRETS = 8;
const SHORT_LIST = 100;

/** The board has a fixed height, and the actions come next, so that no move shifts them under a finger. */
export function table(board, actions, ...panel) {
  const side = element("div.grid", {}, board, element("div.actions.grid", {}, actions));
  return element("div.table.grid", {}, side, element("section.panel.card", { "aria-label": "This turn" }, panel));
}

/**
 * A row for each turn, then one for any `guess` in hand. `edit` makes the guesses and replies buttons. The `current`
 * turn may show a `draft` in place of its guess. No edit takes a row away, since that would scroll the rest.
 */
export function board({ tree, history, path }, guess, { edit, current = history.length, draft, suspects = [] } = {}) {
  const editable = (turn, id, label, content, changes) => {
    if (!edit || !path[turn].isOpen) return content;
    return button(`${id}-${turn + 1}`, [unseen(label), content], () => edit(changes), id, { title: "Change this" });
  };
  const row = ([played, reply], turn) => {
    if (turn === current && typeof draft === "string") [played, reply] = [draft];
    const pegs = editable(turn, "row", `Change guess ${turn + 1},`, code(tree, played, reply), { changing: turn });
    const attributes = { "aria-current": turn === current && "step" };
    if (!reply) return element(turn === current ? "li.current" : "li", attributes, pegs, keyPegs(tree));
    const { isWon, remaining } = path[turn + 1];
    const keys = keyPegs(tree, reply) ?? element("span.written", { "aria-hidden": true }, writtenReply(tree, reply));
    return element(
      turn === current ? "li.current" : isWon ? "li.won" : suspects[turn] ? "li.suspect" : "li",
      attributes,
      pegs,
      editable(turn, "given", `Change reply ${turn + 1}`, keys, { rescoring: turn }),
      unseen(tree.feedback.spoken(reply), suspects[turn] && ", which may be mistaken"),
      element("span.left", {}, isWon ? "found" : [element("b", {}, number(remaining)), " left"]),
    );
  };
  const rows = (typeof guess === "string" ? [...history, [guess]] : history).map(row);
  while (rows.length < ROWS) rows.push(element("li.empty", { "aria-hidden": true }, code(tree, ""), keyPegs(tree)));
  return element("ol.board", { id: "board", "aria-label": "Board", tabindex: 0 }, rows);
}

/** Scroll the board, and not the page, to the row in hand. */
export function showRow() {
  const board = byId("board");
  const row = board?.querySelector(".current") ?? [...document.querySelectorAll(".board li:not(.empty)")].at(-1);
  if (row) board.scrollTop = row.offsetTop + row.offsetHeight + board.firstChild.offsetTop - board.clientHeight;
}

/** What is left, in the singular and the plural. */
const candidates = ({ isUnlisted }) => (isUnlisted ? ["legal guess", "legal guesses"] : ["secret", "secrets"]);

/** How many secrets are left, and how the guess in hand splits them. */
export function outlook(position, guess, name = "this") {
  const { tree, remaining } = position;
  const largest = guess && position.largestPart(guess);
  const slices = [...(guess ? position.parts(guess) : [])].sort().map(([reply, size]) => {
    const title = `${tree.feedback.spoken(reply)}: ${counted(size, ...candidates(position))}`;
    return element(size === largest ? "i.largest" : "i", { style: `flex-grow: ${size}`, title });
  });
  const figure = (id, count, words) => element("p", {}, element("b", { id }, number(count)), ` ${words}`);
  return element(
    "div.outlook.grid.note",
    {},
    figure("remaining", remaining, `${candidates(position)[remaining === 1 ? 0 : 1]} left`),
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
    few && element("div.grid", {}, element("h3.caption", {}, "Still possible"), element("div.few.wrap", {}, few)),
  ];
}

/** Each guess that broke hard mode, any `guess` in hand among them, and each promise that no longer holds. */
export function warnings(position, guess) {
  const { tree, history, isOpen } = position;
  const guesses = [...history.map(([played]) => played), ...(guess ? [guess] : [])];
  const texts = guesses.map((played, turn) => {
    const fault = tree.recipe.hard && _hardModeFault(tree.book, history.slice(0, turn), played);
    return fault && `${played} breaks hard mode: ${fault}.`;
  });
  if (isOpen && position.isUnlisted) {
    const { unlisted } = position;
    const legal = unlisted.length === 1 ? `guess ${unlisted[0]} does` : `guesses ${named(unlisted)} do`;
    texts.push(`No listed secret fits, but the legal ${legal}: the list may lack the answer, so the game goes on.`);
  }
  const limit = tree.recipe.max_guesses;
  if (isOpen && limit && position.hint?.sureWin === false) {
    texts.push(`A win within ${limit} guesses is no longer ${history.length < limit ? "sure" : "possible"}.`);
  }
  return texts.filter(Boolean).map((text) => element("p.note.warning", { role: "alert" }, text));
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
  return element("div.victory.centred", {}, code(tree, secret, tree.feedback.win), prompt(title), note(remark));
}

export function victory({ tree, history, previous, isUnlisted }) {
  const [secret] = history.at(-1);
  const alike = `${number(tree.distribution[history.length - 1] ?? 0)} of its ${counted(tree.secrets, "secret")}`;
  const takes = previous.isOnTree(secret)
    ? `This tree takes ${history.length} for ${alike}`
    : `With its own guesses, this tree takes ${tree.mean.toFixed(3)} on average`;
  const remark = isUnlisted ? `The list of secrets lacks ${secret}.` : `${takes}, and never more than ${tree.max}.`;
  return finale(tree, secret, `Found in ${counted(history.length, "guess", "guesses")}`, remark);
}

/** The turn in hand, for a screen reader. */
export function spokenTurn(position, guess) {
  const { tree, history, remaining, isWon } = position;
  if (isWon) return `Found ${spokenCode(history.at(-1)[0])} in ${counted(history.length, "guess", "guesses")}.`;
  const reply = history.length ? `${tree.feedback.spoken(history.at(-1)[1])}. ` : "";
  const next = guess ? `Guess ${history.length + 1}: ${spokenCode(guess)}. ` : "";
  return `${reply}${next}${counted(remaining, ...candidates(position))} left.`;
}
