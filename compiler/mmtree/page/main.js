// The address gives a position, and a view draws it afresh after every move.
//
// A view is a function of one object. That holds the `tree`, the `place` and `position` that the address gives, and
// the `state`: all that is too brief for an address, such as half a reply. `update` changes the state. `go` makes a
// move, which changes the address and clears the state. The view gives its `content` and a `status` to be spoken. It
// may add `onKey`, which says whether it took the key, `onShow`, a `timer`, and `reveal`, which scrolls after a move.

import { VIEWS, addressOf, followAddress, readAddress } from "address.js";
import { drawRulesForm, marked, menus, showRulesForm } from "chooser.js";
import { button, byId, capital, element, focusHome, note, prompt, redraw } from "dom.js";
import { explore } from "explore.js";
import { figures } from "figures.js";
import { guess } from "guess.js";
import { isBrowsing, listen, wasTapped } from "keyboard.js";
import { play } from "play.js";
import { after, recall, remember, resume, setAddress } from "record.js";
import { isRightToLeft } from "rules.js";
import { building, forgetFailures, load, trees } from "trees.js";
import { watch } from "watch.js";

let state, recalled, shown, timer;

function visit(place, { replace = false, ...fresh } = {}) {
  setAddress(place, replace);
  arrive({ wasTapped, ...fresh });
}

function arrive(fresh) {
  [state, recalled] = [fresh, recall()];
  forgetFailures();
  render();
}

function update(changes) {
  state = { ...state, ...changes };
  render();
}

function render() {
  const asked = readAddress(trees, Boolean(building));
  const loading = load(asked.place.source, render);
  const { tree } = loading;
  const followed = loading.isReady ? followAddress(asked.place, tree) : { place: asked.place, faults: [] };
  const { position, secret } = followed;
  const place = { ...followed.place, ...recalled };
  const faults = state.faults ?? [...asked.faults, ...followed.faults];
  // Which game some rules give, and so where it was left, is known only once they are built.
  if (state.isResuming && tree) return visit(resume(place, tree), { replace: true });
  // A new secret must be in the address, or the next redraw would pick another.
  if (place.seed !== asked.place.seed && place.seed) return visit(place, { ...state, replace: true, faults });
  if (!state.isResuming) remember(place, tree);

  const go = (changes, fresh) => {
    visit(after(place, changes, state.refused), fresh);
    shown.reveal?.();
  };
  const view = { tree, place, position, secret, state, go, update };
  shown = position ? { play, guess, watch, explore }[place.view](view) : waiting(loading);
  const hadFocus = document.activeElement !== document.body;
  const top = state.isComparing && figuresTop();
  drawFrame(tree, place, faults);
  redraw(byId("view"), shown.content);
  if (byId("status").textContent !== shown.status) byId("status").textContent = shown.status;
  // The keyboard keeps its place, or else goes to where the game goes on.
  if (hadFocus && document.activeElement === document.body) focusHome();
  shown.onShow?.();
  // The figures stay where they were clicked, though the view above them changes its height as it loads.
  if (state.isComparing) scrollBy(0, figuresTop() - top);
  state.isComparing &&= !position;
  clearTimeout(timer);
  if (shown.timer) timer = setTimeout(shown.timer.then, shown.timer.ms);
}

const figuresTop = () => byId("figures").getBoundingClientRect().top;

/** The view while a tree is on its way, or has failed to come. */
function waiting({ tree, error, isFinal }) {
  const [doing, failure] = tree
    ? [`Loading ${tree.name}…`, `${tree.name} could not be loaded`]
    : ["Building the tree…", "The tree could not be built"];
  const remedies = [
    !isFinal && button("retry", "Try again", () => arrive(state), "primary"),
    !tree && button("amend", "Change the rules", showRulesForm),
  ];
  const content = error
    ? [prompt(failure), note(`${capital(error)}.`), element("div.entry", {}, remedies)]
    : [prompt(doing), element("progress", { "aria-label": doing })];
  return { content: element("div.card.waiting", {}, content), status: error ? `${failure}: ${error}` : doing };
}

/** All that surrounds the view. */
function drawFrame(tree, place, faults) {
  const choose = (other, fresh) => {
    if (other && other !== tree) visit(resume(place, other), fresh);
    else render();
    if (isBrowsing) return;
    if (other) focusHome();
    else showRulesForm();
  };
  const compare = (other) => choose(other, { isComparing: true });
  const build = (source) => {
    visit({ source, view: place.view, isWatched: place.isWatched }, { isResuming: true });
    scrollTo(0, 0);
    focusHome();
  };
  const tabs = Object.entries(VIEWS).map(([view, label]) => {
    const [target, fresh] = behindTab(view, tree, place);
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      visit(target, fresh);
    };
    return element(
      "a",
      { id: view, href: addressOf(target), "aria-current": view === place.view && "page", onclick },
      label,
    );
  });
  const dismiss = button("continue", "Go on from here", () => visit(place, { replace: true }));
  document.title = tree ? `${marked(tree)} · mmtree` : "mmtree";
  document.body.style.setProperty("--pegs", tree?.rules.pegs ?? 4);
  document.body.style.setProperty("--direction", tree && isRightToLeft(tree) ? "rtl" : "ltr");
  if (building) drawRulesForm(place.source, tree, build);
  redraw(byId("chooser"), menus(tree, choose));
  redraw(byId("tabs"), tabs);
  redraw(byId("figures"), tree && figures(tree, compare));
  redraw(byId("notice"), faults.length > 0 && [element("p", {}, faults.join(" ")), dismiss]);
}

/** The place that a view's tab leads to, and the state to start with. */
function behindTab(view, tree, from) {
  const { source, history, secret } = from;
  if (view === from.view) return [from, { isResuming: state.isResuming }];
  if (view === "explore" && from.view === "watch" && secret) return [{ source, view, history, isWatched: true }];
  return tree ? [resume({ view }, tree)] : [{ source, view }, { isResuming: true }];
}

addEventListener("popstate", () => arrive({}));
// A run waits while a menu is in use.
for (const type of ["pointerdown", "focusin"]) {
  byId("chooser").addEventListener(type, () => state.isRunning && update({ isRunning: false }));
}
listen((key) => shown.onKey?.(key));
arrive({});
