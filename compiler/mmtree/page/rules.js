// Which codes a game allows, and the words that its players use. A `role` is "secret" or "guess".

import { counted, number } from "dom.js";
import { _inCapitals } from "mmtree.js";

const COUNTS = {
  pegs: [["black", "black"], ["white", "white"]],
  bulls: [["bull", "bulls"], ["cow", "cows"]],
  hits: [["hit", "hits"], ["blow", "blows"]],
};
// Multiples of the golden ratio spread evenly between 0 and 1. This is that ratio in 64 bits, and its inverse there.
const GOLDEN = 0x9e3779b97f4a7c15n;
const GOLDEN_INVERSE = 0xf1de83e19937733dn;

/** A game with no colours is played with letters. */
export const isWordGame = ({ colors }) => !Object.keys(colors).length;

export const isRightToLeft = ({ rules }) =>
  /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u.test(rules.alphabet);

/** What the game calls a `peg`, the `symbol` on it, and the two `counts` of a reply, in the singular and plural. */
export function termsOf(tree) {
  const { symbols, no_repeats, feedback } = tree.rules;
  const hasDigits = /^\d{10}$/.test(symbols);
  const peg = hasDigits ? "digit" : isWordGame(tree) ? "letter" : "peg";
  let counts = COUNTS.pegs;
  if (hasDigits && no_repeats && feedback === "black-white") counts = COUNTS.bulls;
  if (tree.game === "hit-and-blow") counts = COUNTS.hits;
  return { peg, symbol: peg === "peg" ? "colour" : peg, counts };
}

/** What a secret may be, as a sentence. */
export function describeSecret(tree) {
  const { rules, secrets } = tree;
  const { peg, symbol } = termsOf(tree);
  const pegs = counted(rules.pegs, peg);
  if (rules.has_lists) return `A secret is one of ${number(secrets)} listed ${listed(tree)}s of ${pegs}.`;
  const choice = peg === "digit" ? "" : `, from ${counted([...rules.symbols].length, symbol)}`;
  const repeats = rules.guess_repeats ? "No repeats, except in a guess." : "No repeats.";
  return [
    `A secret is ${pegs}${choice}${rules.blanks ? " and the blank, _" : ""}.`,
    rules.no_repeats ? ` ${repeats}` : " Repeats are allowed.",
    rules.no_leading_zero ? " No code starts with 0." : "",
  ].join("");
}

/** Such as "4 pegs, 6 colours, no repeats". It tells games apart, where a list's name is only a checksum. */
export function summaryOf(tree) {
  const { rules } = tree;
  const { peg, symbol } = termsOf(tree);
  const pegs = counted(rules.pegs, peg);
  if (rules.has_lists) return `${counted(tree.secrets, listed(tree))} of ${pegs}`;
  const clauses = [
    pegs,
    peg !== "digit" && counted([...rules.symbols].length, symbol),
    rules.blanks && "blanks",
    rules.no_repeats && (rules.guess_repeats ? "repeats only in guesses" : "no repeats"),
    rules.no_leading_zero && "no leading 0",
    rules.feedback !== "black-white" && `${rules.feedback} replies`,
  ];
  return clauses.filter(Boolean).join(", ");
}

const listed = (tree) => (isWordGame(tree) ? "word" : "code");

/** Why a code that begins with `start` may not go on with `symbol`, or null if it may. */
export function whyNotNext(tree, start, symbol, role) {
  const { rules } = tree;
  const terms = termsOf(tree);
  if ([...start].length === rules.pegs) return `A ${role} has ${counted(rules.pegs, terms.peg)}`;
  if (!rules.alphabet.includes(symbol)) return `This game has no ${terms.symbol} ${symbol}`;
  const mayRepeat = !rules.no_repeats || (role === "guess" && rules.guess_repeats);
  if (!mayRepeat && start.includes(symbol)) return `A ${role} may not repeat ${symbol}`;
  return rules.no_leading_zero && start + symbol === "0" ? `A ${role} may not start with 0` : null;
}

/** Why a code that `spelledBy` gave is not yet a whole, legal one, or null if it is. */
export function whyNotWhole(tree, code, role) {
  const { secrets, guesses } = tree.lists;
  if ([...code].length < tree.rules.pegs) return `A ${role} has ${counted(tree.rules.pegs, termsOf(tree).peg)}`;
  if (!secrets || secrets.includes(code)) return null;
  if (role === "guess" && (guesses === "all" || guesses?.includes(code))) return null;
  return `${code} is not in the list of ${role === "guess" ? "guesses" : "secrets"}`;
}

/** The `code` that a text spells, in the game's own case, and the `fault` of any symbol left out. */
export function spelledBy(tree, text, role) {
  const alphabet = [...tree.rules.alphabet];
  let [code, fault] = ["", null];
  for (const typed of _inCapitals(tree.book, text)) {
    const own = alphabet.includes(typed) ? typed : alphabet.find((each) => _inCapitals(tree.book, each) === typed);
    if (!own && /[\s,]/.test(typed)) continue;
    const why = whyNotNext(tree, code, own ?? typed, role);
    if (!why) code += own;
    fault ??= why;
  }
  return { code, fault };
}

export const randomSeed = () => String(Math.floor(Math.random() * 1e9));

/** The secret that a seed stands for. It depends on the rules alone, so it outlasts a change of strategy. */
export function secretOf(tree, seed) {
  let fraction = BigInt(seed) * GOLDEN;
  const pick = (choices) => {
    fraction = BigInt.asUintN(64, fraction) * BigInt(choices.length);
    return choices[Number(fraction >> 64n)];
  };
  if (tree.lists.secrets) return pick(tree.lists.secrets);
  let secret = "";
  while (secret.length < tree.rules.pegs) secret += pick(symbolsAfter(tree, secret));
  return secret;
}

const symbolsAfter = (tree, code) => [...tree.rules.alphabet].filter((each) => !whyNotNext(tree, code, each, "secret"));

/** A seed that stands for this secret: the picks of `secretOf`, undone from the last. */
export function seedOf(tree, secret) {
  const unpick = (rest, choices, choice) => ((BigInt(choices.indexOf(choice)) << 64n) + rest) / BigInt(choices.length);
  const undoPeg = (rest, symbol, peg) => unpick(rest, symbolsAfter(tree, secret.slice(0, peg)), symbol);
  const [{ secrets }, half] = [tree.lists, 1n << 63n];
  const fraction = secrets ? unpick(half, secrets, secret) : [...secret].reduceRight(undoPeg, half);
  return String(BigInt.asUintN(64, fraction * GOLDEN_INVERSE));
}
