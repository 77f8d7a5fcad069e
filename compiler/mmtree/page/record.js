// What the person has done: where each view left each game, and the moves that led there.
//
// Beside the fields of its address, a place has its `past`, the earlier positions that Undo goes back through, and says
// whether it `isWatched`. All this is kept in the browser's history, so it follows Back and outlasts a reload.

import { addressOf } from "address.js";
import { treeOf } from "trees.js";

const MAX_PAST = 200;

let left = [];

// Play and Explore share their game, except while Explore shows one from Watch.
const ownerOf = ({ view, isWatched }) => (view === "explore" && !isWatched ? "play" : view);
// The game of a tree that is being built is known only later.
const gameOf = ({ game, source }) => game ?? treeOf(source)?.game;
const isSameGame = (one, other) => ownerOf(one) === ownerOf(other) && gameOf(one) === gameOf(other);

/** What the record adds to the address. An address that was typed, or came from a link, has no past. */
export function recall() {
  left = history.state?.left ?? left;
  const { past = [], isWatched } = history.state ?? {};
  return { past, isWatched };
}

export function setAddress(place, replace) {
  const address = location.pathname + addressOf(place);
  const isSame = address === location.pathname + location.search + location.hash;
  const { past = [], isWatched } = place;
  history[replace || isSame ? "replaceState" : "pushState"]({ left, past, isWatched }, "", address);
}

export function remember(place, tree) {
  const entry = { ...place, game: tree?.game };
  left = [...left.filter((each) => !isSameGame(each, entry)), entry];
}

/** The place after a move. A reply that stood `refused` is part of what Undo brings back. */
export function after(place, changes, refused) {
  const { source, history, guess, past } = place;
  return { ...place, past: [...past, { source, history, guess, refused }].slice(-MAX_PAST), ...changes };
}

/** Where a view takes up a tree: where it left that game, if it has shown it before. */
export function resume({ view, isWatched }, { source, name }) {
  const wanted = { source, view, isWatched };
  const last = left.findLast((each) => isSameGame(each, wanted));
  if (!last?.history?.length || treeOf(last.source)?.name === name) return { ...last, ...wanted };
  // A change of strategy is a move. In Watch, the new one cracks the same secret by other guesses.
  return after(last, view === "watch" ? { ...wanted, history: [] } : wanted);
}
