// The page guesses, and the person replies. Any guess or reply on the board can be changed.
//
// Its state is the reply `typed` so far, one that was `refused`, and the turn whose guess it is `changing`, or whose
// reply it is `rescoring`.

import { TOO_LARGE } from "address.js";
import { board, breaches, howToPlay, outlook, remarks, revealRow, showRow, spokenTurn, table, victory } from "board.js";
import { correctionList, lackedAnswer, suspects } from "corrections.js";
import { bringIntoView, button, counted, element, focusHome, named, note, prompt } from "dom.js";
import { editor } from "editor.js";
import { DOUBLE_TAP_MS } from "keyboard.js";
import { moves, ownGuess } from "moves.js";
import { replyPad } from "pad.js";
import { canLeave } from "position.js";

export function play(view) {
  const { position, state, update } = view;
  const edit = state.changing !== undefined ? changing : state.rescoring !== undefined && rescoring;
  const turn = (edit || (position.isOpen ? replying : ended))(view);
  const { undo, cancel, change, restart } = moves(view);
  const actions = [
    button("undo", "Undo", undo),
    button("change", "Change guess", position.isOpen && change && (() => change(position.history.length))),
    button("restart", "New game", restart, position.isWon ? "primary" : "plain"),
  ];
  return {
    content: table(turn.board, actions, turn.panel, howToPlay(view.tree)),
    status: turn.status,
    // After a tap, replies are held off, so that a double tap cannot answer a guess unseen.
    timer: state.wasTapped && { ms: DOUBLE_TAP_MS, then: () => update({ wasTapped: false }) },
    onShow: showRow,
    // Undo stays under the finger.
    reveal: state.isUndone && state.wasTapped ? null : reveal,
    onKey(key) {
      if (turn.onKey?.(key)) return true;
      if (key === "Backspace" && state.typed) update({ typed: state.typed.slice(0, -1) });
      else if (key === "Backspace") undo?.();
      else if (key === "Escape") cancel?.();
      else if (key === "/" && position.isOpen) change?.(position.history.length);
      else return false;
      return true;
    },
  };
}

function reveal() {
  const corrections = document.querySelector(".corrections");
  if (corrections) bringIntoView(corrections.matches(".lesser") ? document.querySelector(".prompt") : corrections);
  else revealRow();
}

const guessInHand = ({ place, position }) => place.guess ?? position.hint.guess;

/** The position, which nothing fits, that the refused reply would lead to. */
function doubted(view) {
  const { refused } = view.state;
  return refused && view.tree.feedback.has(refused) ? view.position.after(guessInHand(view), refused) : null;
}

function replying(view) {
  const { position, state, update } = view;
  const { typed, refused } = state;
  const guess = guessInHand(view);
  const { change, rescore, mend } = moves(view);
  const answer = (reply) => {
    if (position.parts(guess).has(reply)) return mend([...position.history, [guess, reply]]);
    update({ typed: "", refused: reply });
    focusHome();
    reveal();
  };
  const doubt = doubted(view);
  const pad = replyPad(view, guess, answer, doubt && refused);
  const refusal = refused && ((doubt && lackedAnswer(doubt)) || `${refused} cannot occur`);
  const question = pad.question || refusal || ask(position, guess);
  const keys = ` ${pad.shortcut} Backspace undoes${change ? ", and / changes the guess" : ""}.`;
  return {
    board: board(position, guess, { change, rescore, suspects: doubt ? suspects(doubt) : [] }),
    panel: [
      outlook(position, guess),
      prompt(question, question === refusal),
      pad.content,
      doubt && correctionList(view, doubt, mend),
      breaches(position, guess),
      !doubt && othersThatFit(position),
      origin(view, guess),
      remarks(position, guess),
      note(`Tap a ${change ? "guess or a " : ""}reply on the board to change it.`, element("span.shortcuts", {}, keys)),
    ],
    status: refused || typed ? question : spokenTurn(position, guess),
    onKey: pad.onKey,
  };
}

function ask(position, guess) {
  if (position.remaining === 1 && position.couldBeSecret(guess)) {
    return position.unlisted.length ? "This is the only listed secret that fits" : "This must be your secret";
  }
  const turn = position.history.length + 1;
  return turn === 1 ? "Think of a secret, and score this" : `How does guess ${turn} score?`;
}

function othersThatFit(position) {
  if (position.remaining > 1 || !position.unlisted.length) return null;
  const others = counted(position.unlisted.length, "other legal guess fits", "other legal guesses fit");
  return note(`${others} too, in case the list lacks the answer: ${named(position.unlisted)}.`);
}

/** Where the guess comes from, if not from the tree. */
function origin({ tree, position, go }, guess) {
  const { guess: suggested, strategy, sampled } = position.hint;
  if (guess !== suggested) {
    return note(
      "This guess is your own. ",
      button("suggested", `Play ${suggested} instead`, () => go({ guess: null }), "link"),
    );
  }
  if (position.node) return !canLeave(tree) && note(`${TOO_LARGE}.`);
  return note(
    `The game has left the tree, so ${strategy} chose this guess just now${sampled ? ", from a sample" : ""}.`,
  );
}

function changing(view) {
  const { state, go } = view;
  const position = view.position.path[state.changing];
  const entry = editor(view, {
    role: "guess",
    title: `Enter your own guess ${state.changing + 1}`,
    enter: (guess) => go({ history: position.history, guess: ownGuess(position, guess) }),
    extra: button("cancel", "Cancel", moves(view).cancel),
  });
  const isEarlier = position !== view.position;
  return {
    board: board(position, state.draft),
    panel: [
      outlook(position),
      entry.content,
      isEarlier && note("The game goes on from this turn, without the later ones."),
    ],
    status: entry.status,
    onKey: entry.onKey,
  };
}

/** The later turns were played at a real board, so they stay, and so does a reply that was refused. */
function rescoring(view) {
  const { tree, place, state, update } = view;
  const turn = state.rescoring;
  const doubt = doubted(view);
  const { history, path } = doubt ?? view.position;
  const [guess, given] = history[turn];
  const { cancel, change, rescore, mend } = moves(view);
  const answer = (reply) => {
    if (!tree.feedback.has(reply)) return update({ typed: "" });
    if (reply === given) return cancel();
    const turns = history.with(turn, [guess, reply]);
    if (reply === tree.feedback.win || !canLeave(tree)) mend(turns.slice(0, turn + 1));
    else mend(turns, doubt ? null : place.guess);
  };
  const pad = replyPad({ ...view, position: path[turn] }, guess, answer, given);
  const question = pad.question || `What was the reply to guess ${turn + 1}, ${guess}?`;
  return {
    board: board(view.position, null, { change, rescore, current: turn }),
    panel: [
      outlook(path[turn], guess),
      prompt(question),
      pad.content,
      element("div.entry", {}, button("cancel", "Cancel", cancel)),
    ],
    status: question,
    onKey: pad.onKey,
  };
}

/** The secret is found, or else none fits. */
function ended(view) {
  const { position } = view;
  const { change, rescore, mend } = moves(view);
  if (position.isWon) {
    const panel = [victory(position), breaches(position)];
    return { board: board(position, null, { change, rescore }), panel, status: spokenTurn(position) };
  }
  const turn = position.path.findIndex(({ remaining }) => !remaining);
  const status = lackedAnswer(position) || `No secret fits turn ${turn}, ${position.history[turn - 1].join("=")}`;
  return {
    board: board(position, null, { change, rescore, suspects: suspects(position) }),
    panel: [prompt(status, true), correctionList(view, position, mend)],
    status,
  };
}
