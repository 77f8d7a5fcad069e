// A point in a game, on the tree or off it. A turn is [guess, reply].

import { _hardModeFault, _parts, hint, score, secrets } from "mmtree.js";

// Off the tree the page sifts every secret on each turn, and more than this would stall it.
export const MAX_SECRETS_OFF_TREE = 2 ** 21;

export const canLeave = (tree) => tree.secrets <= MAX_SECRETS_OFF_TREE;

export const replyTo = (tree, guess, secret) => String(score(guess, secret, tree.rules.feedback));

const turnsOf = (tree, history) => history.map(([guess, reply]) => [guess, tree.feedback.value(reply)]);

/** How many of the secrets that fit a history give each reply to a guess, under the tree's feedback or another. */
export const partsOf = (tree, history, guess, feedback) => _parts(tree.book, turnsOf(tree, history), guess, feedback);

/** What it works out is kept, since the page is redrawn at every key. */
export class Position {
  #following = new Map();
  #parts = new Map();
  #secrets;
  #unlisted;
  #hint;

  /** The start of a game, or else what follows a turn at the `previous` position. */
  constructor(tree, previous = null, turn = null) {
    const [guess, reply] = turn ?? [];
    this.tree = tree;
    this.previous = previous;
    this.history = previous ? [...previous.history, turn] : [];
    /** The position before each turn, and last this one. */
    this.path = [...(previous?.path ?? []), this];
    this.remaining = previous ? (previous.parts(guess).get(reply) ?? 0) : tree.secrets;
    this.isWon = this.remaining > 0 && reply === tree.feedback.win;
    this.isOpen = this.remaining > 0 && !this.isWon;
    /** The tree's node, or null off the tree and after the game. */
    this.node = previous ? null : tree.book.root();
    if (this.isOpen && previous?.node && previous.node.guess === guess) {
      this.node = previous.node.child(tree.feedback.value(reply));
    }
  }

  after(guess, reply) {
    const key = `${guess}=${reply}`;
    if (!this.#following.has(key)) this.#following.set(key, new Position(this.tree, this, [guess, reply]));
    return this.#following.get(key);
  }

  /** Each reply that a guess can earn here, the win among them, and how many secrets give it. */
  parts(guess) {
    if (!this.#parts.has(guess)) {
      const isTrees = this.node?.guess === guess;
      this.#parts.set(guess, isTrees ? this.#partsOfNode() : partsOf(this.tree, this.history, guess));
    }
    return this.#parts.get(guess);
  }

  largestPart(guess) {
    return Math.max(...this.parts(guess).values());
  }

  couldBeSecret(guess) {
    return this.parts(guess).has(this.tree.feedback.win);
  }

  get secrets() {
    // The tree holds them, which in a large game is far quicker than sifting them all.
    const { node, tree, history } = this;
    return (this.#secrets ??= node ? secretsBelow(node) : secrets(tree.book, turnsOf(tree, history)));
  }

  /** The further guesses of a list that fit the history. The answer may be one, if the list of secrets lacks it. */
  get unlisted() {
    const { tree, previous, history } = this;
    if (!previous) return Array.isArray(tree.lists.guesses) ? tree.lists.guesses : [];
    const [guess, reply] = history.at(-1);
    return (this.#unlisted ??= previous.unlisted.filter((word) => replyTo(tree, guess, word) === reply));
  }

  /** The `guess` to play in an open game. Off the tree it also has the `strategy`, and whether that `sampled`. */
  get hint() {
    return this.node ?? (this.#hint ??= hint(this.tree.book, turnsOf(this.tree, this.history)));
  }

  /** In a game in hard mode, how a guess here breaks that rule, if it does. */
  hardModeFault(guess) {
    const { tree, history } = this;
    return tree.recipe.hard ? _hardModeFault(tree.book, turnsOf(tree, history), guess) : null;
  }

  #partsOfNode() {
    const parts = this.node.children().map(([reply, child]) => [String(reply), child.remaining]);
    return new Map(this.node.couldBeSecret ? [...parts, [this.tree.feedback.win, 1]] : parts);
  }
}

function secretsBelow(node) {
  return [...(node.couldBeSecret ? [node.guess] : []), ...node.children().flatMap(([, child]) => secretsBelow(child))];
}

/** The end of the tree's own game against a secret. */
export function crack(position, secret) {
  if (position.isWon) return position;
  const { guess } = position.node;
  return crack(position.after(guess, replyTo(position.tree, guess, secret)), secret);
}
