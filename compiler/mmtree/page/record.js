// What the person has done: where each view left each game, and the moves that led there.
//
// Beside the fields of its address, a place has its `past`, the earlier positions that Undo goes back through. All this
// is kept in the browser's history, so it follows Back and outlasts a reload.

import { addressOf } from "address.js";
import { treeOf } from "trees.js";

const MAX_PAST = 200;

let left = [];

// The game of a tree that is being built is known only later.
const gameOf = ({ game, source }) => game ?? treeOf(source)?.game;

/** Where a view left a game. Explore keeps none of its own, and shows Play's. */
const leftAt = (view, place) =>
  left.findLast((each) => each.view === view.replace("explore", "play") && gameOf(each) === gameOf(place));

/** The past of the address. One that was typed, or came from a link, has none. */
export function recall() {
  left = history.state?.left ?? left;
  return history.state?.past ?? [];
}

export function setAddress(place, replace) {
  const address = location.pathname + addressOf(place);
  const isSame = address === location.pathname + location.search + location.hash;
  history[replace || isSame ? "replaceState" : "pushState"]({ left, past: place.past }, "", address);
}

export function remember(place, tree) {
  const entry = { ...place, view: place.view.replace("explore", "play"), game: tree?.game };
  const last = leftAt(entry.view, entry);
  // Browsing changes no game. Only a link to Explore can give Play its first.
  if (place.view === "explore" && (last || place.secret || place.past.length)) return;
  left = [...left.filter((each) => each !== last), entry];
}

/** The place after a move. */
export function after(place, changes) {
  const { source, history, guess, past } = place;
  return { ...place, past: [...past, { source, history, guess }].slice(-MAX_PAST), ...changes };
}

/** Where the view of a place takes up a tree: where it left that game, if it has shown it before. */
export function resume(place, { source, name, game }) {
  const wanted = { source, view: place.view };
  const isExploring = place.view === "explore" && place.history?.length > 0 && gameOf(place) === game;
  const last = isExploring ? place : leftAt(place.view, wanted);
  if (!last?.history?.length || treeOf(last.source)?.name === name) return { ...last, ...wanted };
  // A change of strategy is a move. Where the tree cracks a secret, the new one does so by other guesses.
  return after(last, last.secret && place.view !== "guess" ? { ...wanted, history: [] } : wanted);
}
