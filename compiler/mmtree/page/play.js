// The page guesses, and the person replies. Any guess or reply on the board can be changed.
//
// Its state is the reply `typed` so far, and the turn whose guess it is `changing`, or whose reply it is `rescoring`.
// A reply that cannot occur is a turn like any other, so it stays on the board and in the address.

import { board, howToPlay, outlook, remarks, spokenTurn, table, victory, warnings } from "board.js";
import { correctionList, suspects } from "corrections.js";
import { button, counted, element, focusHome, named, note, prompt } from "dom.js";
import { editor } from "editor.js";
import { DOUBLE_TAP_MS, tapped } from "keyboard.js";
import { replyPad } from "pad.js";
import { shortReply } from "pegs.js";
import { TOO_LARGE, canLeave, ownGuess } from "position.js";

const NO_EDIT = { changing: null, rescoring: null, draft: "", composing: null, fault: null, typed: "" };

export function play(view) {
  const { position, state, update } = view;
  const { undo, edit, cancel, restart } = moves(view);
  const turn = stageOf(view)(view);
  const rows = board(position, guessInHand(view), { edit, ...turn.rows });
  const change = !position.isWon && (() => edit({ changing: position.path.findLastIndex(({ isOpen }) => isOpen) }));
  const actions = [
    button("undo", "Undo", undo),
    button("change", "Change guess", change),
    button("restart", "New game", restart, position.isWon ? "primary" : "plain"),
  ];
  return {
    content: table(rows, actions, turn.panel, howToPlay(view.tree)),
    status: turn.status,
    // After a tap, replies are held off, so that a double tap cannot answer a guess unseen.
    timer: state.wasTapped && { ms: DOUBLE_TAP_MS, then: () => update({ wasTapped: false }) },
    onKey(key) {
      if (turn.onKey?.(key)) return true;
      if (key === "Backspace" && state.typed) update({ typed: state.typed.slice(0, -1) });
      else if (key === "Backspace") undo?.();
      else if (key === "Escape") cancel();
      else if (key === "/" && change) change();
      else return false;
      return true;
    },
  };
}

/** What the panel is about. */
function stageOf({ place, position, state }) {
  if (Number.isInteger(state.changing)) return changing;
  if (Number.isInteger(state.rescoring)) return rescoring;
  if (position.isWon) return () => ({ panel: [victory(position), warnings(position)], status: spokenTurn(position) });
  if (!position.isOpen) return mistaken;
  return place.guess || position.hint ? replying : searching;
}

const guessInHand = ({ place, position }) => place.guess ?? (position.isOpen ? (position.hint?.guess ?? "") : null);

/** The moves that are open at any time. `undo` and `restart` are null where they cannot be done. */
function moves({ tree, place, position, state, go, update }) {
  const isBegun = position.history.length > 0 || place.guess;
  const edit = (changes) => {
    update({ ...NO_EDIT, ...changes }, true);
    focusHome();
  };
  const cancel = () => update({ ...NO_EDIT, wasTapped: tapped }, true);
  const undo = () => go({ ...(place.past.at(-1) ?? stepBefore(place, position)), past: place.past.slice(0, -1) });
  const isEditing = state.typed || state.fault || Number.isInteger(state.changing ?? state.rescoring);
  return {
    edit,
    cancel,
    // What is half done is the last thing done, so it goes first.
    undo: isEditing ? cancel : isBegun || place.past.length ? undo : null,
    restart: isBegun ? () => go({ history: [], guess: null }) : null,
    // A guess that awaits its reply may have been played at a real board, so it stays.
    mend(history, guess = place.guess) {
      go({ history, guess: history.at(-1)[1] === tree.feedback.win ? null : guess });
      focusHome();
    },
  };
}

/** A link tells only of its turns, so Undo goes back through those: a guess of one's own, or else a reply. */
function stepBefore(place, { history, previous }) {
  if (place.guess) return { guess: null };
  return { history: history.slice(0, -1), guess: previous.isOpen && ownGuess(previous, history.at(-1)[0]) };
}

/** Asks for the reply of a turn, new or old. The later turns were played at a real board, so they stay. */
function scoring(view, turn, question, isWarning) {
  const { tree, position, state, update } = view;
  const { cancel, mend } = moves(view);
  const [guess, given] = position.history[turn] ?? [guessInHand(view)];
  const answer = (reply) => {
    const turns = position.history.toSpliced(turn, 1, [guess, reply]);
    if (!tree.feedback.has(reply)) update({ typed: "", fault: `${shortReply(tree, reply)} cannot occur` });
    else if (reply === given) cancel();
    else if (given && reply !== tree.feedback.win && canLeave(tree)) mend(turns);
    else mend(turns.slice(0, turn + 1), null);
  };
  const pad = replyPad({ ...view, position: position.path[turn] }, guess, answer, given);
  const status = pad.question || state.fault || question;
  const asking = prompt(status, !pad.question && (state.fault || isWarning));
  return { ...pad, panel: [outlook(position.path[turn], guess), asking, pad.content], status };
}

/** Warnings wait for the hint, whose pad would push them out of view. */
function searching({ position }) {
  const status = `Working out guess ${position.history.length + 1}…`;
  const progress = element("progress", { "aria-label": status });
  return { panel: [outlook(position), prompt(status), progress], status };
}

function replying(view) {
  const { position, state } = view;
  const guess = guessInHand(view);
  const { panel, status, shortcut, onKey } = scoring(view, position.history.length, ask(position, guess));
  const keys = element("span.shortcuts", {}, ` ${shortcut} Backspace undoes, and / changes the guess.`);
  return {
    panel: [
      panel,
      warnings(position, guess),
      position.isUnlisted ? !position.previous.isUnlisted && correctionList(view, moves(view).mend) : others(position),
      origin(view, guess),
      remarks(position, guess),
      note("Tap a guess or a reply on the board to change it.", keys),
    ],
    status: state.fault || state.typed ? status : spokenTurn(position, guess),
    onKey,
  };
}

function ask(position, guess) {
  const turn = position.history.length + 1;
  if (position.remaining > 1 || !position.couldBeSecret(guess)) {
    return turn === 1 ? "Think of a secret, and score this" : `How does guess ${turn} score?`;
  }
  if (position.isUnlisted) return "This is the only legal guess that fits";
  return position.unlisted.length ? "This is the only listed secret that fits" : "This must be your secret";
}

function others(position) {
  if (position.remaining > 1 || !position.unlisted.length) return null;
  const fit = counted(position.unlisted.length, "other legal guess fits", "other legal guesses fit");
  return note(`${fit} too, in case the list lacks the answer: ${named(position.unlisted)}.`);
}

/** Where the guess comes from, unless the game is the tree's as it stands. */
function origin({ tree, position, go }, guess) {
  const { hint, node, history, path } = position;
  const stays = "the tree's, renamed or reordered, so the game stays on the tree.";
  if (guess !== hint?.guess) {
    const instead = hint && button("suggested", `Play ${hint.guess} instead`, () => go({ guess: null }), "link");
    return note(position.isOnTree(guess) ? `This guess of your own is ${stays} ` : "This guess is your own. ", instead);
  }
  if (!node) {
    const sample = hint.sampled ? ", from a sample" : "";
    const sure = hint.sureWin && ` A win within ${tree.recipe.max_guesses} guesses is still sure.`;
    return note(`The game has left the tree, so ${hint.strategy} chose this guess just now${sample}.`, sure);
  }
  if (history.some(([played], turn) => played !== path[turn].node.guess)) return note(`These guesses are ${stays}`);
  return !canLeave(tree) && note(`${TOO_LARGE}.`);
}

function changing(view) {
  const { tree, state, go, update } = view;
  const position = view.position.path[state.changing];
  const played = view.position.history[state.changing]?.[0] ?? guessInHand(view);
  const { cancel } = moves(view);
  const enter = (guess) => {
    if (guess === played) cancel();
    else if (!canLeave(tree) && !position.isOnTree(guess)) update({ draft: guess, fault: TOO_LARGE });
    else go({ history: position.history, guess: ownGuess(position, guess) });
  };
  const title = `Enter your own guess ${state.changing + 1}`;
  const entry = editor(view, { role: "guess", title, enter, extra: button("cancel", "Cancel", cancel) });
  const later = position !== view.position && note("A new guess takes the later turns off the board.");
  const rows = { edit: null, current: state.changing, draft: state.draft };
  return { ...entry, rows, panel: [outlook(position), entry.content, later] };
}

function rescoring(view) {
  const turn = view.state.rescoring;
  const pad = scoring(view, turn, `What was the reply to guess ${turn + 1}, ${view.position.history[turn][0]}?`);
  const cancel = element("div.wrap", {}, button("cancel", "Cancel", moves(view).cancel));
  return { ...pad, rows: { current: turn }, panel: [pad.panel, cancel] };
}

/** No secret fits. If that began with the reply just given, the pad stays, for another. */
function mistaken(view) {
  const { tree, place, position } = view;
  const turn = position.path.findLastIndex(({ isOpen }) => isOpen);
  const [guess, reply] = position.history[turn];
  const status = `No secret fits turn ${turn + 1}, ${guess}=${shortReply(tree, reply)}`;
  const isInHand = position.previous.isOpen && !place.guess;
  const asking = isInHand
    ? scoring(view, turn, `${shortReply(tree, reply)} cannot occur`, true)
    : { panel: prompt(status, true), status };
  const panel = [asking.panel, correctionList(view, moves(view).mend)];
  return { ...asking, rows: { suspects: suspects(position) }, panel };
}
