// Play Mastermind from the bytes of an mmtree .msgpack file, in a browser or in Node.
//
//     const book = fromBytes(await (await fetch("classic-minimax.msgpack")).arrayBuffer());
//     book.nextGuess([["1122", [1, 0]]]); // "1344"

/** @typedef {[black: number, white: number]} Reply */
/** @typedef {Iterable<[guess: string, reply: Reply]>} History */

const VERSION = 1;
const MAGIC = "\x84\xa6mmtree\xc4\x45";

// Where the fields of the header begin.
const AT = {
  version: 10,
  pegs: 12,
  symbolCount: 13,
  widths: 15,
  symbols: 19,
  nodesOffset: 55,
  nodesLength: 59,
  fileLength: 67,
  bodyCrc: 71,
  headerCrc: 75,
  body: 79,
};

/** The file is foreign, damaged, or newer than this reader. */
export class BadTree extends Error {
  name = "BadTree";
}

/** The history holds a guess that the tree would not have made. */
export class OffTree extends Error {
  name = "OffTree";
}

/** No secret gives this reply at this point of the game. */
export class ImpossibleReply extends Error {
  name = "ImpossibleReply";
}

/** @param {unknown} sound */
function requireSound(sound) {
  if (!sound) throw new BadTree("the tree is damaged or cut short: build or copy it again");
}

/**
 * Replies are numbered by black + white, then by black, so the win comes last.
 * @param {number} black
 * @param {number} white
 */
function replyIndex(black, white) {
  return ((black + white) * (black + white + 1)) / 2 + black;
}

/**
 * A little-endian number of up to four bytes.
 * @param {Uint8Array} bytes
 * @param {number} place
 * @param {number} width
 */
function readNumber(bytes, place, width) {
  requireSound(place + width <= bytes.length);
  let number = 0;
  while (width--) number = number * 256 + bytes[place + width];
  return number;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, crc) => {
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  return ~bytes.reduce((crc, byte) => (crc >>> 8) ^ CRC_TABLE[(crc ^ byte) & 255], -1) >>> 0;
}

/** The layout of the file. A node is named by its place among the nodes; a leaf has none. */
class Reader {
  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    if (String.fromCharCode(...bytes.subarray(0, MAGIC.length)) !== MAGIC) throw new BadTree("not an mmtree file");
    requireSound(bytes.length >= AT.body);
    const version = readNumber(bytes, AT.version, 2);
    if (version > VERSION) throw new BadTree(`the tree has format version ${version}: upgrade mmtree to read it`);
    const field = (/** @type {number} */ place) => readNumber(bytes, place, 4);
    requireSound(field(AT.headerCrc) === crc32(bytes.subarray(0, AT.headerCrc)));
    requireSound(field(AT.fileLength) === bytes.length && field(AT.bodyCrc) === crc32(bytes.subarray(AT.body)));

    this.pegs = bytes[AT.pegs];
    requireSound(version && this.pegs > 0 && this.pegs <= 9 && bytes[AT.symbolCount] <= 36);
    this.symbols = String.fromCharCode(...bytes.subarray(AT.symbols, AT.symbols + bytes[AT.symbolCount]));
    requireSound(/^[!-~]+$/.test(this.symbols));

    const [guess, mask, count, slot] = bytes.subarray(AT.widths);
    requireSound(Math.min(guess, mask, count, slot) && Math.max(guess, count, slot) <= 4 && mask <= 7);
    this.widths = { guess, mask, count, slot };

    const nodesEnd = field(AT.nodesOffset) + field(AT.nodesLength);
    requireSound(nodesEnd <= bytes.length);
    this.nodes = bytes.subarray(field(AT.nodesOffset), nodesEnd);
  }

  /**
   * @param {number} place
   * @returns {Node}
   */
  node(place) {
    const { guess, mask, count } = this.widths;
    const remaining = readNumber(this.nodes, place + guess + mask, count);
    return new Node(this, this.spell(readNumber(this.nodes, place, guess)), remaining, place);
  }

  /**
   * Whether a reply can occur. The mask is read a byte at a time, since it can be wider than a number.
   * @param {number | null} place
   * @param {number} index
   */
  occurs(place, index) {
    if (place === null) return index === replyIndex(this.pegs, 0);
    const byte = index >> 3;
    return byte < this.widths.mask && ((this.nodes[place + this.widths.guess + byte] >> (index & 7)) & 1) === 1;
  }

  /**
   * @param {number} place
   * @param {number} index
   * @returns {Node}
   */
  child(place, index) {
    const { guess, mask, count, slot: slotWidth } = this.widths;
    let slotPlace = place + guess + mask + count;
    for (let earlier = 0; earlier < index; earlier++) if (this.occurs(place, earlier)) slotPlace += slotWidth;
    const slot = readNumber(this.nodes, slotPlace, slotWidth);
    requireSound(slot);
    return slot & 1 ? new Node(this, this.spell(slot >>> 1), 1, null) : this.node(place + (slot >>> 1));
  }

  /**
   * The code that a number stands for: its digits are symbols, first peg first.
   * @param {number} number
   */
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
    this.couldBeSecret = reader.occurs(place, replyIndex(reader.pegs, 0));
  }

  /**
   * The turn after this reply, or null for a win.
   * @param {number} black
   * @param {number} white
   * @returns {Node | null}
   * @throws {ImpossibleReply | BadTree}
   */
  child(black, white) {
    const { pegs } = this.#reader;
    // Out of range, a reply would take the index of another.
    const whole = Number.isInteger(black) && Number.isInteger(white);
    const inRange = whole && black >= 0 && white >= 0 && black + white <= pegs;
    if (!inRange || !this.#reader.occurs(this.#place, replyIndex(black, white))) {
      throw new ImpossibleReply(`no secret fits ${this.guess}=${black},${white} here`);
    }
    return black === pegs ? null : this.#reader.child(/** @type {number} */ (this.#place), replyIndex(black, white));
  }

  /**
   * Each reply that can occur, but for the win, with the turn that follows it.
   * @returns {[Reply, Node][]}
   * @throws {BadTree}
   */
  children() {
    /** @type {[Reply, Node][]} */
    const children = [];
    for (let common = 0; common <= this.#reader.pegs; common++) {
      for (let black = 0; black <= common; black++) {
        const white = common - black;
        const child = this.#reader.occurs(this.#place, replyIndex(black, white)) && this.child(black, white);
        if (child) children.push([[black, white], child]);
      }
    }
    // Counts that add up keep a walk of the whole tree in proportion to its secrets.
    const counted = children.reduce((sum, [, child]) => sum + child.remaining, Number(this.couldBeSecret));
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
    this.symbols = reader.symbols;
  }

  /**
   * The first turn.
   * @returns {Node}
   */
  root() {
    return this.#reader.node(0);
  }

  /**
   * The turn that follows a history, or null after a win.
   * @param {History} history
   * @returns {Node | null}
   * @throws {OffTree | ImpossibleReply | BadTree}
   */
  node(history = []) {
    /** @type {Node | null} */
    let node = this.root();
    for (const [guess, [black, white]] of history) {
      if (!node) throw new OffTree(`the game was won before ${guess}`);
      if (guess !== node.guess && guess.toUpperCase() !== node.guess.toUpperCase()) {
        throw new OffTree(`the tree plays ${node.guess} here, not ${guess}`);
      }
      node = node.child(black, white);
    }
    return node;
  }

  /**
   * As `node`, but gives only the guess.
   * @param {History} history
   * @returns {string | null}
   */
  nextGuess(history = []) {
    return this.node(history)?.guess ?? null;
  }

  /**
   * A new game.
   * @returns {Cursor}
   */
  cursor() {
    return new Cursor(this);
  }
}

/** One game, for callers that keep no history. */
export class Cursor {
  #book;
  /** @type {Node | null} */
  #node = null;

  /** @param {Book} book */
  constructor(book) {
    this.#book = book;
    this.start();
  }

  /** Go back to the first guess. */
  start() {
    this.#node = this.#book.root();
  }

  /**
   * What to play now, or null after a win.
   * @returns {string | null}
   */
  guess() {
    return this.#node?.guess ?? null;
  }

  /**
   * Move on, and give the next guess. After an error the cursor is where it was.
   * @param {number} black
   * @param {number} white
   * @returns {string | null}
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
 * @returns {Book}
 * @throws {BadTree}
 */
export function fromBytes(bytes) {
  return new Book(new Reader(new Uint8Array(bytes)));
}
