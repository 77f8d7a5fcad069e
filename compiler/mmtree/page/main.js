// The address gives a position, and a view draws it afresh after every move.
//
// A view is a function of (position, go). It gives its `content`, a `status` to be spoken, and `onKey`, which
// says whether it took the key. It may add `onShow` and `onLeave`, or give only a `redirect`. It marks its main
// controls with `data-home`, or has a primary button.

import { addressOf, readAddress } from "address.js";
import { element } from "dom.js";
import { explore } from "explore.js";
import { chooser, figures } from "figures.js";
import { follow, legalStart } from "game.js";
import { fromBytes } from "mmtree.js";
import { play } from "play.js";
import { watch } from "watch.js";

const VIEWS = new Map(Object.entries({ play, watch, explore }));
const USUAL_TREE = "classic/minimax";

const byId = (id) => document.getElementById(id);
const trees = JSON.parse(byId("trees").textContent);
const books = new Map();
let shown = null;

function render({ running = false } = {}) {
  shown?.onLeave?.();
  shown = null;
  const asked = readAddress();
  const named = (name) => trees.find((tree) => tree.name === name);
  const tree = named(asked.tree) ?? named(USUAL_TREE) ?? trees[0];
  if (!books.has(tree)) return load(tree);

  const { turns, nodes } = follow(books.get(tree), asked.history);
  const secret = legalStart(tree.rules, asked.secret);
  const here = { tree: tree.name, view: VIEWS.has(asked.view) ? asked.view : "play", secret, history: turns };
  const go = ({ running, ...changes }, { replace = false } = {}) => {
    history[replace ? "replaceState" : "pushState"](null, "", addressOf({ ...here, ...changes }));
    render({ running });
  };
  const view = VIEWS.get(here.view)({ tree, secret, history: turns, nodes, node: nodes.at(-1), running }, go);
  if (view.redirect) go(view.redirect, { replace: true });
  else show(view, tree, here, go);
  byId("notice").textContent = complaint(asked, here);
}

async function load(tree) {
  byId("view").inert = true;
  try {
    const response = await fetch(tree.file);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    books.set(tree, fromBytes(await response.arrayBuffer()));
  } catch (error) {
    byId("notice").textContent = `${tree.name} could not be loaded: ${error.message}. Reload the page to try again.`;
    return;
  }
  render();
}

function show(view, tree, here, go) {
  const focused = document.activeElement.id;
  const choose = ({ name, game }) => go({ tree: name, history: [], secret: game === tree.game ? here.secret : "" });
  const tabs = [...VIEWS.keys()].map((name) => {
    const tab = { id: name, href: addressOf({ ...here, view: name }), "aria-current": name === here.view && "page" };
    return element("a", tab, name[0].toUpperCase() + name.slice(1));
  });
  document.title = `${tree.name} · mmtree`;
  document.body.style.setProperty("--pegs", tree.rules.pegs);
  byId("chooser").replaceChildren(...chooser(tree, trees, choose));
  byId("tabs").replaceChildren(...tabs);
  byId("figures").replaceChildren(...figures(tree, trees, choose));
  byId("view").replaceChildren(view.content);
  byId("view").inert = false;
  byId("status").textContent = view.status;
  shown = view;
  view.onShow?.();
  // The keyboard keeps its place, or else goes to where the game goes on.
  const home = document.querySelector("[data-home] button, #view .primary");
  if (focused) (byId(focused) ?? home).focus({ preventScroll: true });
}

/** What in the address could not be followed, if anything. */
function complaint(asked, here) {
  if (asked.tree && asked.tree !== here.tree) return `This page has no tree ${asked.tree}, so it shows ${here.tree}.`;
  if (asked.secret.length > here.secret.length) return `${asked.secret} cannot be a secret in this game.`;
  const kept = here.history.length;
  return asked.history.length > kept ? `Turn ${kept + 1} in the address is not on this tree, so it stops there.` : "";
}

addEventListener("popstate", () => render());
addEventListener("keydown", (event) => {
  const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select");
  if (!isTaken && shown?.onKey(event.key)) event.preventDefault();
});
render();
