// A point in a game, on the tree or off it. A turn is [guess, reply].

import { _onTree, _parts, hint, score, secrets } from "mmtree.js";
import { askWorker } from "worker.js";

// Off the tree the page sifts every secret on each turn, and more than this would stall it.
const MAX_SECRETS_OFF_TREE = 2 ** 21;
// Up to this many, a hint with no limit to keep takes only a moment.
const MAX_SECRETS_AT_ONCE = 2 ** 15;

export const TOO_LARGE = "This game is too large for the page to leave the tree";

export const canLeave = (tree) => tree.secrets <= MAX_SECRETS_OFF_TREE;

export const replyTo = (tree, guess, secret) => String(score(guess, secret, tree.rules.feedback));

/** What it works out is kept, since the page is redrawn at every key. */
export class Position {
  #kept = new Map();
  #rename;

  /** The start of a game, or else what follows a turn at the `previous` position. */
  constructor(tree, previous = null, [guess, reply] = []) {
    this.tree = tree;
    this.previous = previous;
    this.history = previous ? [...previous.history, [guess, reply]] : [];
    /** The position before each turn, and last this one. */
    this.path = [...(previous?.path ?? []), this];
    const size = previous ? (previous.parts(guess).get(reply) ?? 0) : tree.secrets;
    /** Whether no listed secret fits, so that the further guesses that do stand in for the secrets. */
    this.isUnlisted = (!size || previous?.isUnlisted) && this.unlisted.length > 0;
    this.remaining = this.isUnlisted ? this.unlisted.length : size;
    this.isWon = this.remaining > 0 && reply === tree.feedback.win;
    this.isOpen = this.remaining > 0 && !this.isWon;
    const found = _onTree(tree.book, this.history);
    /** The tree's node, if any. Its codes are the game's only after renaming. */
    [this.node, this.#rename] = [found?.node, found?.rename];
  }

  keep(key, make) {
    if (!this.#kept.has(key)) this.#kept.set(key, make());
    return this.#kept.get(key);
  }

  after(guess, reply) {
    return this.keep(`${guess}=${reply}`, () => new Position(this.tree, this, [guess, reply]));
  }

  /** Whether a guess is the tree's, if need be with the colours renamed and the pegs reordered. */
  isOnTree(guess) {
    return Boolean(_onTree(this.tree.book, this.history, guess));
  }

  /** Each reply that a guess can earn here, the win among them, and how many secrets give it. */
  parts(guess) {
    const { tree, node, history } = this;
    return this.keep(`parts of ${guess}`, () => {
      if (this.isUnlisted) return new Map([...this.unlistedParts(guess)].map(([reply, all]) => [reply, all.length]));
      if (!this.isOnTree(guess)) return _parts(tree.book, history, guess);
      const parts = new Map(node.children().map(([reply, child]) => [String(reply), child.remaining]));
      return node.couldBeSecret ? parts.set(tree.feedback.win, 1) : parts;
    });
  }

  largestPart(guess) {
    return Math.max(...this.parts(guess).values());
  }

  couldBeSecret(guess) {
    return this.parts(guess).has(this.tree.feedback.win);
  }

  get secrets() {
    const { tree, node, history } = this;
    if (this.isUnlisted) return this.unlisted;
    // The tree holds them, which in a large game is far quicker than sifting them all.
    return this.keep("secrets", () => (node ? secretsBelow(node).map(this.#rename) : secrets(tree.book, history)));
  }

  /** The further guesses of a list that fit the history. The answer may be one, if the list of secrets lacks it. */
  get unlisted() {
    const { tree, previous, history } = this;
    if (!previous) return Array.isArray(tree.lists.guesses) ? tree.lists.guesses : [];
    const [guess, reply] = history.at(-1);
    return previous.unlistedParts(guess).get(reply) ?? [];
  }

  /** Those guesses, by the reply that each would give. */
  unlistedParts(guess) {
    return this.keep(`unlisted ${guess}`, () => Map.groupBy(this.unlisted, (word) => replyTo(this.tree, guess, word)));
  }

  /** The runtime's hint for an open game. A slow one is null until the window gets a "hint" event. */
  get hint() {
    return this.keep("hint", () => (this.node ? { guess: this.#rename(this.node.guess) } : this.#computeHint()));
  }

  #computeHint() {
    const { book, lists, recipe } = this.tree;
    let rules, options;
    if (this.isUnlisted) {
      rules = { secrets: this.unlisted, guesses: [...lists.secrets, ...lists.guesses], feedback: book.feedback };
      options = { hard: recipe.hard, consistent: recipe.consistent, maxGuesses: recipe.max_guesses };
    }
    const here = () => hint(rules ?? book, this.history, options);
    if (!recipe.max_guesses && this.tree.secrets <= MAX_SECRETS_AT_ONCE) return here();
    // Where a host forbids workers, a short stall is better than no hint.
    const answer = askWorker(this.tree, { rules, history: this.history, options }).catch(here);
    answer.then((hint) => {
      this.#kept.set("hint", hint);
      dispatchEvent(new Event("hint"));
    });
    return null;
  }
}

function secretsBelow(node) {
  return [...(node.couldBeSecret ? [node.guess] : []), ...node.children().flatMap(([, child]) => secretsBelow(child))];
}

/** The end of the tree's game against a secret, from a position on the tree. */
export function crack(position, secret) {
  if (position.isWon) return position;
  const { guess } = position.hint;
  return crack(position.after(guess, replyTo(position.tree, guess, secret)), secret);
}

/** The guess, unless it is the one that the page would play. */
export const ownGuess = (position, guess) => (guess === position.hint?.guess ? null : guess);
