// A guess after any history: the tree's while the game follows it, and a computed one once it has left.
// It takes a book or rules, and gives the answers of hints.py, which explains the methods.
//
//     hint(book, [["1356", [1, 1]]]).guess; // "1126"
//     hint({ pegs: 3, colors: 10 }, "682=1,0").guess; // "132"

import { BadTree, Book, ImpossibleReply, Node, allReplies, maxPegs, range, readTurns, upper } from "./mmtree.js";
import { AT_CHECKS_OFFSET, AT_NODES_LENGTH, FEEDBACK_RULES, readNumber } from "./mmtree.js";

// Inside this file, a code is a string with a character for each peg's index among the symbols. It sorts as codes do.
/** @typedef {{ length: number, at(place: number): any }} Codes An array of codes, or what `allCodes` gives. */
/** @typedef {{ guess: string, reply: any }} Turn */
/** @typedef {{ sizes: number[], wins: boolean }} Parts The sizes of a guess's parts, and whether it could win. */

// As in hints.py.
const MAX_GUESSES = 131072;
const MAX_PAIRS = 8388608;
const MAX_SAMPLE = 250;
const SEARCH_WIDTH = 8;
const SEARCH_SECRETS = 64;
const SEARCH_GUESSES = 32768;
const GUESS_WORK = 64;
const MAX_WORK = 100000000;
const MAX_SECRETS = 32768;

// An export sets these two for its tree.
const USUAL_FEEDBACK = "black-white";
const USUALLY_TURKISH = false;

/** @type {(guess: unknown[], secret: unknown[], rule: (typeof FEEDBACK_RULES)[string]) => any} */
function earned(guess, secret, { blacks, marks, reuses }) {
  let black = 0;
  let white = 0;
  let taken = 0;
  let text = "";
  for (let peg = 0; peg < guess.length; peg++) {
    let mark = guess[peg] === secret[peg] ? "G" : "-";
    if (mark === "G") black++;
    for (let other = 0; mark === "-" && other < guess.length; other++) {
      if (secret[other] === guess[peg] && (reuses || (secret[other] !== guess[other] && !((taken >> other) & 1)))) {
        taken |= 1 << other;
        white++;
        mark = "Y";
      }
    }
    if (marks) text += mark;
  }
  return text || (blacks ? black : [black, white]);
}

/** @type {(guess: number[], secret: number[]) => number} */
function countBlacks(guess, secret) {
  let black = 0;
  for (let peg = 0; peg < guess.length; peg++) if (guess[peg] === secret[peg]) black++;
  return black;
}

/** @type {(sound: unknown, fault: string) => void} */
function demand(sound, fault) {
  if (!sound) throw new RangeError(fault);
}

/** @type {(name: string, value: any, most: number) => void} */
function demandCount(name, value, most) {
  const given = typeof value === "string" ? `the string "${value}"` : value;
  demand(Number.isInteger(value) && value >= 1 && value <= most, `\`${name}\` is from 1 to ${most}, not ${given}`);
}

/** @type {(kind: string, name: string, names: string[]) => void} */
function demandKnown(kind, name, names) {
  demand(names.includes(name), `there is no ${kind} "${name}": choose from ${names.join(", ")}`);
}

// These show an alphabet where ı and i are two letters.
const TURKISH = /[ıİ]|I\u0307/;

/**
 * The reply that `guess` earns against `secret`: [black, white], a number of blacks, or marks such as "GY--G".
 * @param {string} guess
 * @param {string} secret
 * @param {string} [feedback]
 * @throws {RangeError}
 */
export function score(guess, secret, feedback = USUAL_FEEDBACK) {
  demandKnown("feedback rule", feedback, Object.keys(FEEDBACK_RULES));
  const capitals = (/** @type {any} */ text) => upper(`${text}`, USUALLY_TURKISH || TURKISH.test(guess + secret));
  const [ours, theirs] = [guess, secret].map((code) =>
    typeof code === "object" ? Array.from(code, capitals) : Array.from(capitals(code)),
  );
  demand(ours.length === theirs.length && !ours[32], `${guess} and ${secret} need one length, up to 32`);
  return earned(ours, theirs, FEEDBACK_RULES[feedback]);
}

/**
 * The secrets that fit a history, in order.
 * @param {any} book A book, or rules such as { pegs: 5, colors: 7 }.
 * @param {any} [history]
 * @returns {string[]}
 * @throws {RangeError} For bad rules, or a guess that they forbid.
 */
export function secrets(book, history = []) {
  const game = gameOf(book);
  return game.fitting(game.turns(history)).map((code) => game.spell(code));
}

/**
 * For the page: each reply to a guess, as text, and how many of the secrets that fit a history give it.
 * @param {any} book
 * @param {any} history
 * @param {string} guess
 */
export function _parts(book, history, guess, feedback = book.feedback) {
  const game = gameOf(book);
  const [pegs, rule] = [indexesOf(game.read(guess)), FEEDBACK_RULES[feedback]];
  const counts = new Int32Array(game.summand(game.win) + 1);
  game.sift(game.turns(history), rule, (secret) => counts[game.summand(earned(pegs, secret, rule))]++);
  const given = game.replies.filter((reply) => counts[game.summand(reply)]);
  return new Map(given.map((reply) => [String(reply), counts[game.summand(reply)]]));
}

/**
 * For the page: how a guess breaks hard mode after a history, or null.
 * @type {(book: Book, history: any, guess: string) => string | null}
 */
export function _hardModeFault(book, history, guess) {
  const game = gameOf(book);
  const unmet = hardMode(game.turns(history)).find((need) => !meets(game.read(guess), need));
  if (!unmet) return null;
  const { turn, symbol, pegs, times } = unmet;
  const how = pegs.length === 1 ? ` in place ${pegs[0] + 1}` : times > 1 ? ` ${times} times` : "";
  return `it must have ${game.symbols[symbol]}${how}, as turn ${turn + 1} showed`;
}

/**
 * For the page: text in the capitals in which a book's codes are read.
 * @type {(book: Book, text: string) => string}
 */
export function _inCapitals(book, text) {
  return upper(text, gameOf(book).isTurkish);
}

/**
 * For the page: the node of an open game on the renamed tree, or null. A `guess` that awaits its reply must fit too.
 * @type {(book: Book, history: any, guess?: string) => Found | null}
 */
export function _onTree(book, history, guess) {
  const game = gameOf(book);
  const found = findNode(book, game, game.turns(history), guess ? [game.read(guess)] : []);
  return found?.node ? found : null;
}

/**
 * The next guess. With `consistent`, it is one that could be the secret. With `hard`, it keeps Wordle's hard mode.
 * It keeps a win within `maxGuesses` sure, or else within the tree's own limit, and `sureWin` says whether it could.
 * @param {any} book
 * @param {any} [history]
 * @param {{ consistent?: boolean, hard?: boolean, maxGuesses?: number }} [options]
 * @throws {Error} ImpossibleReply if no secret fits, with the `turn` from which none does; or as `secrets` does.
 */
export function hint(book, history = [], options = {}) {
  if (Object(options) !== options) throw new TypeError("the third argument is an object, as in { consistent: true }");
  for (const name in options) demandKnown("option", name, ["consistent", "hard", "maxGuesses"]);
  demandCount("maxGuesses", options.maxGuesses ?? 1, 100);
  const game = gameOf(book);
  const turns = game.turns(history);
  const { recipe, distribution } = game.about;
  const fault = `\`hard\` needs wordle feedback, not ${game.feedback}: \`consistent\` works in any game`;
  demand(!options.hard || game.rule.marks, fault);
  const [consistent, hard] = [options.consistent || recipe.consistent, options.hard || recipe.hard];
  const limit = options.maxGuesses ?? Number(recipe.max_guesses ?? 0);
  const left = limit - turns.length;

  /** @type {(source: string, code: string | null, parts: Parts, isSure: boolean, how?: object) => any} */
  const answer = (source, code, { sizes, wins }, isSure, how) => ({
    guess: code && game.spell(code),
    remaining: code ? sizes.reduce((sum, size) => sum + size) : 1,
    largestPart: Math.max(0, ...sizes),
    couldBeSecret: wins,
    source,
    turn: turns.length + (code ? 1 : 0),
    strategy: recipe.strategy,
    sampled: Boolean(code && recipe.sample),
    ...how,
    ...(limit ? { sureWin: isSure } : {}),
  });
  const solved = () => answer("solved", null, { sizes: [], wins: false }, left >= 0);

  const found = book.root && findNode(book, game, turns);
  const node = found?.node;
  if (found && !node) return solved();
  const treeGuess = node && game.read(found.rename(node.guess));
  const isAllowed = node && (consistent ? node.couldBeSecret : !hard || keepingHardMode([treeGuess], turns).length);
  // The tree's later guesses are sure to be allowed only if it was built with these options.
  const staysAllowed = recipe.consistent || (!consistent && (!hard || recipe.hard));
  if (isAllowed && (!limit || (staysAllowed && (distribution?.length <= limit || winsWithin(node, left))))) {
    const sizes = node.children().map((/** @type {any[]} */ branch) => branch[1].remaining);
    return answer("tree", treeGuess, { sizes: sizes.concat(+node.couldBeSecret), wins: node.couldBeSecret }, true);
  }
  const remaining = game.fitting(turns);
  if (!remaining.length) {
    const last = turns.findIndex((_, turn) => !game.fitting(turns.slice(0, turn + 1)).length);
    throw impossible(`${game.spell(turns[last].guess)}=${turns[last].reply}`, last + 1);
  }
  if (turns.some((turn) => turn.reply === game.win)) return solved();

  const splitter = new Splitter(game, remaining);
  const { guesses, ...how } = rankGuesses(splitter, turns, consistent, hard, limit ? Infinity : 1);
  if (isAllowed) guesses.unshift(treeGuess);
  const sure = limit ? firstInTime(guesses, splitter, turns, left, consistent, hard) : null;
  const guess = sure ?? guesses[0];
  if (guess === treeGuess) return answer("tree", guess, splitter.split(guess), Boolean(sure));
  return answer("computed", guess, splitter.split(guess), Boolean(sure), how);
}

/** @type {(spelling: string, turn: number, cause?: string) => Error} */
const impossible = (spelling, turn, cause = "") =>
  Object.assign(new ImpossibleReply(`no secret fits ${spelling} on turn ${turn}${cause}`), { turn });

/** @type {(node: Node, left: number) => boolean} */
const winsWithin = (node, left) => left > 0 && node.children().every(([, child]) => winsWithin(child, left - 1));

/**
 * The node after these turns, which is null after a win, and how to turn the tree's codes into the game's; or null if
 * they are off the tree. symmetry.py explains it.
 * @typedef {{ node: Node | null, rename: (code: string) => string }} Found
 * @type {(book: Book, game: Game, turns: Turn[], next?: string[]) => Found | null}
 */
function findNode(book, game, turns, next = []) {
  const [ours, theirs] = [[...turns.map((turn) => turn.guess), ...next], /** @type {string[]} */ ([])];
  let node = /** @type {Node | null} */ (book.root());
  for (let turn = 0; turn < ours.length; turn++) {
    if (!node) return null;
    theirs.push(game.read(node.guess, node.guess));
    try {
      if (turns[turn]) node = node.child(turns[turn].reply);
    } catch (error) {
      if (error instanceof ImpossibleReply) return null;
      throw error;
    }
  }
  if (ours.join("") === theirs.join("")) return { node, rename: (code) => code };
  if (game.hasLists) return null;

  const fixedPegs = game.rule.marks ? game.pegs : Number(game.zero >= 0);
  const [from, to] = [ours, theirs].map((guesses) => {
    const columns = range(game.pegs).map((peg) => guesses.map((guess) => guess.charCodeAt(peg)));
    const shapeOf = (/** @type {number} */ symbol) => columns.map((each) => each.map((one) => one === symbol)).sort();
    return columns.map((column, peg) => ({ column, shape: `${Math.min(peg, fixedPegs)} ${column.map(shapeOf)}` }));
  });
  if (`${from.map(({ shape }) => shape).sort()}` !== `${to.map(({ shape }) => shape).sort()}`) return null;

  /** @type {(order: number[], names: number[]) => Found | null} `names` has each symbol's in the tree, or -1. */
  function match(order, names) {
    if (order.length === game.pegs) {
      const unused = range(names.length).filter((name) => !names.includes(name));
      const back = new Map(names.map((name, at) => [game.symbols[name < 0 ? Number(unused.shift()) : name], at]));
      return { node, rename: (code) => order.map((peg) => game.symbols[Number(back.get(code[peg]))]).join("") };
    }
    const { shape, column } = from[order.length];
    for (const peg of range(game.pegs).filter((peg) => !order.includes(peg) && to[peg].shape === shape)) {
      const more = [...names];
      const fits = to[peg].column.every((name, turn) => {
        if (more[column[turn]] < 0 && !more.includes(name)) more[column[turn]] = name;
        return more[column[turn]] === name;
      });
      const found = fits && match([...order, peg], more);
      if (found) return found;
    }
    return null;
  }
  return match([], game.symbols.map((_, symbol) => (symbol === game.zero ? symbol : -1)));
}

/**
 * At `most` so many `guesses` that the strategy would play, best first, and how they were chosen.
 * @type {(splitter: Splitter, turns: Turn[], consistent: boolean, hard: boolean, most: number) => { guesses: string[] }}
 */
function rankGuesses(splitter, turns, consistent, hard, most) {
  const { game, remaining } = splitter;
  const { recipe } = game.about;
  const strategy = [...Object.keys(COSTS), "simple", "random"].includes(recipe.strategy) ? recipe.strategy : "entropy";
  let sample = Number(recipe.sample ?? 0);
  const answer = (/** @type {string[]} */ guesses) => ({ guesses, strategy, sampled: sample > 0 });
  if (strategy === "simple") return answer([remaining[0]]);
  if (strategy === "random") return answer(game.draw(turns, remaining, 1, true));
  // No guess beats a secret that tells all the others apart.
  const perfect = remaining.length <= (sample || Infinity) && splitter.tellingApart(remaining);
  if (perfect) return answer([perfect]);

  const allowed = (/** @type {string[]} */ codes) => keepingHardMode(codes, hard ? turns : []);
  const { length } = consistent ? remaining : game.guesses;
  const all = sample || length > MAX_GUESSES ? null : allowed(consistent ? remaining : game.fixedGuesses(length));
  const tried = all?.length ?? Math.min(length, 2 * (sample || length));
  if (tried > MAX_GUESSES || tried * remaining.length > MAX_PAIRS) {
    sample = Math.max(1, Math.min(MAX_SAMPLE, Math.floor(MAX_PAIRS / (4 * remaining.length))));
  }
  const guesses = all && !sample ? all : allowed(game.draw(turns, remaining, sample, consistent));
  return answer(splitter.ranked(guesses, COSTS[strategy], most));
}

/**
 * The first of these guesses that is sure to win in the turns `left`, or else another.
 * @type {(guesses: string[], root: Splitter, turns: Turn[], left: number, consistent: boolean, hard: boolean) =>
 *   string | null}
 */
function firstInTime(guesses, root, turns, left, consistent, hard) {
  const { game } = root;
  const legal = hard && !consistent ? keepingHardMode(game.fixedGuesses(SEARCH_GUESSES), turns) : [];
  for (const width of [SEARCH_WIDTH, Infinity]) {
    /** @type {Map<string, string | undefined>} */
    const known = new Map();
    let work = root.remaining.length <= MAX_SECRETS ? 0 : MAX_WORK;

    /** @type {(remaining: string[], legal: string[], path: Turn[]) => string | undefined} */
    const solve = (remaining, legal, path) => {
      const turnsLeft = left - path.length;
      if (remaining.length <= turnsLeft) return remaining[0];
      if (remaining.length > game.replies.length ** (turnsLeft - 1)) return undefined;
      if ((work += 8 * legal.length) > MAX_WORK) return undefined;
      const allowed = hard ? keepingHardMode(legal, path.slice(-1)) : legal;
      const key = `${turnsLeft} ${remaining.length} ${remaining.join("")}${allowed.join("")}`;
      if (known.has(key)) return known.get(key);
      const splitter = path.length ? new Splitter(game, remaining) : root;
      /** @type {(guesses: string[], tries: number) => string | undefined} */
      const firstOf = (guesses, tries) => {
        if ((work += guesses.length * (remaining.length + GUESS_WORK)) > MAX_WORK) return undefined;
        if (turnsLeft === 2) return splitter.tellingApart(guesses);
        const ranked = splitter.ranked(guesses, COSTS.entropy, tries, width === Infinity && game.hasLists);
        return ranked.find((guess) => wins(guess, splitter, allowed, path));
      };
      const others = () => (consistent ? remaining : hard ? allowed : game.fixedGuesses(SEARCH_GUESSES));
      let guess = firstOf(drawFrom(remaining, SEARCH_SECRETS), 2);
      if (!guess && work <= MAX_WORK) guess = firstOf(others(), path.length ? width : Infinity);
      known.set(key, guess);
      return guess;
    };

    /** @type {(guess: string, splitter: Splitter, legal: string[], path: Turn[]) => boolean} */
    const wins = (guess, splitter, legal, path) =>
      (work += 32 * (splitter.remaining.length + GUESS_WORK)) <= MAX_WORK &&
      splitter.parts(guess).every((part) => {
        const turn = { guess, reply: earned(indexesOf(guess), indexesOf(part[0]), game.rule) };
        return part[0] === guess || solve(part, legal, [...path, turn]);
      });

    const sure = solve(root.remaining, legal, []);
    if (sure) return guesses.find((guess) => guess === sure || wins(guess, root, legal, [])) ?? sure;
  }
  return null;
}

/** @type {number[]} */
const entropyCosts = [];

/** @type {(number: number) => number} The compiler's integer logarithm, so that ties fall as they do there. */
function fixedLog(number) {
  const factor = range(Math.sqrt(number) + 1).find((each) => each > 1 && number % each === 0);
  return factor ? fixedLog(factor) + fixedLog(number / factor) : Math.round(2 ** 24 * Math.log2(number));
}

/**
 * What each strategy makes least, from the sizes of a guess's parts.
 * @type {Record<string, (sizes: number[]) => number>}
 */
const COSTS = {
  minimax: (sizes) => Math.max(...sizes),
  entropy: (sizes) => sizes.reduce((sum, size) => sum + (entropyCosts[size] ??= size * fixedLog(size)), 0),
  "expected-size": (sizes) => sizes.reduce((sum, size) => sum + size * size, 0),
  "most-parts": (sizes) => -sizes.length,
};

/**
 * Scores a guess against all the remaining secrets at once. Under every feedback rule, each symbol of the guess earns
 * its share of the reply whatever the other symbols are. So the shares are kept, and a guess only adds them up.
 */
class Splitter {
  /**
   * @param {Game} game
   * @param {string[]} remaining
   */
  constructor(game, remaining) {
    this.game = game;
    this.remaining = remaining;
    this.win = game.summand(game.win);
    // Totals lie side by side in 32-bit words, so that one addition serves several secrets.
    this.Lanes = this.win < 256 ? Uint8Array : Uint16Array;
    this.words = new Int32Array(Math.ceil((remaining.length * this.Lanes.BYTES_PER_ELEMENT) / 4));
    this.totals = new this.Lanes(this.words.buffer, 0, remaining.length);
    this.counts = new Int32Array(this.win + 1);
    /** @type {number[][]} For each symbol, its places in each secret. */
    this.columns = [];
    /** @type {Int32Array[][]} For each symbol and its places in a guess, what it earns against each secret. */
    this.shares = game.symbols.map(() => []);
  }

  /**
   * Best first, up to `most`. Ties go to one that could be the secret, then to the first, which alone stays.
   * @type {(guesses: string[], cost: (sizes: number[]) => number, most: number, keepsTies?: boolean) => string[]}
   */
  ranked(guesses, cost, most, keepsTies = false) {
    /** @type {Map<number, string[]>} */
    const ties = new Map();
    let worst = Infinity;
    for (const guess of guesses) {
      const { sizes, wins } = this.split(guess);
      const rank = cost(sizes) + (wins ? 0 : 0.5);
      // Where only the best is wanted, keeping the others would add a third to the time.
      if (rank > worst) continue;
      if (most === 1) worst = rank;
      if (!ties.has(rank)) ties.set(rank, [guess]);
      else if (keepsTies) ties.get(rank)?.push(guess);
    }
    const ranks = Array.from(Float64Array.from(ties.keys()).sort());
    return ranks.flatMap((rank) => ties.get(rank) ?? []).slice(0, most);
  }

  /** @param {string[]} guesses Gives the first that tells all the secrets apart. */
  tellingApart(guesses) {
    const { length } = this.remaining;
    if (length > this.game.replies.length) return undefined;
    return guesses.find((guess) => this.split(guess).sizes.length === length);
  }

  /** @param {string} guess Gives its parts, the largest first. */
  parts(guess) {
    /** @type {Map<number, string[]>} */
    const parts = new Map();
    this.score(guess).forEach((total, secret) => {
      if (!parts.has(total)) parts.set(total, []);
      parts.get(total)?.push(this.remaining[secret]);
    });
    return Array.from(parts.values()).sort((one, other) => other.length - one.length);
  }

  /** @type {(guess: string) => Parts} */
  split(guess) {
    const totals = this.score(guess);
    const { counts } = this;
    const sizes = [];
    for (let secret = 0; secret < totals.length; secret++) counts[totals[secret]]++;
    const wins = counts[this.win] > 0;
    // The parts are found by going through the secrets or the replies, whichever are fewer.
    const areFew = totals.length < counts.length;
    for (let at = 0, end = Math.min(totals.length, counts.length); at < end; at++) {
      const total = areFew ? totals[at] : at;
      if (counts[total]) sizes.push(counts[total]);
      counts[total] = 0;
    }
    return { sizes, wins };
  }

  /** @param {string} guess Gives each secret's reply as a summand, in an array that it reuses. */
  score(guess) {
    const { words } = this;
    for (let peg = 0; peg < guess.length; peg++) {
      const symbol = guess.charCodeAt(peg);
      const places = placesOf(symbol, guess);
      // A symbol is counted at its first place.
      if ((places & -places) !== 1 << peg) continue;
      const shares = (this.shares[symbol][places] ??= this.findShares(symbol, places));
      if (peg) addTo(words, shares);
      else words.set(shares);
    }
    return this.totals;
  }

  /** @type {(symbol: number, ours: number) => Int32Array} */
  findShares(symbol, ours) {
    const column = (this.columns[symbol] ??= this.remaining.map((code) => placesOf(symbol, code)));
    const shares = new Int32Array(this.words.length);
    const lanes = new this.Lanes(shares.buffer);
    const known = (this.game.shares[ours] ??= []);
    for (let secret = 0; secret < column.length; secret++) {
      lanes[secret] = known[column[secret]] ??= this.game.share(ours, column[secret]);
    }
    return shares;
  }
}

/** @type {(words: Int32Array, shares: Int32Array) => void} V8 runs this loop far faster in a function of its own. */
function addTo(words, shares) {
  for (let word = 0; word < words.length; word++) words[word] += shares[word];
}

/** @type {(symbol: number, code: string) => number} A bit for each peg of the code that holds the symbol. */
function placesOf(symbol, code) {
  let places = 0;
  for (let peg = 0; peg < code.length; peg++) if (code.charCodeAt(peg) === symbol) places |= 1 << peg;
  return places;
}

/**
 * What hard mode asks: each green stays in its place, and a letter comes at least as often as any one turn marked it.
 * @type {(turns: Turn[]) => { turn: number, symbol: number, pegs: number[], times: number }[]}
 */
const hardMode = (turns) =>
  turns.flatMap(({ guess, reply }, turn) => {
    const all = range(guess.length);
    const marked = all.filter((peg) => reply[peg] !== "-");
    const greens = all.filter((peg) => reply[peg] === "G");
    const copies = (/** @type {number} */ peg) => marked.filter((other) => guess[other] === guess[peg]).length;
    return [
      ...greens.map((peg) => ({ turn, symbol: guess.charCodeAt(peg), pegs: [peg], times: 1 })),
      ...marked.map((peg) => ({ turn, symbol: guess.charCodeAt(peg), pegs: all, times: copies(peg) })),
    ];
  });

/** @type {(code: string, need: { symbol: number, pegs: number[], times: number }) => boolean} */
function meets(code, { symbol, pegs, times }) {
  for (const peg of pegs) if (code.charCodeAt(peg) === symbol) times--;
  return times <= 0;
}

/** @type {(codes: string[], turns: Turn[]) => string[]} */
const keepingHardMode = (codes, turns) =>
  hardMode(turns).reduce((kept, need) => kept.filter((code) => meets(code, need)), codes);

/** @type {(code: string) => number[]} */
const indexesOf = (code) => code.split("").map((peg) => peg.charCodeAt(0));

/**
 * Every code that the rules allow, in order, as a list that stores none. `forEach` reuses one array of indexes.
 * @type {(symbols: string[], rules: any, repeats: boolean) => Codes & { forEach(visit: (code: number[]) => void): void }}
 */
function allCodes(symbols, { pegs, noLeadingZero }, repeats) {
  const all = symbols.map((_, index) => String.fromCharCode(index));
  const leading = all.filter((_, index) => !noLeadingZero || symbols[index] !== "0");
  let length = leading.length;
  for (let peg = 1; peg < pegs; peg++) length *= all.length - (repeats ? 0 : peg);
  return {
    length,
    at(place) {
      let code = "";
      for (let completions = length; code.length < pegs; ) {
        const choices = !code ? leading : repeats ? all : all.filter((symbol) => !code.includes(symbol));
        completions /= choices.length;
        const choice = Math.floor(place / completions);
        code += choices[choice];
        place -= choice * completions;
      }
      return code;
    },
    forEach(visit) {
      const code = Array(pegs).fill(0);
      const zero = noLeadingZero ? symbols.indexOf("0") : -1;
      /** @type {(peg: number) => void} */
      const fill = (peg) => {
        for (let symbol = 0; symbol < symbols.length; symbol++) {
          code[peg] = symbol;
          if (peg ? !repeats && code.indexOf(symbol) < peg : symbol === zero) continue;
          if (peg + 1 < pegs) fill(peg + 1);
          else visit(code);
        }
      };
      fill(0);
    },
  };
}

// TypeScript's default target spreads nothing but arrays.
/** @type {(items: Iterable<string>) => string[]} */
const distinct = (items) => Array.from(new Set(items));

/** The secrets and the legal guesses of a game, each in order. */
class Game {
  /**
   * @param {any} rules As a book gives them.
   * @param {Record<string, any>} about The tree's description.
   */
  constructor(rules, about) {
    this.about = about;
    this.pegs = rules.pegs;
    this.feedback = rules.feedback;
    this.rule = FEEDBACK_RULES[rules.feedback];
    this.replies = allReplies(this.rule, rules.pegs);
    this.win = this.replies.at(-1);
    /** @type {number[][]} What `share` has given. */
    this.shares = [];
    /** @type {string[][]} What `fixedGuesses` has given. */
    this.samples = [];
    /** @type {string[]} */
    this.symbols = Array.from(rules.symbols + (rules.blanks ? "_" : ""));
    this.zero = rules.noLeadingZero ? this.symbols.indexOf("0") : -1;
    this.isTurkish = this.symbols.includes("İ");
    /** @type {Map<string, string>} */
    this.bySymbol = new Map();
    this.symbols.forEach((symbol, index) => {
      for (const cased of [upper(symbol, false), symbol]) this.bySymbol.set(cased, String.fromCharCode(index));
    });
    this.indexes = new Map(this.replies.map((reply, index) => [String(reply), index]));
    // Listed words are in the game's own case already.
    const read = (/** @type {string[]} */ words) => words.map((word) => this.read(word, word));
    const all = allCodes(this.symbols, rules, !rules.noRepeats || rules.guessRepeats);
    const secrets = rules.secrets && distinct(read(rules.secrets)).sort();
    this.secrets = secrets?.map(indexesOf) ?? allCodes(this.symbols, rules, !rules.noRepeats);
    /** @type {Codes} */
    this.guesses = all;
    if ((secrets || rules.guesses?.length) && rules.guesses !== "all") {
      this.guesses = distinct([...(secrets ?? drawFrom(all, Infinity)), ...read(rules.guesses ?? [])]).sort();
    }
    // Guesses that are legal anyway make no list.
    this.hasLists = Boolean(secrets) || this.guesses.length > all.length;
  }

  /** @param {number} most Gives the legal guesses, or a fixed sample of so many. */
  fixedGuesses(most) {
    const size = Math.min(most, this.guesses.length);
    return (this.samples[size] ??= drawFrom(this.guesses, size));
  }

  /** @param {string} word */
  read(word, capitals = upper(word, this.isTurkish)) {
    const pegs = Array.from(capitals, (symbol) => this.bySymbol.get(symbol));
    if (pegs.length !== this.pegs || pegs.includes(undefined)) {
      throw new RangeError(`${word} is not a code: write ${this.pegs} of the symbols ${this.symbols.join("")}`);
    }
    return pegs.join("");
  }

  /** @param {string} code */
  spell(code) {
    return code.replace(/[^]/g, (peg) => this.symbols[peg.charCodeAt(0)]);
  }

  /** @type {(reply: any) => number} A number for a reply, which is the sum of those for its shares. */
  summand(reply) {
    if (typeof reply === "string") return Number(this.indexes.get(reply));
    return typeof reply === "object" ? reply[0] * (this.pegs + 1) + reply[1] : reply;
  }

  /** @type {(ours: number, theirs: number) => number} What a symbol at these places of guess and secret earns. */
  share(ours, theirs) {
    /** @type {(places: number, filler: number) => number[]} */
    const alone = (places, filler) => range(this.pegs).map((peg) => ((places >> peg) & 1 ? 0 : filler));
    return this.summand(earned(alone(ours, 1), alone(theirs, 2), this.rule));
  }

  /** @type {(history: any) => Turn[]} */
  turns(history) {
    return readTurns(history).map(([word, reply], turn) => {
      const guess = this.read(word);
      demand(this.guesses.at(this.place(guess)) === guess, `${this.spell(guess)} is not a legal guess in this game`);
      const index = this.indexes.get(String(reply).toUpperCase());
      if (index !== undefined) return { guess, reply: this.replies[index] };
      throw impossible(`${word}=${reply}`, turn + 1, `: ${reply} is not a ${this.feedback} reply to ${this.pegs} pegs`);
    });
  }

  /** @param {Turn[]} turns */
  fitting(turns) {
    /** @type {string[]} */
    const remaining = [];
    this.sift(turns, this.rule, (secret) => remaining.push(String.fromCharCode(...secret)));
    return remaining;
  }

  /**
   * Visits the secrets that fit. Blacks are counted first, since that is quick and rules most secrets out.
   * @type {(turns: Turn[], rule: Game["rule"], visit: (secret: number[]) => void) => void}
   */
  sift(turns, rule, visit) {
    const clues = turns.map(({ guess, reply }) => {
      const blacks = this.rule.marks ? reply.split("G").length - 1 : this.rule.blacks ? reply : reply[0];
      return { guess: indexesOf(guess), blacks, summand: this.summand(reply) };
    });
    this.secrets.forEach((/** @type {number[]} */ secret) => {
      for (const { guess, blacks } of clues) if (countBlacks(guess, secret) !== blacks) return;
      for (const { guess, summand } of clues) if (this.summand(earned(guess, secret, rule)) !== summand) return;
      visit(secret);
    });
  }

  /**
   * The guesses that a sampled tree tries after these turns. docs/strategies.md defines them.
   * @type {(turns: Turn[], remaining: string[], size: number, onlySecrets: boolean) => string[]}
   */
  draw(turns, remaining, size, onlySecrets) {
    let state = splitmix(BigInt(this.about.recipe.seed ?? 0));
    for (const { guess, reply } of turns) {
      const digits = indexesOf(guess);
      const number = this.hasLists ? this.place(guess) : digits.reduce((sum, digit) => sum * this.symbols.length + digit);
      state = splitmix(state ^ (BigInt(number * 256) | BigInt(this.replies.indexOf(reply))));
    }
    const others = onlySecrets ? [] : drawFrom(this.guesses, size, splitmix(state));
    return drawFrom(remaining, size, state).concat(others).sort();
  }

  /** @type {(code: string) => number} Where a code stands among the legal guesses, if it is one. */
  place(code) {
    let low = 0;
    for (let high = this.guesses.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.guesses.at(middle) < code) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** @type {WeakMap<object, Game>} */
const games = /* @__PURE__ */ new WeakMap();

/** @param {any} book */
function gameOf(book) {
  if (Object.prototype.toString.call(book) !== "[object Object]") {
    throw new TypeError(`a hint needs a Book, such as fromBytes gives, or an object of rules, not ${String(book)}`);
  }
  // An app may change its rules, so they are read afresh.
  if (!book.root) return new Game(fullRules(book), { recipe: { strategy: "entropy" } });
  if (!games.has(book)) games.set(book, new Game(book.rules(), readDescription(book.toBytes())));
  return /** @type {Game} */ (games.get(book));
}

/**
 * Rules as a book gives them, from those that differ from the classic game's. It takes what rules.py takes.
 * @type {(given: Record<string, any>) => any}
 */
function fullRules(given) {
  const names = "pegs colors symbols blanks noRepeats guessRepeats noLeadingZero feedback secrets guesses".split(" ");
  for (const name in given) demandKnown("rule", name, names);
  const plainName = (/** @type {any} */ name) => String(name).trim().toLowerCase().replace(/[_ ]/g, "-");
  const feedback = plainName(given.feedback || "black-white");
  demandKnown("feedback rule", feedback, Object.keys(FEEDBACK_RULES));
  const { colors, noRepeats, noLeadingZero } = given;
  const repeats = !noRepeats || given.guessRepeats;
  demandCount("colors", colors ?? 1, given.symbols ? 65535 : 36);
  const addsAll = typeof given.guesses === "string" && plainName(given.guesses) === "all";
  const typed = [given.secrets, addsAll ? null : given.guesses].map((list) => readList(list ?? [], given.pegs));
  demand(typed[0].length || (given.secrets ?? null) === null, "`secrets` must list at least one code");

  const hasBothIs = TURKISH.test(given.symbols) || isTurkishList(typed.flat());
  const [secrets, guesses] = typed.map((list) => list.map((code) => inCapitals(code, hasBothIs)));
  const words = secrets.concat(guesses);
  let { blanks } = given;
  let symbols = Array.from(given.symbols ?? "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, colors ?? 6), String);
  if (secrets.length && !(addsAll || colors || given.symbols)) {
    const occurring = new Set(words.join("") + (hasBothIs ? "İ" : ""));
    blanks = occurring.delete("_") || blanks;
    symbols = Array.from(occurring).sort();
  } else if (words.length) symbols = symbols.map((symbol) => inCapitals(symbol, hasBothIs));
  const isSymbol = words.length ? /^[\p{L}\p{M}\p{N}]$/u : /^[a-z\d]$/i;
  const stranger = symbols.length ? symbols.find((symbol) => !isSymbol.test(symbol)) : given.symbols;
  demand(stranger === undefined, `a symbol is one letter or digit, not ${JSON.stringify(stranger)}`);
  const alphabet = blanks ? [...symbols, "_"] : symbols;
  demand(new Set(upper(symbols.join(""), false)).size === symbols.length, `\`symbols\` names a symbol twice`);
  demand((colors ?? symbols.length) === symbols.length, `\`symbols\` has ${symbols.length} colours, not ${colors}`);
  demandCount("symbols", alphabet.length, words.length ? 65535 : 36);
  const pegs = given.pegs ?? Array.from(words[0] ?? "1234").length;
  demandCount("pegs", pegs, Math.min(maxPegs(FEEDBACK_RULES[feedback]), words.length ? 20 : 9));

  for (const code of secrets) {
    demand(!noRepeats || (addsAll && repeats) || new Set(code).size >= pegs, `${code} repeats a symbol`);
    demand(!noLeadingZero || code[0] !== "0", `${code} starts with 0`);
  }
  const rules = { ...given, noLeadingZero, pegs, symbols: symbols.join(""), blanks, feedback };
  demand(secrets.length || allCodes(alphabet, rules, !noRepeats).length > 0, "no code keeps these rules: add colours");
  const count = secrets.length && !addsAll ? new Set(words).size : allCodes(alphabet, rules, repeats).length;
  const most = words.length ? 2 ** 18 : 2 ** 24;
  demand(count <= most, `${count} legal guesses are past the limit of ${most}`);
  return { ...rules, secrets: secrets.length ? secrets : null, guesses: addsAll ? "all" : guesses };
}

/** @type {(list: any, pegs: any) => string[]} Of a dictionary, which has words of all lengths, those of `pegs`. */
function readList(list, pegs) {
  demand(typeof list === "object", "`secrets` and `guesses` are lists of codes, not text");
  // The lines of a file come with their endings.
  const codes = Array.from(list, (code) => [code].flat().join("").trim()).filter(Boolean);
  const lengths = codes.map((code) => Array.from(code.normalize()).length);
  const picked = codes.filter((code, at) => lengths[at] === pegs && /^[\p{L}\p{M}\p{N}_]+$/u.test(code));
  return picked.length && new Set(lengths).size > 1 ? picked : codes;
}

/** @type {(code: string, hasBothIs: boolean) => string} A list that is not Turkish has one I. */
const inCapitals = (code, hasBothIs) => upper(code, hasBothIs).replace(/İ/g, hasBothIs ? "İ" : "I");

/** @param {string[]} codes One word with ı or İ is a stray among others, and so are a few among many. */
function isTurkishList(codes) {
  const marked = distinct(codes.filter((code) => TURKISH.test(code)));
  const others = distinct(codes.filter((code) => /[iI]/.test(code) && !TURKISH.test(code)));
  if (marked.length * 10 <= others.length) return false;
  // Other signs are a second word spelled as in Turkish, or two words that would become one.
  const words = distinct(marked.concat(codes.filter((code) => /[şğ]|ç[eiöü]|üç/i.test(code))));
  const merged = inCapitals(marked[0], false);
  return words.length > 1 || !others.length || others.some((code) => inCapitals(code, false) === merged);
}

const GOLDEN_GAMMA = "0x9e3779b97f4a7c15";

/** @param {bigint} state */
function splitmix(state) {
  /** @type {(value: bigint, shift: number, factor: string) => bigint} */
  const mix = (value, shift, factor) => BigInt.asUintN(64, (value ^ (value >> BigInt(shift))) * BigInt(factor));
  const start = BigInt.asUintN(64, state + BigInt(GOLDEN_GAMMA));
  return mix(mix(mix(start, 30, "0xbf58476d1ce4e5b9"), 27, "0x94d049bb133111eb"), 31, "1");
}

/**
 * One code from each of `size` equal stretches of a list, so that none comes twice.
 * @type {(codes: Codes, size: number, state?: bigint) => string[]}
 */
function drawFrom(codes, size, state = BigInt(0)) {
  if (codes.length <= size) return range(codes.length).map((place) => codes.at(place));
  const edge = (/** @type {number} */ stretch) => Math.floor((codes.length * stretch) / size);
  return range(size).map((stretch) => {
    const random = splitmix(state + BigInt(stretch) * BigInt(GOLDEN_GAMMA));
    return codes.at(edge(stretch) + Number(random % BigInt(edge(stretch + 1) - edge(stretch))));
  });
}

/**
 * The msgpack map that follows the CRCs of the nodes' blocks. It is read here and not in mmtree.js, so that an app with
 * no hints does without it.
 * @type {(bytes: Uint8Array) => Record<string, any>}
 */
function readDescription(bytes) {
  const view = new DataView(bytes.buffer);
  let place = readNumber(bytes, AT_CHECKS_OFFSET, 4) + 4 * Math.ceil(readNumber(bytes, AT_NODES_LENGTH, 4) / 512);

  /** @returns {any} */
  function readValue() {
    const tag = view.getUint8(place++);
    if (tag < 0x80 || tag >= 0xe0) return (tag << 24) >> 24;
    if (tag >= 0xc0 && tag <= 0xc3) return tag === 0xc0 ? null : tag === 0xc3;
    // The tags from 0xca are followed by so many bytes, of a number or of a length.
    let width = tag < 0xc0 ? 0 : Number("4812481248-----1242424"[tag - 0xca]);
    if (Number.isNaN(width)) throw new RangeError("a description holds no value of this type");
    let number = BigInt(tag >= 0xc0 ? 0 : tag & (tag < 0xa0 ? 15 : 31));
    while (width--) number = number * BigInt(256) + BigInt(view.getUint8(place++));
    if (tag >= 0xc0 && tag < 0xd9) return number;
    const values = [];
    if (tag < 0x90 || tag >= 0xde) {
      while (number--) values.push([readValue(), readValue()]);
      return Object.fromEntries(values);
    }
    const isText = tag >= 0xa0 && tag < 0xdc;
    while (number--) values.push(isText ? String.fromCharCode(view.getUint8(place++)) : readValue());
    return isText ? values.join("") : values;
  }

  try {
    const about = readValue() === "about" && readValue();
    if (typeof about.recipe.strategy === "string") return about;
  } catch {
    // A length that runs past the end of the file is damage too.
  }
  throw new BadTree("the tree's description is damaged: build or copy it again");
}
