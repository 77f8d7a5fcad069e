// A guess after any history: the tree's while the game follows it, and a computed one once it has left.
// It takes a book from mmtree.js, or rules, and imports nothing.
//
//     hint(book, [["1356", [1, 1]]]).guess; // "1126"
//     hint({ pegs: 3, colors: 10 }, "682=1,0").guess; // "132"

// Inside this file, a code is a string with a character for each peg's index among the symbols. It sorts as codes do.
/**
 * @typedef {object} Codes
 * @property {number} length
 * @property {(place: number) => string} at
 * @property {(visit: (pegs: number[]) => void) => void} each Visits them in order, as indexes in an array that it reuses.
 */
/** @typedef {{ guess: string, reply: number }} Turn A code, and the index of its reply. */

// Past this many legal guesses, or pairs of one and a remaining secret, a hint weighs a sample of the guesses.
const MAX_GUESSES = 131072;
const MAX_PAIRS = 8388608;
// The sample is of so many secrets and so many legal guesses, or fewer if that would pass half of those pairs.
const MAX_SAMPLE = 250;

const FEEDBACKS = ["black-white", "black-only", "each-peg", "wordle"];
const USUAL_FEEDBACK = "black-white";
const USUALLY_TURKISH = false;

/**
 * In capitals, a letter for a letter: an accent joins its letter, and ß stays one peg. In Turkish, i becomes İ.
 * @type {(text: string, isTurkish: boolean) => string}
 */
const inCapitals = (text, isTurkish) =>
  text
    .normalize()
    .replace(/i(?!\u0307)/g, isTurkish ? "İ" : "I")
    .replace(/./gu, (each) => (each === "ẞ" ? "ß" : each.toUpperCase()[each.length] ? each : each.toUpperCase()))
    .normalize();

/** @type {(guess: unknown[], secret: unknown[]) => number} */
function countBlacks(guess, secret) {
  let black = 0;
  for (let peg = 0; peg < guess.length; peg++) if (guess[peg] === secret[peg]) black++;
  return black;
}

/**
 * The reply under a feedback rule. A peg that is out of place needs a copy in the secret that no other peg has taken,
 * except under each-peg.
 * @type {(guess: unknown[], secret: unknown[], feedback: string) => any}
 */
function earned(guess, secret, feedback) {
  const eachPeg = feedback === "each-peg";
  const hasMarks = feedback === "wordle";
  let black = 0;
  let white = 0;
  let taken = 0;
  let marks = "";
  for (let peg = 0; peg < guess.length; peg++) {
    let mark = guess[peg] === secret[peg] ? "G" : "-";
    if (mark === "G") black++;
    for (let other = 0; mark === "-" && other < guess.length; other++) {
      if (secret[other] === guess[peg] && (eachPeg || (secret[other] !== guess[other] && !((taken >> other) & 1)))) {
        taken |= 1 << other;
        white++;
        mark = "Y";
      }
    }
    if (hasMarks) marks += mark;
  }
  return hasMarks ? marks : feedback === "black-only" ? black : [black, white];
}

/** @type {(sound: unknown, fault: string) => void} */
function demand(sound, fault) {
  if (!sound) throw new RangeError(fault);
}

/** @param {string} name */
function demandFeedback(name) {
  demand(FEEDBACKS.includes(name), `there is no feedback rule "${name}": choose from ${FEEDBACKS.join(", ")}`);
}

/**
 * The reply that `guess` earns against `secret`: [black, white], a number of blacks, or marks such as "GY--G".
 * @param {string} guess
 * @param {string} secret
 * @param {string} [feedback]
 * @throws {RangeError}
 */
export function score(guess, secret, feedback = USUAL_FEEDBACK) {
  demandFeedback(feedback);
  const isTurkish = USUALLY_TURKISH || /[ıİ]/.test(`${guess}${secret}`.normalize());
  const [ours, theirs] = [guess, secret].map((code) =>
    typeof code === "object"
      ? Array.from(code, (peg) => inCapitals(String(peg), isTurkish))
      : Array.from(inCapitals(String(code), isTurkish)),
  );
  const fault = `"${guess}" and "${secret}" are not two codes of one game: check their lengths`;
  demand(ours.length === theirs.length && ours.length <= 32, fault);
  return earned(ours, theirs, feedback);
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
  const pegs = indexesOf(game.read(guess));
  /** @type {Map<unknown, [string, number]>} */
  const parts = new Map();
  game.sift(game.turns(history), feedback, (secret) => {
    const reply = earned(pegs, secret, feedback);
    const part = parts.get(game.keyOf(reply));
    if (part) part[1]++;
    else parts.set(game.keyOf(reply), [String(reply), 1]);
  });
  return new Map(parts.values());
}

/**
 * For the page: how a guess breaks hard mode after a history, or null.
 * @param {any} book
 * @param {any} history
 * @param {string} guess
 */
export function _hardModeFault(book, history, guess) {
  const game = gameOf(book);
  return game.hardModeFault(game.read(guess), game.turns(history));
}

/**
 * For the page: text in the capitals in which a book's codes are read.
 * @param {any} book
 * @param {string} text
 */
export function _inCapitals(book, text) {
  return inCapitals(text, book.symbols.includes("İ"));
}

/**
 * The next guess. With `consistent`, it is one that could be the secret. With `hard`, it keeps Wordle's hard mode.
 * @param {any} book
 * @param {any} [history]
 * @param {{ consistent?: boolean, hard?: boolean }} [options]
 * @throws {Error} ImpossibleReply if no secret fits, with the `turn` from which none does; or as `secrets` does.
 */
export function hint(book, history = [], options = {}) {
  if (typeof options !== "object") throw new TypeError("the third argument is an object, as in { consistent: true }");
  const { consistent } = options;
  const game = gameOf(book);
  const turns = game.turns(history);
  const { recipe, replies } = game;
  let strategy = String(recipe.strategy);
  let sample = Number(recipe.sample ?? 0);
  const fault = `\`hard\` needs wordle feedback, not ${game.feedback}: \`consistent\` works in any game`;
  demand(!options.hard || game.hasMarks, fault);
  const hard = options.hard || recipe.hard;
  const isAllowed = (/** @type {string} */ code) => !hard || !game.hardModeFault(code, turns);

  /**
   * @param {"tree" | "computed" | "solved"} source
   * @param {string | null} guess
   */
  const answer = (source, guess = null, remaining = 1, largestPart = 0, couldBeSecret = false) => {
    const [turn, sampled] = guess ? [turns.length + 1, sample > 0] : [turns.length, false];
    return { guess, remaining, largestPart, couldBeSecret, source, turn, strategy, sampled };
  };

  try {
    const node = book.node?.(turns.map((turn) => [game.spell(turn.guess), replies[turn.reply]]));
    if (node === null) return answer("solved");
    if (node && (node.couldBeSecret || (!consistent && isAllowed(game.read(node.guess))))) {
      const sizes = node.children().map((/** @type {any[]} */ branch) => branch[1].remaining);
      return answer("tree", node.guess, node.remaining, Math.max(1, ...sizes), node.couldBeSecret);
    }
  } catch (/** @type {any} */ error) {
    if (error.name !== "OffTree" && error.name !== "ImpossibleReply") throw error;
  }
  const remaining = game.fitting(turns);
  if (!remaining.length) {
    const last = turns.findIndex((_, turn) => !game.fitting(turns.slice(0, turn + 1)).length);
    throw impossible(`${game.spell(turns[last].guess)}=${replies[turns[last].reply]}`, last + 1);
  }
  if (turns.some((turn) => turn.reply === replies.length - 1)) return answer("solved");

  // A search is too slow for a hint.
  if (!Object.keys(COSTS).concat("simple", "random").includes(strategy)) {
    strategy = recipe.max_guesses ? "minimax" : "entropy";
  }
  const splitter = new Splitter(game, remaining);
  /** @type {string | undefined} */
  let guess;
  if (strategy === "simple") guess = remaining[0];
  else if (strategy === "random") guess = game.draw(turns, remaining, 1, true)[0];
  else if (remaining.length <= Math.min(replies.length, sample || Infinity)) {
    // No guess beats a secret that tells all the others apart.
    guess = remaining.find((code) => splitter.split(code).sizes.length === remaining.length);
  }
  if (guess === undefined) {
    const onlySecrets = consistent || recipe.consistent === true;
    let legal = onlySecrets ? listed(remaining) : game.guesses;
    if (hard && !sample && legal.length <= MAX_GUESSES) {
      legal = listed(Array.from({ length: legal.length }, (_, place) => legal.at(place)).filter(isAllowed));
    }
    const weighed = Math.min(legal.length, 2 * (sample || legal.length));
    if (weighed > MAX_GUESSES || weighed * remaining.length > MAX_PAIRS) {
      sample = Math.max(1, Math.min(MAX_SAMPLE, Math.floor(MAX_PAIRS / (4 * remaining.length))));
    }
    if (sample) legal = listed(game.draw(turns, remaining, sample, onlySecrets).filter(isAllowed));
    guess = splitter.best(legal, COSTS[strategy]);
  }
  const { sizes, wins } = splitter.split(guess);
  return answer("computed", game.spell(guess), remaining.length, Math.max(...sizes), wins);
}

/**
 * mmtree.js takes any error of this name for its own ImpossibleReply.
 * @param {string} spelling
 * @param {number} turn
 */
function impossible(spelling, turn, cause = "") {
  const error = new Error(`no secret fits ${spelling} on turn ${turn}${cause}`);
  return Object.assign(error, { name: "ImpossibleReply", turn });
}

/** @type {number[]} */
const entropyCosts = [];

/**
 * The size times the compiler's integer logarithm of it, so that ties fall as they do there.
 * @param {number} size
 */
function entropyCost(size) {
  let cost = entropyCosts[size];
  if (cost === undefined) {
    cost = 0;
    for (let rest = size, prime = 2; rest > 1; ) {
      if (rest % prime) {
        prime = prime * prime < rest ? prime + 1 : rest;
      } else {
        cost += size * Math.round(2 ** 24 * Math.log2(prime));
        rest /= prime;
      }
    }
    entropyCosts[size] = cost;
  }
  return cost;
}

/**
 * What each strategy makes least, from the sizes of a guess's parts.
 * @type {Record<string, (sizes: number[]) => number>}
 */
const COSTS = {
  minimax: (sizes) => Math.max(...sizes),
  entropy: (sizes) => sizes.reduce((sum, size) => sum + entropyCost(size), 0),
  "expected-size": (sizes) => sizes.reduce((sum, size) => sum + size * size, 0),
  "most-parts": (sizes) => -sizes.length,
};

/**
 * Where the remaining secrets hold one symbol.
 * @typedef {object} Column
 * @property {number[]} places Each set of places that occurs, as bits.
 * @property {Int32Array} kinds For each secret, which of those it has.
 * @property {Map<number, Int32Array>} shares For places in a guess, what the symbol earns against each secret.
 */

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
    this.win = game.summand(game.replies[game.replies.length - 1]);
    // Totals lie side by side in 32-bit words, so that one addition serves several secrets.
    this.Lanes = this.win < 256 ? Uint8Array : Uint16Array;
    this.words = new Int32Array(Math.ceil((remaining.length * this.Lanes.BYTES_PER_ELEMENT) / 4));
    this.totals = new this.Lanes(this.words.buffer, 0, remaining.length);
    this.counts = new Int32Array(this.win + 1);
    /** @type {Column[]} By the index of the symbol. */
    this.columns = [];
  }

  /**
   * Ties go to a guess that could be the secret, and then to the first.
   * @param {Codes} guesses
   * @param {(sizes: number[]) => number} cost
   */
  best(guesses, cost) {
    let best = { guess: "", cost: Infinity, wins: false };
    for (let place = 0; place < guesses.length; place++) {
      const guess = guesses.at(place);
      const { sizes, wins } = this.split(guess);
      const its = cost(sizes);
      if (its < best.cost || (its === best.cost && wins && !best.wins)) best = { guess, cost: its, wins };
    }
    return best.guess;
  }

  /**
   * The sizes of the guess's parts, and whether it could win.
   * @param {string} guess
   */
  split(guess) {
    const { words, totals, counts } = this;
    for (let peg = 0; peg < guess.length; peg++) {
      const symbol = guess.charCodeAt(peg);
      const places = placesOf(symbol, guess);
      // A symbol is counted at its first place.
      if ((places & -places) !== 1 << peg) continue;
      const shares = this.shares(symbol, places);
      if (peg) for (let word = 0; word < words.length; word++) words[word] += shares[word];
      else words.set(shares);
    }
    for (let secret = 0; secret < totals.length; secret++) counts[totals[secret]]++;
    const wins = counts[this.win] > 0;
    const sizes = [];
    for (let total = 0; total < counts.length; total++) {
      if (counts[total]) sizes.push(counts[total]);
      counts[total] = 0;
    }
    return { sizes, wins };
  }

  /**
   * What a symbol at these places of the guess earns against each secret.
   * @param {number} symbol
   * @param {number} ours
   */
  shares(symbol, ours) {
    const column = this.columns[symbol] ?? (this.columns[symbol] = this.column(symbol));
    let shares = column.shares.get(ours);
    if (!shares) {
      const pegs = this.remaining[0].split("");
      /** @type {(places: number, filler: string) => string[]} */
      const alone = (places, filler) => pegs.map((_, peg) => ((places >> peg) & 1 ? "s" : filler));
      const guess = alone(ours, "a");
      const { game } = this;
      const byKind = column.places.map((theirs) => game.summand(earned(guess, alone(theirs, "b"), game.feedback)));
      shares = new Int32Array(this.words.length);
      const lanes = new this.Lanes(shares.buffer);
      for (let secret = 0; secret < column.kinds.length; secret++) lanes[secret] = byKind[column.kinds[secret]];
      column.shares.set(ours, shares);
    }
    return shares;
  }

  /** @param {number} symbol */
  column(symbol) {
    /** @type {Column} */
    const column = { places: [], kinds: new Int32Array(this.remaining.length), shares: new Map() };
    const kinds = new Map();
    this.remaining.forEach((code, secret) => {
      const places = placesOf(symbol, code);
      let kind = kinds.get(places);
      if (kind === undefined) kinds.set(places, (kind = column.places.push(places) - 1));
      column.kinds[secret] = kind;
    });
    return column;
  }
}

/**
 * A bit for each peg of the code that holds the symbol.
 * @param {number} symbol
 * @param {string} code
 */
function placesOf(symbol, code) {
  let places = 0;
  for (let peg = 0; peg < code.length; peg++) if (code.charCodeAt(peg) === symbol) places |= 1 << peg;
  return places;
}

/** @type {(code: string) => number[]} */
const indexesOf = (code) => code.split("").map((peg) => peg.charCodeAt(0));

/**
 * Every code that the rules allow, in order, as a list that stores none of them.
 * @param {string[]} symbols
 * @param {{ pegs: number, noLeadingZero: boolean }} rules
 * @param {boolean} repeats
 * @returns {Codes}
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
    each(visit) {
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

/** @type {(codes: string[]) => Codes} */
const listed = (codes) => ({
  length: codes.length,
  at: (place) => codes[place],
  each: (visit) => codes.forEach((code) => visit(indexesOf(code))),
});

/**
 * Every reply in range, in the order of their indexes.
 * @type {(feedback: string, pegs: number) => any[]}
 */
function allReplies(feedback, pegs) {
  const upTo = (/** @type {number} */ last) => Array.from({ length: last + 1 }, (_, index) => index);
  if (feedback === "black-only") return upTo(pegs);
  if (feedback !== "wordle") return upTo(pegs).flatMap((sum) => upTo(sum).map((black) => [black, sum - black]));
  return upTo(3 ** pegs - 1).map((at) => at.toString(3).padStart(pegs, "0").replace(/./g, (digit) => "-YG"[+digit]));
}

/** The secrets and the legal guesses of a game, each in order. */
class Game {
  /**
   * @param {any} rules As a book gives them.
   * @param {Record<string, any>} recipe
   */
  constructor(rules, recipe) {
    this.recipe = recipe;
    this.pegs = rules.pegs;
    this.feedback = rules.feedback;
    this.hasMarks = rules.feedback === "wordle";
    this.hasPairs = !this.hasMarks && rules.feedback !== "black-only";
    this.replies = allReplies(rules.feedback, rules.pegs);
    /** @type {string[]} */
    this.symbols = Array.from(rules.symbols + (rules.blanks ? "_" : ""));
    this.isTurkish = this.symbols.includes("İ");
    /** @type {Map<string, string>} */
    this.bySymbol = new Map();
    this.symbols.forEach((symbol, index) => {
      for (const cased of [inCapitals(symbol, false), symbol]) this.bySymbol.set(cased, String.fromCharCode(index));
    });
    /** @type {Map<string, number>} */
    this.indexes = new Map(this.replies.map((reply, index) => [String(reply), index]));
    this.hasLists = rules.secrets !== null;
    // Listed words are in capitals already.
    const read = (/** @type {string[]} */ words) => listed(words.map((word) => this.read(word, word)).sort());
    this.secrets = this.hasLists ? read(rules.secrets) : allCodes(this.symbols, rules, !rules.noRepeats);
    this.guesses =
      this.hasLists && rules.guesses !== "all"
        ? read(rules.secrets.concat(rules.guesses ?? []))
        : allCodes(this.symbols, rules, !rules.noRepeats || rules.guessRepeats);
  }

  /** @param {string} word */
  read(word, capitals = inCapitals(word, this.isTurkish)) {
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

  /** @param {any} reply */
  index(reply) {
    return this.indexes.get(String(reply).toUpperCase()) ?? -1;
  }

  /** @param {any} reply Gives a value for it that `===` can compare. */
  keyOf(reply) {
    return this.hasPairs ? reply[0] * (this.pegs + 1) + reply[1] : reply;
  }

  /** @param {any} reply Gives a number for it that is the sum of the numbers for its shares. */
  summand(reply) {
    return this.hasMarks ? this.index(reply) : this.keyOf(reply);
  }

  /**
   * @param {any} history
   * @returns {Turn[]}
   */
  turns(history) {
    const turns = typeof history === "string" ? history.split(/[,;]?\s+/).filter(Boolean) : history;
    if (!turns?.[Symbol.iterator]) throw new TypeError(`a history is a list of turns, not ${JSON.stringify(history)}`);
    return Array.from(turns, (/** @type {any} */ given, turn) => {
      const [typed, ...reply] = typeof given === "string" ? given.split("=") : Array.from(given ?? []);
      if (!reply.length) {
        throw new TypeError(`${JSON.stringify(given)} is not a turn: write "1122=1,0" or ["1122", [1, 0]]`);
      }
      const word = [typed].flat().join("");
      const guess = this.read(word);
      demand(this.guesses.at(this.place(guess)) === guess, `${this.spell(guess)} is not a legal guess in this game`);
      if (this.index(reply) < 0) {
        const { feedback, pegs } = this;
        throw impossible(`${word}=${reply}`, turn + 1, `: ${reply} is not a ${feedback} reply to ${pegs} pegs`);
      }
      return { guess, reply: this.index(reply) };
    });
  }

  /**
   * Each green must stay in its place, and a letter must come at least as often as any one turn marked it.
   * @param {string} code
   * @param {Turn[]} turns
   */
  hardModeFault(code, turns) {
    for (const [turn, { guess, reply }] of turns.entries()) {
      const [earlier, marks] = [guess.split(""), this.replies[reply]];
      const marked = earlier.filter((_, peg) => marks[peg] !== "-").join("");
      const moved = earlier.findIndex((letter, peg) => marks[peg] === "G" && code[peg] !== letter);
      const lacking = marked.split("").find((letter) => code.split(letter).length < marked.split(letter).length);
      const letter = earlier[moved] ?? lacking;
      if (letter === undefined) continue;
      const times = marked.split(letter).length - 1;
      const how = moved >= 0 ? ` in place ${moved + 1}` : times > 1 ? ` ${times} times` : "";
      return `it must have ${this.spell(letter)}${how}, as turn ${turn + 1} showed`;
    }
    return null;
  }

  /** @param {Turn[]} turns */
  fitting(turns) {
    /** @type {string[]} */
    const remaining = [];
    this.sift(turns, this.feedback, (secret) => remaining.push(String.fromCharCode(...secret)));
    return remaining;
  }

  /**
   * Visits the secrets that fit. Blacks are counted first, since that is quick and rules most secrets out.
   * @param {Turn[]} turns
   * @param {string} feedback
   * @param {(secret: number[]) => void} visit
   */
  sift(turns, feedback, visit) {
    const clues = turns.map(({ guess, reply: index }) => {
      const reply = this.replies[index];
      const blacks = this.hasPairs ? reply[0] : this.hasMarks ? reply.split("G").length - 1 : reply;
      return { guess: indexesOf(guess), blacks, key: this.keyOf(reply) };
    });
    this.secrets.each((secret) => {
      for (const { guess, blacks } of clues) if (countBlacks(guess, secret) !== blacks) return;
      for (const { guess, key } of clues) if (this.keyOf(earned(guess, secret, feedback)) !== key) return;
      visit(secret);
    });
  }

  /**
   * The guesses that a sampled tree weighs after these turns. docs/strategies.md defines them.
   * @param {Turn[]} turns
   * @param {string[]} remaining
   * @param {number} size
   * @param {boolean} onlySecrets
   */
  draw(turns, remaining, size, onlySecrets) {
    let state = splitmix(BigInt(this.recipe.seed ?? 0));
    for (const { guess, reply } of turns) {
      const digits = indexesOf(guess);
      const number = this.hasLists ? this.place(guess) : digits.reduce((sum, digit) => sum * this.symbols.length + digit);
      state = splitmix(state ^ (BigInt(number * 256) | BigInt(reply)));
    }
    const others = onlySecrets ? [] : oneFromEachStretch(this.guesses, size, splitmix(state));
    return oneFromEachStretch(listed(remaining), size, state).concat(others).sort();
  }

  /**
   * Where a code stands among the legal guesses, if it is one.
   * @param {string} code
   */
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
  if (!book.root) return new Game(fullRules(book), { strategy: "entropy" });
  if (!games.has(book)) games.set(book, new Game(book.rules(), readRecipe(book.toBytes())));
  return /** @type {Game} */ (games.get(book));
}

/**
 * Rules as a book gives them, from those that differ from the classic game's. The limits are the compiler's.
 * @param {Record<string, any>} given
 */
function fullRules(given) {
  const names = "pegs colors symbols blanks noRepeats guessRepeats noLeadingZero feedback secrets guesses".split(" ");
  for (const name in given) demand(names.includes(name), `there is no rule "${name}": choose from ${names.join(", ")}`);
  /** @type {(name: string, value: any, most: number) => void} */
  const demandCount = (name, value, most) =>
    demand(
      Number.isInteger(value) && value >= 1 && value <= most,
      `\`${name}\` is from 1 to ${most}, not ${JSON.stringify(value)}`,
    );
  let { pegs, colors, symbols, blanks } = given;
  const feedback = given.feedback ?? "black-white";
  demandFeedback(feedback);
  demandCount("colors", colors ?? 1, 36);
  demand(typeof (symbols ?? "") === "string", `\`symbols\` is text such as "RGBYOP", not ${JSON.stringify(symbols)}`);
  const addsAll = given.guesses === "all";
  const lists = [given.secrets ?? [], addsAll ? [] : (given.guesses ?? [])];
  demand(lists.every((list) => typeof list === "object"), "`secrets` and `guesses` are lists of codes, not text");
  // The lines of a file come with their endings.
  const typed = lists.map((list) => Array.from(list, (code) => [code].flat().join("").trim()).filter(Boolean));
  const isTurkish = /[ıİ]/.test(typed.join().normalize());
  const [words, extra] = typed.map((list) => new Set(list.map((code) => inCapitals(code, isTurkish))));
  demand(words.size || !(given.secrets || extra.size), "`secrets` must list at least one code");
  if (words.size) {
    const occurring = new Set([...words, ...extra].join(""));
    if (symbols) symbols = inCapitals(symbols, isTurkish);
    else if (!colors && !addsAll) [blanks, symbols] = [occurring.delete("_") || blanks, [...occurring].sort().join("")];
    words.forEach((code) => extra.delete(code));
  }
  symbols = symbols ?? "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, colors ?? 6);
  pegs = pegs ?? [...([...words][0] ?? "1234")].length;
  const [count, alphabet] = [[...symbols].length, [...symbols, ...(blanks ? "_" : "")]];
  const distinct = new Set(inCapitals(alphabet.join(""), false)).size;
  demand(distinct === alphabet.length, `\`symbols\` names a symbol twice: ${symbols}`);
  demand((colors ?? count) === count, `\`symbols\` gives ${count} colours, but \`colors\` says ${colors}`);
  demandCount("pegs", pegs, feedback === "wordle" ? 7 : words.size ? 20 : 9);
  const secrets = words.size ? [...words] : null;
  /** @type {any} */
  const rules = { ...given, pegs, symbols, blanks, feedback, secrets, guesses: addsAll ? "all" : [...extra] };
  if (addsAll || !secrets) {
    demand(allCodes(alphabet, rules, !rules.noRepeats).length > 0, "no code keeps these rules: add colours");
    const { length } = allCodes(alphabet, rules, !rules.noRepeats || rules.guessRepeats);
    demand(length <= 2 ** 24, `${length} legal guesses are past the limit of ${2 ** 24}`);
  }
  return rules;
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
 * @param {Codes} codes
 * @param {number} size
 * @param {bigint} state
 */
function oneFromEachStretch(codes, size, state) {
  const length = Math.min(size, codes.length);
  const edge = (/** @type {number} */ stretch) => Math.floor((codes.length * stretch) / length);
  return Array.from({ length }, (_, stretch) => {
    const random = splitmix(state + BigInt(stretch) * BigInt(GOLDEN_GAMMA));
    return codes.at(edge(stretch) + Number(random % BigInt(edge(stretch + 1) - edge(stretch))));
  });
}

/**
 * The recipe, from the msgpack description that follows the CRCs of the nodes' blocks. It is read here and not
 * in mmtree.js, so that an app with no hints does without it.
 * @param {Uint8Array} bytes
 * @returns {Record<string, any>}
 */
function readRecipe(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [nodesLength, checksOffset] = [view.getUint32(59, true), view.getUint32(63, true)];
  let place = checksOffset + 4 * Math.ceil(nodesLength / 512);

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
    const recipe = readValue() === "about" && readValue().recipe;
    if (typeof recipe.strategy === "string") return recipe;
  } catch {
    // A length that runs past the end of the file is damage too.
  }
  throw Object.assign(new Error("the tree's description is damaged: build or copy it again"), { name: "BadTree" });
}
