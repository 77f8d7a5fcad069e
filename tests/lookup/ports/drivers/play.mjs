// Play every secret on an exported tree, and print a tally.
import { book } from "./solver.mjs";

const [symbols, pegs, noRepeats] = process.argv.slice(2);

function score(guess, secret) {
  const count = (code, symbol) => code.split(symbol).length - 1;
  const black = [...guess].filter((symbol, peg) => symbol === secret[peg]).length;
  const common = [...new Set(guess)].reduce((sum, s) => sum + Math.min(count(guess, s), count(secret, s)), 0);
  return [black, common - black];
}

let secrets = [""];
for (let peg = 0; peg < pegs; peg++) {
  const unused = (code) => [...symbols].filter((symbol) => noRepeats === "0" || !code.includes(symbol));
  secrets = secrets.flatMap((code) => unused(code).map((symbol) => code + symbol));
}

const game = book.cursor();
let [guesses, digest] = [0, 0];
for (const secret of secrets) {
  game.start();
  for (let guess = game.guess(); guess; guess = game.reply(...score(guess, secret)), guesses++) {
    for (const symbol of guess) digest = (digest * 31 + symbol.charCodeAt(0)) % 65536;
  }
}
console.log(`${secrets.length} ${guesses} ${digest}`);
