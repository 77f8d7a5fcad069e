// The address holds the position: #tree=classic/minimax&view=watch&secret=3632&history=1122=1,0+1344=0,1
//
// A place is an address as an object. Its `source` is a tree's name, or the rules of a tree to build, as fields.
// Reading gives the nearest place that exists, and the `faults`: a sentence for each thing that was not as written.

import { shortReply } from "pegs.js";
import { TOO_LARGE, canLeave, crack, replyTo } from "position.js";
import { randomSeed, secretOf, spelledBy, whyNotWhole } from "rules.js";

export const VIEWS = { play: "Play", guess: "You guess", watch: "Watch", explore: "Explore" };
// The fields that only some views have.
const OWN_FIELDS = { play: "guess", guess: "secret seed gave_up", watch: "secret", explore: "guess secret" };
const COUNTS = ["pegs", "colors"];
const SWITCHES = ["no_repeats", "guess_repeats", "blanks", "no_leading_zero", "gave_up"];
const FIELDS = ["tree", "view", "secret", "seed", "history", "guess", ...COUNTS, ...SWITCHES, "feedback", "strategy"];
const USUAL_TREE = "classic/minimax";
const MAX_TURNS = 100;

export function addressOf({ source, view, secret, seed, history = [], guess, gave_up }) {
  const turns = history.map((turn) => turn.join("=")).join(" ");
  const all = { ...source, view, secret, seed, history: turns, guess, gave_up };
  const fields = Object.entries(all).filter(([, value]) => value);
  // These three need no escape, and people read them.
  return `#${new URLSearchParams(fields)}`.replace(/%2F|%3D|%2C/g, decodeURIComponent);
}

/** All that can be read before the tree is loaded. */
export function readAddress(trees, canBuild) {
  const faults = [];
  const { tree, view: named, secret, seed, history = "", guess, gave_up, ...rules } = readFields(faults);
  const likely = seed ? "guess" : secret ? "watch" : "play";
  const view = (named && nearest(named, Object.keys(VIEWS))) ?? likely;
  if (named && named !== view) faults.push(`There is no view “${named}”, so this is ${VIEWS[view]}.`);
  const place = { view, history: (history.match(/\S+/g) ?? []).map((word) => word.split("=")) };
  for (const [name, value] of Object.entries({ secret, seed, guess, gave_up })) {
    if (OWN_FIELDS[view].includes(name)) place[name] = value;
    else if (value) faults.push(`${VIEWS[view]} has no use for “${name}”, so that is left out.`);
  }
  const hasRules = Object.keys(rules).length > 0;
  if (hasRules && canBuild && !tree) return { place: { ...place, source: rules }, faults };
  const name = nearestTree(tree ?? USUAL_TREE, trees);
  if (tree && tree !== name) faults.push(`This page has no tree “${tree}”, so it shows ${name}.`);
  if (hasRules) {
    const cause = canBuild ? "A tree has its own rules" : "This page builds no trees";
    faults.push(`${cause}, so it shows ${name} and leaves out ${Object.keys(rules).join(", ")}.`);
  }
  return { place: { ...place, source: { tree: name } }, faults };
}

function readFields(faults) {
  // Other sites add fields of their own after a "?".
  const query = [...new URLSearchParams(location.search)].filter(([name]) => nearest(name, FIELDS));
  if (query.length) faults.push("The position belongs after “#” in the address, not after “?”.");
  const fields = {};
  for (const [name, value] of [...query, ...new URLSearchParams(location.hash.slice(1))]) {
    const field = nearest(name, FIELDS);
    if (!field) faults.push(`The address has no field “${name}”, so that is left out.`);
    else if (field !== name) faults.push(`The address has no field “${name}”, so that is read as “${field}”.`);
    if (field in fields) faults.push(`The address gives “${field}” twice, and the last counts.`);
    if (field && value) fields[field] = readValue(field, value, faults);
  }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));
}

/** A count is its digits, and a switch is true or else left out. The spellings are those that the service takes. */
function readValue(field, text, faults) {
  const refuse = (wanted) => {
    faults.push(`“${field}” takes ${wanted}, not “${text}”, so that is left out.`);
    return null;
  };
  if (COUNTS.includes(field)) return /^\s*0*(\d+)(\.0+)?\s*$/.exec(text)?.[1] ?? refuse("a whole number");
  if (!SWITCHES.includes(field)) return text;
  if (/^(true|yes|on|[ty1])$/i.test(text)) return "true";
  return /^(false|no|off|[fn0])$/i.test(text) ? null : refuse("true or false");
}

function nearestTree(name, trees) {
  const names = trees.map((tree) => tree.name);
  if (names.includes(name)) return name;
  const [game, strategy] = USUAL_TREE.split("/");
  const typed = name.toLowerCase().replace("knuth", strategy);
  const games = names.map((each) => each.split("/")[0]);
  const part = nearest(typed.split("/")[0], games);
  const sibling = names[games.indexOf(part)];
  const likely = [nearest(typed, names), `${game}/${typed}`, `${part}/${strategy}`, sibling, USUAL_TREE, names[0]];
  return likely.find((each) => names.includes(each));
}

/** The word that `typed` is, or misspells by a slip or two. */
function nearest(typed, words) {
  const slips = words.map((word) => editDistance(typed.toLowerCase().slice(0, 200), word.toLowerCase()));
  const least = Math.min(...slips);
  return least <= Math.min(2, typed.length / 2) ? words[slips.indexOf(least)] : undefined;
}

function editDistance(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, length) => length);
  for (const letter of one) {
    const above = row;
    row = [above[0] + 1];
    for (let at = 0; at < other.length; at++) {
      row.push(Math.min(row[at] + 1, above[at + 1] + 1, above[at] + (letter !== other[at])));
    }
  }
  return row.at(-1);
}

/** The rest of the reading, with the tree at hand. It gives the `position` too, and the `secret` in play. */
export function followAddress(asked, tree) {
  const faults = [];
  const place = { source: tree.source, view: asked.view, gave_up: asked.gave_up };
  const [search] = /optimal|lookahead/.exec(asked.source.strategy?.toLowerCase()) ?? [];
  if (search && search !== tree.strategy) {
    faults.push(`In this game ${search} would take the server too long, so this is the tree of ${tree.strategy}.`);
  }
  const field = (name) => {
    const { code, fault } = readCode(tree, asked[name], name);
    if (fault) faults.push(`${asked[name]} cannot be a ${name} in this game. ${fault}.`);
    return fault ? undefined : code;
  };
  if (asked.secret) place.secret = field("secret");
  if (asked.guess) place.guess = field("guess");
  if (place.view === "guess" && !place.secret) place.seed = /^\d{1,20}$/.test(asked.seed) ? asked.seed : randomSeed();
  if (asked.seed && place.secret) faults.push("The address gives a secret, so its seed is left out.");
  else if (asked.seed && asked.seed !== place.seed) {
    faults.push(`The seed “${asked.seed}” is not a number of up to 20 digits, so this is a new secret.`);
  }
  const secret = place.seed ? secretOf(tree, place.seed) : place.secret;

  let position = tree.start;
  for (const [index, turn] of asked.history.entries()) {
    const { guess, reply, fault } = readTurn(turn, position, place.view, secret);
    if (fault) {
      faults.push(`${fault}. The game stops before turn ${index + 1} of the address, ${turn.join("=")}.`);
      place.guess = undefined;
      break;
    }
    position = position.after(guess, reply);
  }
  if (place.view === "explore" && secret && !asked.history.length) position = crack(position, secret);
  if (position.isWon) place.guess = undefined;
  if (place.guess && !canLeave(tree) && !position.isOnTree(place.guess)) {
    faults.push(`${TOO_LARGE}.`);
    place.guess = undefined;
  }
  return { place: { ...place, history: position.history }, position, secret, faults };
}

function readCode(tree, text, role) {
  const { code, fault } = spelledBy(tree, text, role);
  return { code, fault: fault ?? whyNotWhole(tree, code, role) };
}

function readTurn([text, given, ...rest], position, view, secret) {
  const { tree, history } = position;
  const { code: guess, fault } = readCode(tree, text, "guess");
  const reply = given?.toUpperCase();
  const stop = (fault) => ({ fault });
  if (history.at(-1)?.[1] === tree.feedback.win) return stop(`The game was won on turn ${history.length}`);
  if (history.length === MAX_TURNS) return stop(`A game has at most ${MAX_TURNS} turns`);
  if (!reply || rest.length) return stop(`A turn is a guess and its reply, such as ${tree.first}=${tree.feedback.win}`);
  if (fault) return stop(fault);
  if (!tree.feedback.has(reply)) return stop(`${given} is not a reply in this game`);
  if (!canLeave(tree) && !position.isOnTree(guess)) return stop(TOO_LARGE);
  if (view === "watch" && !secret) return stop("No secret is set");
  if (view === "watch" && !position.isOnTree(guess)) {
    return stop(`The tree plays ${position.hint.guess} there, not ${guess}`);
  }
  const earned = secret && replyTo(tree, guess, secret);
  if (!secret || earned === reply) return { guess, reply };
  return stop(`Against ${view === "guess" ? "this secret" : secret}, ${guess} scores ${shortReply(tree, earned)}`);
}
