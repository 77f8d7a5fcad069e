// The page holds a secret, and the person guesses. The state says what was `hinted`, and how the link was `shared`.

import { TOO_LARGE, addressOf } from "address.js";
import { board, breaches, finale, howToPlay, outlook, revealRow, showRow, spokenTurn, table } from "board.js";
import { marked } from "chooser.js";
import { button, counted, element, focusHome, note, number, prompt } from "dom.js";
import { editor } from "editor.js";
import { writtenReply } from "pegs.js";
import { canLeave, crack, replyTo } from "position.js";
import { randomSeed } from "rules.js";

const START = { history: [], gave_up: null };

export function guess(view) {
  const { tree, place, position, state, go, update } = view;
  const isOver = position.isWon || place.gave_up || !canLeave(tree);
  const turn = isOver ? ended(view) : guessing(view);
  const giveHint = () => update({ draft: position.hint.guess, hinted: position.hint.guess, fault: null });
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
  const panel = [turn.panel, breaches(position), canLeave(tree) && sharing(view), howToPlay(tree)];
  return {
    content: table(board(position, isOver ? null : (state.draft ?? "")), actions, panel),
    status: (!state.draft && state.shared) || turn.status,
    onShow: showRow,
    reveal: revealRow,
    onKey: turn.onKey,
  };
}

/** The page's own address holds the guesses too, so the puzzle has a link of its own. */
function sharing({ place, state, go, update }) {
  const link = new URL(location.pathname + addressOf({ ...place, ...START }), location).href;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      update({ shared: "Copied. It opens this puzzle with no guesses:" });
    } catch {
      // A page that comes over plain HTTP from another machine has no clipboard.
      update({ shared: "Copy this link. It opens this puzzle with no guesses:" });
    }
  };
  const isBegun = place.history.length > 0 || place.gave_up;
  const buttons = [
    button("copy", "Copy a link to this puzzle", copy),
    button("again", "Start it again", isBegun && (() => go(START))),
  ];
  return [element("div.entry", {}, buttons), state.shared && note(state.shared, element("span.address", {}, link))];
}

function guessing(view) {
  const { tree, position, secret, state, go } = view;
  const { history } = position;
  const hinted = state.hinted === state.draft ? state.hinted : null;
  const [played, reply] = history.at(-1) ?? [];
  const title = played ? `${played} scores ${writtenReply(tree, reply)}` : "Guess my secret";
  const entry = editor(view, {
    role: "guess",
    title: hinted ? `Try ${hinted}` : title,
    confirm: "Guess",
    enter: (guess) => go({ history: [...history, [guess, replyTo(tree, guess, secret)]] }),
  });
  const advice =
    hinted &&
    `It ${position.couldBeSecret(hinted) ? "could be the secret, and" : "cannot be the secret, but"} leaves at most ` +
      `${number(position.largestPart(hinted))}.`;
  const spoken = state.draft || state.fault ? entry.status : spokenTurn(position);
  return {
    panel: [outlook(position, hinted), entry.content, advice && note(advice)],
    status: hinted ? `Try ${spoken}. ${advice}` : spoken,
    onKey: entry.onKey,
  };
}

function ended({ tree, position, secret }) {
  if (!canLeave(tree)) return { panel: prompt(TOO_LARGE), status: TOO_LARGE };
  const guesses = ({ history }) => counted(history.length, "guess", "guesses");
  const title = position.isWon ? `You found it in ${guesses(position)}` : `The secret was ${secret}`;
  const remark = `${marked(tree)} finds this secret in ${guesses(crack(tree.start, secret))}.`;
  return { panel: finale(tree, secret, title, remark), status: title };
}
