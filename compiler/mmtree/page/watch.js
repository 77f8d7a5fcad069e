// The person sets a secret, and the page cracks it. The state says whether it `isRunning`.

import { board, howToPlay, outlook, remarks, spokenTurn, table, victory } from "board.js";
import { button, counted, element, note, prompt } from "dom.js";
import { editor, withoutLast } from "editor.js";
import { code } from "pegs.js";
import { crack } from "position.js";
import { randomSeed, secretOf } from "rules.js";

const STEP_MS = 1100;

export function watch(view) {
  const { tree, position, secret, state, go, update } = view;
  const turns = position.history.length;
  const guess = secret && position.isOpen ? position.hint.guess : null;
  const show = (turns, isRunning) => go({ history: crack(position, secret).history.slice(0, turns) }, { isRunning });
  const step = guess && (() => show(turns + 1));
  const back = turns > 0 && (() => show(turns - 1));
  const isRunning = state.isRunning && guess;
  const [label, run] = isRunning
    ? ["Pause", () => update({ isRunning: false })]
    : [position.isWon ? "Replay" : "Crack it", secret && (() => show(guess ? turns + 1 : 0, true))];
  const actions = [
    button("run", label, run, "primary"),
    button("step", "Step", step),
    button("back", "Back", back),
    button("reset", "New secret", secret && (() => go({ secret: null, history: [] }))),
  ];
  const random = button("random", "Pick at random", () => go({ secret: secretOf(tree, randomSeed()) }));
  const entry =
    !secret &&
    editor(view, { role: "secret", title: "Set a secret", enter: (secret) => go({ secret }), extra: random });
  const panel = [
    element("div.secret", {}, element("p.caption", {}, "Secret"), code(tree, secret ?? state.draft ?? "")),
    entry ? entry.content : guess ? commentary(position, guess) : victory(position),
    howToPlay(tree),
  ];
  // While a button is held down the game waits, so that Pause cannot turn into Replay under the finger.
  const runOn = () => (document.querySelector("button:active") ? update({}) : show(turns + 1, true));
  return {
    content: table(board(position, guess), actions, panel),
    status: entry ? entry.status : spokenTurn(position, guess),
    timer: isRunning && { ms: STEP_MS, then: runOn },
    onKey(key) {
      if (entry) return entry.onKey(key);
      const erase = () => go({ secret: null }, { draft: withoutLast(secret) });
      const keys = { ArrowRight: step, ArrowLeft: back, Backspace: back || erase };
      if (keys[key]) keys[key]();
      return key in keys;
    },
  };
}

function commentary(position, guess) {
  const { tree, history, previous } = position;
  const [title, remark] = previous
    ? [
        `Guess ${history.length}, ${history.at(-1)[0]}, scored ${tree.feedback.spoken(history.at(-1)[1])}`,
        `That ruled out ${counted(previous.remaining - position.remaining, "secret")}.`,
      ]
    : ["The tree cannot see your secret", "It learns only how each guess scores."];
  const subject = `Guess ${history.length + 1}, ${guess},`;
  return [outlook(position, guess, guess), prompt(title), note(remark), remarks(position, guess, subject)];
}
