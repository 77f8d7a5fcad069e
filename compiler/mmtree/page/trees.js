// The trees on offer, and their loading. A tree is its description from /v1/trees, and more once it is loaded.

import { byId } from "dom.js";
import { feedbackOf } from "feedback.js";
import { fromBytes } from "mmtree.js";
import { Position } from "position.js";

const DAMAGED = { error: "what arrived is not a whole tree" };

const offer = JSON.parse(byId("offer").textContent);
const loads = new Map();

export const trees = offer.trees.map((tree) => ({ ...tree, source: { tree: tree.name } }));

/** What the service can build, or null: its `strategies` and `feedback` rules, and its `limits` as a sentence. */
export const building = offer.building;

const keyOf = (source) => String(new URLSearchParams(source));

/** The tree of a source, unless it has yet to be built. */
export const treeOf = (source) =>
  loads.get(keyOf(source))?.tree ?? trees.find((tree) => keyOf(tree.source) === keyOf(source));

/**
 * A source's `tree`, with a `start` once it is loaded, and any `error`, which `isFinal` if asking again cannot help.
 * `then` is called when either comes.
 */
export function load(source, then) {
  if (!loads.has(keyOf(source))) {
    const state = { tree: treeOf(source) };
    loads.set(keyOf(source), state);
    const fail = (error) => Object.assign(state, error instanceof Error ? DAMAGED : error);
    fetchTree(state, source).catch(fail).then(then);
  }
  return loads.get(keyOf(source));
}

/** So that each is asked for again when it is next wanted. */
export function forgetFailures() {
  for (const [key, { error }] of loads) if (error) loads.delete(key);
}

async function fetchTree(state, source) {
  const tree = (state.tree ??= await build(source));
  if (tree.start) return;
  tree.book = fromBytes(await (await get(tree.file)).arrayBuffer());
  tree.lists = tree.book.rules();
  tree.feedback = feedbackOf(tree);
  tree.start = new Position(tree);
}

async function build(source) {
  const tree = await (await get(`v1/build?${keyOf(source)}`)).json();
  // Another strategy may have stood in for a search, and a link names the one that did.
  tree.source = source.strategy ? { ...source, strategy: tree.strategy } : source;
  if (!trees.some(({ name }) => name === tree.name)) trees.push(tree);
  return trees.find(({ name }) => name === tree.name);
}

async function get(address) {
  const response = await fetch(address).catch(() => null);
  if (!response) throw { error: "the server could not be reached" };
  if (response.ok) return response;
  if (response.status === 404) throw { error: "the server no longer offers it: reload the page", isFinal: true };
  const { error = `the server answered ${response.status}` } = await response.json().catch(() => ({}));
  throw { error: error.replaceAll("`", ""), isFinal: [400, 422].includes(response.status) };
}
