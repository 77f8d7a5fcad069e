// The page guesses, and the person replies.

import { board, outlook, remarks, spokenTurn, victory } from "board.js";
import { button, element, heading } from "dom.js";
import { parts, sameReply } from "game.js";
import { keyPegs, spokenReply } from "pegs.js";

export function play(position, go) {
  const { tree, history, node } = position;
  const answer = (reply) => go({ history: [...history, [node.guess, reply]] });
  const undo = history.length ? () => go({ history: history.slice(0, -1) }) : null;
  const restart = history.length ? () => go({ history: [] }) : null;
  const pad = node && replyPad(tree, node, answer);

  const panel = element(
    "section.panel",
    {},
    node ? [outlook(node), question(position), pad.content, ...remarks(tree, node)] : victory(position),
    element(
      "div.actions",
      {},
      button("undo", "Undo", undo),
      button("restart", "New game", restart, node ? "plain" : "primary"),
      node && element("p.shortcuts", {}, "Or type two digits, black first. Backspace undoes."),
    ),
  );
  return {
    content: element("div.table", {}, board(position, node?.guess), panel),
    status: spokenTurn(position),
    onKey(key) {
      if (pad?.onKey(key)) return true;
      if (key === "Backspace") undo?.();
      return key === "Backspace";
    },
  };
}

function question({ history, node }) {
  if (!history.length) {
    return heading("Think of a secret, and score my guess", "Black: in the right place. White: in the wrong place.");
  }
  const ask = node.remaining === 1 ? "This must be your secret" : `How does guess ${history.length + 1} score?`;
  return heading(ask, "If your reply is not here, an earlier one was mistaken: undo.");
}

/** A button for each reply that can occur. A typed digit narrows them to that many black, and a second one picks. */
function replyPad(tree, node, answer) {
  const replies = parts(node).map(({ reply }) => reply);
  const buttons = replies.map((reply) =>
    element(
      "button.reply",
      { id: `reply-${reply.join("-")}`, "aria-label": spokenReply(reply), onclick: () => answer(reply) },
      keyPegs(tree, reply),
      reply.join(", "),
    ),
  );
  let black = null;
  const narrow = (digit) => {
    black = replies.some((reply) => reply[0] === digit) ? digit : null;
    buttons.forEach((each, index) => each.classList.toggle("dimmed", black !== null && replies[index][0] !== black));
  };
  return {
    content: element("div.pad", { role: "group", "aria-label": "Replies that can occur", "data-home": true }, buttons),
    onKey(key) {
      const isDigit = /^\d$/.test(key);
      if (!isDigit && (black === null || !["Backspace", "Escape"].includes(key))) return false;
      const typed = replies.find((reply) => sameReply(reply, [black, key]));
      if (typed) answer(typed);
      else narrow(black === null ? Number(key) : null);
      return true;
    },
  };
}
