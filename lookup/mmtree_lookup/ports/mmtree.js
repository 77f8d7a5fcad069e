// Play Mastermind from the bytes of an mmtree .msgpack file, in a browser or in Node.
//
//     const book = fromBytes(await (await fetch("classic-minimax.msgpack")).arrayBuffer());
//     book.nextGuess([["1122", [1, 0]]]); // "1344"

/** @typedef {[black: number, white: number] | number | string} Reply As the feedback rule has it. */
/** @typedef {Iterable<[guess: string, reply: Reply] | string> | string} History */

const VERSION = 2;
const MAGIC = "\x84\xa6mmtree\xc4\x45";

// Where the fields of the header begin.
const AT_VERSION = 10;
const AT_PEGS = 12;
const AT_SYMBOL_COUNT = 13;
const AT_FLAGS = 14;
const AT_WIDTHS = 15;
const AT_SYMBOLS = 19;
const AT_NODES_OFFSET = 55;
const AT_NODES_LENGTH = 59;
const AT_CHECKS_OFFSET = 63;
const AT_FILE_LENGTH = 67;
const AT_BODY_CRC = 71;
const AT_HEADER_CRC = 75;
const AT_BODY = 79;
// Version 2 has these in place of the symbols and their count.
const AT_2 = { codeWidth: 13, feedback: 19, symbolsPlace: 39, symbolCount: 43, secretCount: 47, listLength: 51 };
const SYMBOL_WIDTH = 4;

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/** @type {(reply: Reply) => Reply} */
const copy = (reply) => (Array.isArray(reply) ? [reply[0], reply[1]] : reply);

/** @type {(pegs: number) => Reply[]} */
const blacksAndWhites = (pegs) =>
  range(pegs + 1).flatMap((common) => range(common + 1).map((black) => /** @type {Reply} */ ([black, common - black])));

/** @type {(pegs: number) => string[]} */
const marks = (pegs) => (pegs ? marks(pegs - 1).flatMap((start) => [start + "-", start + "Y", start + "G"]) : [""]);

/**
 * How each feedback rule differs from black and white pegs. A reply may be the number of `blacks` alone, or `marks`.
 * A peg that is out of place needs a copy in the secret that no other peg has taken, unless the rule `reuses` them.
 * @typedef {{ blacks?: boolean, marks?: boolean, reuses?: boolean }} Feedback
 * @type {Record<string, Feedback>}
 */
const FEEDBACK_RULES = {
  "black-white": {},
  "black-only": { blacks: true },
  "each-peg": { reuses: true },
  wordle: { marks: true },
};

/** @type {(rule: Feedback) => number} */
const maxPegs = (rule) => (rule.marks ? 7 : 32);

/** @type {(rule: Feedback, pegs: number) => any[]} Every reply in range, in the order of their indexes. */
const allReplies = (rule, pegs) => (rule.marks ? marks(pegs) : rule.blacks ? range(pegs + 1) : blacksAndWhites(pegs));

// Each exported tree has its own copy of these errors, so `instanceof` also goes by an error's name.
/** @type {new (message?: string) => Error} */
const NamedError = /* @__PURE__ */ Object.defineProperty(class extends Error {}, Symbol.hasInstance, {
  /** @param {any} error */
  value(error) {
    const isOurs = Object.getPrototypeOf(this) === NamedError;
    return this.prototype.isPrototypeOf(error) || (isOurs && error instanceof Error && error.name === new this().name);
  },
});

/** The file is foreign, damaged, or newer than this reader. */
export class BadTree extends NamedError {
  name = "BadTree";
}

/** The history holds a guess that the tree would not have made. */
export class OffTree extends NamedError {
  name = "OffTree";
}

/** No secret gives this reply at this point of the game. */
export class ImpossibleReply extends NamedError {
  name = "ImpossibleReply";
}

/** @param {unknown} sound */
function requireSound(sound) {
  if (!sound) throw new BadTree("the tree is damaged or cut short: build or copy it again");
}

/** @type {(bytes: Uint8Array, place: number, width: number) => number} A little-endian number of up to four bytes. */
function readNumber(bytes, place, width) {
  requireSound(place + width <= bytes.length);
  let number = 0;
  while (width--) number = number * 256 + bytes[place + width];
  return number;
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  const table = Int32Array.from(range(256), (crc) => {
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    return crc;
  });
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ table[(crc ^ byte) & 255], -1) >>> 0;
}

/** @type {(bytes: Uint8Array) => string} UTF-8 that is padded with zeros. */
function readText(bytes) {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  const encoded = new TextEncoder().encode(text);
  requireSound(encoded.length === bytes.length && encoded.every((byte, place) => byte === bytes[place]));
  return text.replace(/\0+$/, "");
}

/**
 * In capitals, a letter for a letter: an accent joins its letter, and ß stays one peg. In Turkish, i becomes İ.
 * @type {(text: string, isTurkish: boolean) => string}
 */
const upper = (text, isTurkish) =>
  text
    .normalize()
    .replace(/i(?!\u0307)/g, isTurkish ? "İ" : "I")
    .replace(/./gu, (each) => (each === "ẞ" ? "ß" : each.toUpperCase()[each.length] ? each : each.toUpperCase()))
    .normalize();

/**
 * Each turn as [guess, reply], from that, from [guess, black, white], or from plain text.
 * @type {(history: History) => [string, Reply][]}
 */
function readTurns(history) {
  const turns = typeof history === "string" ? history.split(/[,;]?\s+/).filter(Boolean) : history;
  if (!turns?.[Symbol.iterator]) throw new TypeError(`a history is a list of turns, not ${JSON.stringify(history)}`);
  return Array.from(turns, (/** @type {any} */ turn) => {
    const parts = /** @type {any[]} */ (typeof turn === "string" ? turn.split("=") : Array.from(turn ?? []));
    if (parts.length < 2) {
      throw new TypeError(`${JSON.stringify(turn)} is not a turn: write "1122=1,0" or ["1122", [1, 0]]`);
    }
    const guess = Array.isArray(parts[0]) ? parts[0].join("") : String(parts[0]);
    return [guess, parts.length > 2 ? parts.slice(1) : parts[1]];
  });
}

/** Version 1 of the format. A node is named by its place among the nodes; a leaf has none. */
class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const field = (/** @type {number} */ place) => readNumber(bytes, place, 4);
    requireSound(field(AT_HEADER_CRC) === crc32(bytes.subarray(0, AT_HEADER_CRC)));
    requireSound(field(AT_FILE_LENGTH) === bytes.length && field(AT_BODY_CRC) === crc32(bytes.subarray(AT_BODY)));
    const nodesEnd = field(AT_NODES_OFFSET) + field(AT_NODES_LENGTH);
    requireSound(nodesEnd <= bytes.length);
    this.bytes = bytes;
    this.nodes = bytes.subarray(field(AT_NODES_OFFSET), nodesEnd);

    const [guess, mask, count, slot] = Array.from(bytes.subarray(AT_WIDTHS, AT_SYMBOLS));
    requireSound(Math.min(guess, mask, count, slot) && Math.max(guess, count, slot) <= 4 && mask <= 7);
    this.widths = { guess, mask, count, slot };

    this.pegs = bytes[AT_PEGS];
    const { symbols, feedback, replies } = this.readGame();
    this.symbols = symbols;
    this.feedback = feedback;
    this.replies = replies;
    this.win = this.replies.length - 1;
    this.indexes = new Map(this.replies.map((reply, index) => [String(reply), index]));
  }

  /** @returns {{ symbols: string[], feedback: string, replies: any[] }} */
  readGame() {
    const count = this.bytes[AT_SYMBOL_COUNT];
    const symbols = Array.from(this.bytes.subarray(AT_SYMBOLS, AT_SYMBOLS + count), (byte) => String.fromCharCode(byte));
    requireSound(this.pegs && this.pegs <= 9 && count <= 36 && /^[!-~]+$/.test(symbols.join("")));
    return { symbols, feedback: "black-white", replies: blacksAndWhites(this.pegs) };
  }

  /** @returns {{ secrets: string[] | null, guesses: string[] | "all" | null }} */
  lists() {
    return { secrets: null, guesses: null };
  }

  /** @type {(black: any, white?: any) => number} The index of a reply, or -1 if the feedback rule has no such reply. */
  index(black, white) {
    if (white === undefined) {
      const isPair = Array.isArray(black) && black.length === 2 && typeof black[1] === "number";
      return isPair ? this.index(black[0], black[1]) : this.indexes.get(String(black).toUpperCase()) ?? -1;
    }
    const common = black + white;
    if (typeof common === "string") throw new TypeError("a count is a number, not a string");
    // Replies are numbered by black + white, then by black. Out of range, one would take the index of another.
    const index = (common * (common + 1)) / 2 + black;
    const reply = this.replies[index];
    return reply && reply[0] === black && reply[1] === white ? index : -1;
  }

  /** @type {(place: number) => Node} */
  node(place) {
    const { guess, mask, count } = this.widths;
    const remaining = readNumber(this.nodes, place + guess + mask, count);
    return new Node(this, this.guess(place), remaining, place);
  }

  /** @param {number} place */
  guess(place) {
    return this.spell(readNumber(this.nodes, place, this.widths.guess));
  }

  /**
   * Whether a reply can occur. The mask is read a byte at a time, since it can be wider than a number.
   * @type {(place: number, index: number) => boolean}
   */
  occurs(place, index) {
    const byte = index >> 3;
    return byte < this.widths.mask && ((this.nodes[place + this.widths.guess + byte] >> (index & 7)) & 1) === 1;
  }

  /** @type {(place: number) => number[]} The indexes of the replies that have a slot. */
  repliesAt(place) {
    return range(this.win).filter((index) => this.occurs(place, index));
  }

  /** @type {(place: number, index: number) => number} Where the slot of a reply that occurs begins. */
  slotPlace(place, index) {
    const { guess, mask, count, slot } = this.widths;
    let slotPlace = place + guess + mask + count;
    for (let earlier = 0; earlier < index; earlier++) if (this.occurs(place, earlier)) slotPlace += slot;
    return slotPlace;
  }

  /** @type {(place: number, index: number) => Node} */
  child(place, index) {
    const slot = readNumber(this.nodes, this.slotPlace(place, index), this.widths.slot);
    requireSound(slot);
    return slot & 1 ? new Node(this, this.spell(slot >>> 1), 1, null) : this.node(place + (slot >>> 1));
  }

  /** @type {(number: number) => string} The code that a number stands for: its digits are symbols, first peg first. */
  spell(number) {
    let code = "";
    for (let peg = 0; peg < this.pegs; peg++) {
      code = this.symbols[number % this.symbols.length] + code;
      number = Math.floor(number / this.symbols.length);
    }
    requireSound(number === 0);
    return code;
  }
}

/** Version 2, in which a node lists its replies, and a game can have a list of codes. */
class Reader2 extends Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    super(bytes);
    this.codeWidth = bytes[AT_2.codeWidth];
    this.secretCount = readNumber(bytes, AT_2.secretCount, 4);
    this.listLength = readNumber(bytes, AT_2.listLength, 4);
    this.list = this.nodes.subarray(readNumber(bytes, AT_2.symbolsPlace, 4) + SYMBOL_WIDTH * this.symbols.length);
    requireSound(this.widths.mask <= 2 && this.codeWidth <= 84 && this.secretCount <= this.listLength);
    requireSound(!this.codeWidth === !this.secretCount && !this.codeWidth === !this.listLength);
    requireSound(this.list.length === this.codeWidth * this.listLength);
  }

  readGame() {
    const start = readNumber(this.bytes, AT_2.symbolsPlace, 4);
    const count = readNumber(this.bytes, AT_2.symbolCount, 4);
    requireSound(count && start + SYMBOL_WIDTH * count <= this.nodes.length);
    const symbols = range(count).map((index) => {
      const symbol = readText(this.nodes.subarray(start + SYMBOL_WIDTH * index).subarray(0, SYMBOL_WIDTH));
      requireSound(Array.from(symbol).length === 1 && symbol > " " && symbol !== "\x7f");
      return symbol;
    });
    const feedback = readText(this.bytes.subarray(AT_2.feedback, AT_2.symbolsPlace));
    if (!Object.keys(FEEDBACK_RULES).includes(feedback)) {
      throw new BadTree(`the tree has the feedback rule "${feedback}": upgrade mmtree to read it`);
    }
    requireSound(this.pegs > 0 && this.pegs <= maxPegs(FEEDBACK_RULES[feedback]));
    return { symbols, feedback, replies: allReplies(FEEDBACK_RULES[feedback], this.pegs) };
  }

  /** @returns {ReturnType<Reader["lists"]>} */
  lists() {
    if (!this.listLength) return super.lists();
    const codes = range(this.listLength).map((place) => this.spell(place));
    const others = codes.length > this.secretCount ? codes.slice(this.secretCount) : null;
    return { secrets: codes.slice(0, this.secretCount), guesses: this.bytes[AT_FLAGS] & 8 ? "all" : others };
  }

  /** @param {number} place */
  guess(place) {
    const replies = this.repliesAt(place);
    requireSound(replies.every((index, branch) => index < this.win && (!branch || replies[branch - 1] < index)));
    return this.spell(readNumber(this.nodes, place, this.widths.guess) >>> 1);
  }

  /** @param {number} place */
  repliesAt(place) {
    const { guess, mask: width, count } = this.widths;
    const replies = [];
    const branches = readNumber(this.nodes, place + guess, width);
    for (let branch = 1; branch <= branches; branch++) {
      replies.push(readNumber(this.nodes, place + guess + count + branch * width, width));
    }
    return replies;
  }

  /** @type {(place: number, index: number) => boolean} */
  occurs(place, index) {
    return index === this.win ? (this.nodes[place] & 1) === 1 : this.repliesAt(place).includes(index);
  }

  /** @type {(place: number, index: number) => number} */
  slotPlace(place, index) {
    const { guess, mask: width, count, slot } = this.widths;
    const replies = this.repliesAt(place);
    return place + guess + width + count + replies.length * width + replies.indexOf(index) * slot;
  }

  /** @param {number} code Its place in the list, or its number if there is no list. */
  spell(code) {
    if (!this.listLength) return super.spell(code);
    requireSound(code < this.listLength);
    // The entry can be too wide for a number, so it is divided a byte at a time.
    const entry = this.list.slice(code * this.codeWidth, (code + 1) * this.codeWidth);
    let word = "";
    for (let peg = 0; peg < this.pegs; peg++) {
      let rest = 0;
      for (let byte = entry.length - 1; byte >= 0; byte--) {
        rest = rest * 256 + entry[byte];
        entry[byte] = Math.floor(rest / this.symbols.length);
        rest %= this.symbols.length;
      }
      word = this.symbols[rest] + word;
    }
    requireSound(entry.every((byte) => byte === 0));
    return word;
  }
}

/** One turn of a game. */
export class Node {
  #reader;
  #place;

  /**
   * @param {Reader} reader
   * @param {string} guess
   * @param {number} remaining
   * @param {number | null} place
   */
  constructor(reader, guess, remaining, place) {
    this.#reader = reader;
    this.#place = place;
    /** What to play. */
    this.guess = guess;
    /** How many secrets fit the replies before this guess. */
    this.remaining = remaining;
    /** Whether this guess can win. */
    this.couldBeSecret = place === null || reader.occurs(place, reader.win);
  }

  /**
   * The turn after this reply, or null for a win. The feedback rule decides what a reply is: child(1, 0) or
   * child([1, 0]), child(2), child("GY--G").
   * @param {Reply} black
   * @param {number} [white]
   * @throws {ImpossibleReply | BadTree}
   */
  child(black, white) {
    const reader = this.#reader;
    const index = reader.index(black, white);
    if (index === reader.win && this.couldBeSecret) return null;
    if (index >= 0 && this.#place !== null && reader.occurs(this.#place, index)) return reader.child(this.#place, index);
    const reply = white === undefined ? black : [black, white];
    const cause = index < 0 ? `: ${reply} is not a ${reader.feedback} reply to ${reader.pegs} pegs` : "";
    throw new ImpossibleReply(`no secret fits ${this.guess}=${reply} here${cause}`);
  }

  /**
   * Each reply that can occur, but for the win, with the turn that follows it.
   * @returns {[any, Node][]}
   * @throws {BadTree}
   */
  children() {
    const reader = this.#reader;
    const place = this.#place;
    if (place === null) return [];
    /** @type {[Reply, Node][]} */
    const children = reader.repliesAt(place).map((index) => [copy(reader.replies[index]), reader.child(place, index)]);
    // Without this check, a crafted tree could make a walk of all its nodes take exponential time.
    const counted = children.reduce((sum, [, child]) => sum + child.remaining, +this.couldBeSecret);
    requireSound(counted > 0 && counted === this.remaining);
    return children;
  }
}

/** A tree, read in place. Get one from `fromBytes`. */
export class Book {
  #reader;

  /** @param {Reader} reader */
  constructor(reader) {
    this.#reader = reader;
    /** The length of a code. */
    this.pegs = reader.pegs;
    /** All that a peg can be, in order. */
    this.symbols = reader.symbols.join("");
    /** The name of the feedback rule. */
    this.feedback = reader.feedback;
    /** Every reply in range, the win last. */
    this.replies = reader.replies.map(copy);
  }

  /** The tree's game. `guesses` are those that are legal besides the `secrets`. */
  rules() {
    const flags = this.#reader.bytes[AT_FLAGS];
    return {
      pegs: this.pegs,
      symbols: this.symbols.replace(/_$/, ""),
      blanks: this.symbols.endsWith("_"),
      noRepeats: (flags & 1) > 0,
      guessRepeats: (flags & 2) > 0,
      noLeadingZero: (flags & 4) > 0,
      feedback: this.feedback,
      ...this.#reader.lists(),
    };
  }

  /** A copy of its .msgpack file, for hints.js. It is not public, so the declarations leave it out. */
  toBytes() {
    return this.#reader.bytes.slice();
  }

  /** The first turn. */
  root() {
    return this.#reader.node(0);
  }

  /**
   * The turn that follows a history, or null after a win.
   * @param {History} history
   * @throws {OffTree | ImpossibleReply | BadTree}
   */
  node(history = []) {
    /** @type {Node | null} */
    let node = this.root();
    const isTurkish = this.symbols.includes("İ");
    for (const [guess, reply] of readTurns(history)) {
      if (!node) throw new OffTree(`the game was won before ${guess}`);
      if (guess !== node.guess && upper(guess, isTurkish) !== upper(node.guess, isTurkish)) {
        throw new OffTree(`the tree plays ${node.guess} here, not ${guess}`);
      }
      node = node.child(reply);
    }
    return node;
  }

  /**
   * As `node`, but gives only the guess.
   * @param {History} history
   */
  nextGuess(history = []) {
    return this.node(history)?.guess ?? null;
  }

  /** A new game. */
  cursor() {
    return new Cursor(this);
  }
}

/** One game, for callers that keep no history. */
export class Cursor {
  #root;
  /** @type {Node | null} */
  #node;

  /** @param {Book} book */
  constructor(book) {
    this.#node = this.#root = book.root();
  }

  /** Go back to the first guess. */
  start() {
    this.#node = this.#root;
  }

  /** What to play now, or null after a win. */
  guess() {
    return this.#node?.guess ?? null;
  }

  /**
   * Move on, and give the next guess. After an error the cursor is where it was.
   * @param {Reply} black
   * @param {number} [white]
   * @throws {ImpossibleReply | BadTree}
   */
  reply(black, white) {
    if (!this.#node) throw new ImpossibleReply("the game is already won");
    this.#node = this.#node.child(black, white);
    return this.guess();
  }
}

/**
 * Open a copy of the bytes of a .msgpack tree, and check them all.
 * @param {Uint8Array | ArrayBuffer} bytes
 * @throws {BadTree}
 */
export function fromBytes(bytes) {
  const data = new Uint8Array(bytes);
  if (range(MAGIC.length).some((at) => data[at] !== MAGIC.charCodeAt(at))) throw new BadTree("not an mmtree file");
  const version = readNumber(data, AT_VERSION, 2);
  if (version > VERSION) throw new BadTree(`the tree has format version ${version}: upgrade mmtree to read it`);
  requireSound(version);
  return new Book(version === 1 ? new Reader(data) : new Reader2(data));
}

export { AT_CHECKS_OFFSET, AT_NODES_LENGTH, FEEDBACK_RULES, allReplies, maxPegs, range, readNumber, readTurns, upper };
