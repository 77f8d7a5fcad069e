/** A reply, as this tree's feedback rule has it. */
export type Reply = [black: number, white: number];
/** A guess and its reply, or plain text such as "1122=1,0". */
export type Turn = readonly [guess: string, reply: Readonly<Reply>] | string;
/** Turns, or all of them as one text. */
export type History = readonly Turn[] | Iterable<Turn> | string;

/** The file is foreign, damaged, or newer than this reader. */
export interface BadTree extends Error {
  name: "BadTree";
}
/** The history holds a guess that the tree would not have made. */
export interface OffTree extends Error {
  name: "OffTree";
}
/** No secret gives this reply at this point of the game. */
export interface ImpossibleReply extends Error {
  name: "ImpossibleReply";
  /** From `hint`: the first turn, counted from 1, after which no secret fits. */
  turn?: number;
}

/** One turn of a game. */
export interface Node {
  guess: string;
  remaining: number;
  couldBeSecret: boolean;
  /** The turn after this reply, or null for a win. */
  child(black: number, white: number): Node | null;
  child(reply: Readonly<Reply>): Node | null;
  /** Each reply that can occur, but for the win, with the turn that follows it. */
  children(): [Reply, Node][];
}

/** One game, for callers that keep no history. */
export interface Cursor {
  start(): void;
  /** What to play now, or null after a win. */
  guess(): string | null;
  /** Move on, and give the next guess. */
  reply(black: number, white: number): string | null;
  reply(reply: Readonly<Reply>): string | null;
}

export interface Rules {
  pegs: number;
  symbols: string;
  blanks: boolean;
  noRepeats: boolean;
  guessRepeats: boolean;
  noLeadingZero: boolean;
  feedback: string;
  secrets: string[] | null;
  /** Those that are legal besides the `secrets`. */
  guesses: string[] | "all" | null;
}

/** In place of a book: the rules that differ from the classic game's. */
export type SomeRules = Partial<Omit<Rules, "secrets" | "guesses">> & {
  colors?: number;
  secrets?: readonly string[] | null;
  guesses?: readonly string[] | "all" | null;
};

/** A tree, read in place. */
export interface Book {
  pegs: number;
  symbols: string;
  feedback: string;
  /** Every reply in range, the win last. */
  replies: Reply[];
  rules(): Rules;
  root(): Node;
  /** The turn that follows a history, or null after a win. */
  node(history?: History): Node | null;
  nextGuess(history?: History): string | null;
  cursor(): Cursor;
}

export interface Hint {
  /** What to play, or null after a win. */
  guess: string | null;
  remaining: number;
  largestPart: number;
  couldBeSecret: boolean;
  source: "tree" | "computed" | "solved";
  turn: number;
  strategy: string;
  /** Whether only a sample of the guesses was tried. */
  sampled: boolean;
  /** Under a limit on the guesses: whether following the hints is sure to win within it. */
  sureWin?: boolean;
}

export declare const BadTree: { new (message?: string): BadTree };
export declare const OffTree: { new (message?: string): OffTree };
export declare const ImpossibleReply: { new (message?: string): ImpossibleReply };
export declare const Node: { new (...parts: never[]): Node };
export declare const Cursor: { new (book: Book): Cursor };
export declare const Book: { new (...parts: never[]): Book };

/** The exported tree. */
export declare const book: Book;
/** Open a copy of the bytes of a .msgpack tree, and check them all. */
export declare const fromBytes: (bytes: Uint8Array | ArrayBuffer) => Book;
/** The next guess after any history. With `consistent`, it could be the secret; `hard` is Wordle's hard mode. */
export declare const hint: (
  book: Book | SomeRules,
  history?: History,
  options?: { consistent?: boolean; hard?: boolean; maxGuesses?: number },
) => Hint;
/** The secrets that fit a history, in order. */
export declare const secrets: (book: Book | SomeRules, history?: History) => string[];
/** The reply that `guess` earns against `secret`, under this tree's feedback rule or the one named. */
export declare const score: {
  (guess: string, secret: string): Reply;
  (guess: string, secret: string, feedback: string): [black: number, white: number] | number | string;
};
