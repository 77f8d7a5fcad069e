// The page holds a secret, and the person guesses. The state says if it `wantsHint`, and how a link was `shared`.

import { addressOf } from "address.js";
import { board, finale, howToPlay, outlook, spokenTurn, table, warnings } from "board.js";
import { button, counted, element, focusHome, note, number, prompt } from "dom.js";
import { editor } from "editor.js";
import { writtenReply } from "pegs.js";
import { TOO_LARGE, canLeave, crack, replyTo } from "position.js";
import { randomSeed, seedOf } from "rules.js";

const START = { history: [], gave_up: null };

export function guess(view) {
  const { tree, place, position, state, go, update } = view;
  const isOver = position.isWon || place.gave_up || !canLeave(tree);
  const turn = isOver ? ended(view) : guessing(view);
  const giveHint = () => update({ wantsHint: true, draft: undefined, fault: null, composing: null });
  const press = (action) => () => {
    action();
    focusHome();
  };
  const restart = () => go({ ...START, secret: null, seed: randomSeed() });
  const actions = [
    button("hint", "Hint", !isOver && press(giveHint)),
    button("give-up", "Give up", !isOver && press(() => go({ gave_up: "true" }))),
    button("restart", "New game", press(restart), isOver ? "primary" : "plain"),
  ];
  const panel = [turn.panel, !place.gave_up && warnings(position), canLeave(tree) && sharing(view), howToPlay(tree)];
  return {
    content: table(board(position, turn.draft), actions, panel),
    status: (!turn.draft && state.shared) || turn.status,
    onKey: turn.onKey,
  };
}

/** The page's own address holds the guesses too, so the puzzle has a link of its own. */
function sharing({ tree, place, secret, state, go, update }) {
  const address = addressOf({ ...place, ...START, secret: null, seed: place.seed ?? seedOf(tree, secret) });
  // The path of a file means nothing on another machine.
  const isFile = location.protocol === "file:";
  const link = (isFile ? location.pathname.split("/").at(-1) : location.origin + location.pathname) + address;
  const use = isFile
    ? "Your friend needs this file too. Send it, and they open it with its address ending like this:"
    : "It opens this puzzle with no guesses:";
  const copy = async () => {
    update({ shared: null });
    try {
      await navigator.clipboard.writeText(link);
      update({ shared: `Copied. ${use}` });
    } catch {
      // A page that comes over plain HTTP from another machine has no clipboard.
      update({ shared: `Copy this link. ${use}` });
    }
  };
  const isBegun = place.history.length > 0 || place.gave_up;
  const buttons = [
    button("copy", "Copy a link to this puzzle", copy),
    button("again", "Start it again", isBegun && (() => go(START))),
  ];
  const told = state.shared && element("p.note.message", {}, state.shared, element("span.address", {}, link));
  return [element("div.wrap", {}, buttons), told];
}

function guessing(view) {
  const { tree, position, secret, state, go } = view;
  const { history } = position;
  // A hint fills the draft when it comes, unless the person has begun another.
  const hint = state.wantsHint ? position.hint : undefined;
  const draft = state.draft ?? hint?.guess ?? "";
  const hinted = draft === hint?.guess ? draft : null;
  const [played, reply] = history.at(-1) ?? [];
  let title = played ? `${played} scores ${writtenReply(tree, reply)}` : "Guess my secret";
  if (hint === null) title = "Working out a hint…";
  const entry = editor(view, {
    draft,
    role: "guess",
    title: hinted ? `Try ${hinted}` : title,
    confirm: "Guess",
    enter: (guess) => go({ history: [...history, [guess, replyTo(tree, guess, secret)]] }),
  });
  const advice =
    hinted &&
    `It ${position.couldBeSecret(hinted) ? "could be the secret, and" : "cannot be the secret, but"} leaves at most ` +
      `${number(position.largestPart(hinted))}.`;
  const spoken = draft || state.fault ? entry.status : spokenTurn(position);
  return {
    draft,
    panel: [outlook(position, hinted), entry.content, advice && note(advice)],
    status: hinted ? `Try ${spoken}. ${advice}` : spoken,
    onKey: entry.onKey,
  };
}

function ended({ tree, position, secret }) {
  if (!canLeave(tree)) return { panel: prompt(TOO_LARGE), status: TOO_LARGE };
  const guesses = ({ history }) => counted(history.length, "guess", "guesses");
  const title = position.isWon ? `You found it in ${guesses(position)}` : `The secret was ${secret}`;
  const remark = `The tree finds this secret in ${guesses(crack(tree.start, secret))}.`;
  return { panel: finale(tree, secret, title, remark), status: title };
}
