// What the views ask of a tree. A turn is [guess, [black, white]].

import { ImpossibleReply, OffTree } from "mmtree.js";

/** As much of a history as the tree holds, and the node before each turn. The last node is null after a win. */
export function follow(book, history) {
  const turns = [];
  const nodes = [book.root()];
  try {
    for (const [guess, reply] of history) {
      nodes.push(book.node([...turns, [guess, reply]]));
      turns.push([nodes.at(-2).guess, reply]);
    }
  } catch (error) {
    if (!(error instanceof OffTree || error instanceof ImpossibleReply)) throw error;
  }
  return { turns, nodes };
}

/** Each reply that can occur, the win among them: how many secrets give it, and the node that follows. */
export function parts(node) {
  const win = { reply: [node.guess.length, 0], size: 1, next: null };
  const others = node.children().map(([reply, next]) => ({ reply, size: next.remaining, next }));
  others.sort((a, b) => a.reply[0] - b.reply[0] || a.reply[1] - b.reply[1]);
  return node.couldBeSecret ? [...others, win] : others;
}

export const largestPart = (node) => Math.max(...parts(node).map(({ size }) => size));

export const sameReply = (ours, theirs) => String(ours) === String(theirs);

export function secretsLeft(node) {
  return parts(node).flatMap(({ next }) => (next ? secretsLeft(next) : node.guess));
}

/** Any of the secrets left, each as likely as another. */
export function randomSecret(node) {
  let draw = Math.random() * node.remaining;
  const { next } = parts(node).find(({ size }) => (draw -= size) < 0);
  return next ? randomSecret(next) : node.guess;
}

export function score(guess, secret) {
  const count = (code, symbol) => code.split(symbol).length - 1;
  const black = [...guess].filter((symbol, peg) => symbol === secret[peg]).length;
  let common = 0;
  for (const symbol of new Set(guess)) common += Math.min(count(guess, symbol), count(secret, symbol));
  return [black, common - black];
}

/** The whole game against a secret. */
export function crack(node, secret) {
  if (!node) return [];
  const reply = score(node.guess, secret);
  return [[node.guess, reply], ...crack(node.child(...reply), secret)];
}

/** Whether a secret that begins with `start` may go on with `symbol`. */
export function mayFollow(rules, start, symbol) {
  if (start.length === rules.pegs || (rules.no_repeats && start.includes(symbol))) return false;
  return !(rules.no_leading_zero && start + symbol === "0");
}

/** The longest start of `text` that a secret can have, in the rules' own case. */
export function legalStart(rules, text) {
  let start = "";
  for (const typed of text.toUpperCase()) {
    const symbol = [...rules.alphabet].find((own) => own.toUpperCase() === typed);
    if (!symbol || !mayFollow(rules, start, symbol)) break;
    start += symbol;
  }
  return start;
}
