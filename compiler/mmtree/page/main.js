// The address gives a position, and a view draws it afresh after every move.
//
// A view is a function of one object. That holds the `tree`, the `place` and `position` that the address gives, and
// the `state`: all that is too brief for an address, such as half a reply. `update` changes the state. `go` makes a
// move, which changes the address and clears the state. The view gives its `content` and a `status` to be spoken. It
// may add `onKey`, which says whether it took the key, and a `timer`. With no board, it gives `onShow` and `inHand`.

import { VIEWS, addressOf, followAddress, readAddress } from "address.js";
import { showRow } from "board.js";
import { drawRulesForm, menus, showRulesForm, titleOf } from "chooser.js";
import { bringIntoView, button, byId, capital, element, focusHome, note, prompt, redraw } from "dom.js";
import { explore } from "explore.js";
import { figures } from "figures.js";
import { guess } from "guess.js";
import { DOUBLE_TAP_MS, isBrowsing, listen, tapped } from "keyboard.js";
import { play } from "play.js";
import { after, recall, remember, resume, setAddress } from "record.js";
import { isRightToLeft } from "rules.js";
import { building, forgetFailures, load, trees } from "trees.js";
import { watch } from "watch.js";

let state, past, shown, timer, scrollTimer;

function visit(place, { replace = false, ...fresh } = {}) {
  setAddress(place, replace);
  arrive({ wasTapped: tapped, ...fresh });
}

function arrive(fresh) {
  [state, past] = [fresh, recall()];
  forgetFailures();
  render();
}

function update(changes, isMove = false) {
  state = { ...state, ...changes };
  reveal(render, isMove);
}

const messagesShown = () => [...byId("view").querySelectorAll(".warning, .message")];

/**
 * The one rule of scrolling: the board comes into view after a move, and then each new message that `draw` brings.
 * Nothing moves under a finger: a tap on the board scrolls nothing, and one on its actions may be the first of several.
 */
function reveal(draw, isMove) {
  const seen = messagesShown().map(({ textContent }) => textContent);
  draw();
  const news = messagesShown().filter(({ textContent }) => !seen.includes(textContent));
  const parts = isMove ? [byId("board") ?? shown.inHand?.(), ...news] : news;
  if (!parts.length || state.isRunning) return;
  clearTimeout(scrollTimer);
  if (tapped === "actions") scrollTimer = setTimeout(() => parts.forEach(bringIntoView), DOUBLE_TAP_MS);
  else if (tapped !== "board") parts.forEach(bringIntoView);
}

function render() {
  const asked = readAddress(trees, Boolean(building));
  const loading = load(asked.place.source, render);
  const { tree } = loading;
  const followed = tree?.start ? followAddress(asked.place, tree) : { place: asked.place, faults: [] };
  const { position, secret } = followed;
  const place = { ...followed.place, past };
  const faults = state.faults ?? [...asked.faults, ...followed.faults];
  // Which game some rules give, and so where it was left, is known only once they are built.
  if (state.isResuming && tree) return visit(resume(place, tree), { replace: true, faults });
  // A new secret must be in the address, or the next redraw would pick another.
  if (place.seed !== asked.place.seed && place.seed) return visit(place, { ...state, replace: true, faults });
  if (!state.isResuming) remember(place, tree);

  const go = (changes, fresh) => reveal(() => visit(after(place, changes), fresh), true);
  const view = { tree, place, position, secret, state, go, update };
  shown = position ? { play, guess, watch, explore }[place.view](view) : waiting(loading);
  const hadFocus = document.activeElement !== document.body;
  const top = state.isComparing && figuresTop();
  drawFrame(tree, place, faults);
  redraw(byId("view"), shown.content);
  if (byId("status").textContent !== shown.status) byId("status").textContent = shown.status;
  // The keyboard keeps its place, or else goes to where the game goes on.
  if (hadFocus && document.activeElement === document.body) focusHome();
  if (tapped !== "board") (shown.onShow ?? showRow)();
  // The figures stay where they were clicked, though the view above them changes its height as it loads.
  if (state.isComparing) scrollBy(0, figuresTop() - top);
  state.isComparing &&= Boolean(byId("view").querySelector("progress"));
  clearTimeout(timer);
  if (shown.timer) timer = setTimeout(shown.timer.then, shown.timer.ms);
}

const figuresTop = () => byId("figures").getBoundingClientRect().top;

/** The view while a tree is on its way, or has failed to come. */
function waiting({ tree, error, isFinal }) {
  const doing = tree ? `Loading ${titleOf(tree)}…` : "Building the tree…";
  const failure = tree ? `${titleOf(tree)} could not be loaded` : "The tree could not be built";
  const remedies = [
    !isFinal && button("retry", "Try again", () => arrive(state), "primary"),
    !tree && button("amend", "Change the rules", showRulesForm),
  ];
  const content = error
    ? [prompt(failure), note(`${capital(error)}.`), element("div.wrap", {}, remedies)]
    : [prompt(doing), element("progress", { "aria-label": doing })];
  return { content: element("div.card.waiting", {}, content), status: error ? `${failure}: ${error}` : doing };
}

/** All that surrounds the view. */
function drawFrame(tree, place, faults) {
  const open = (other, fresh) => (other && other !== tree ? visit(resume(place, other), fresh) : render());
  const choose = (other) => {
    open(other);
    if (isBrowsing) return;
    if (other) focusHome();
    else showRulesForm();
  };
  const compare = (other) => open(other, { isComparing: true });
  const build = (source) => {
    visit({ source, view: place.view }, { isResuming: true });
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
    const current = view === place.view && "page";
    return element("a", { id: view, href: addressOf(target), "aria-current": current, onclick }, label);
  });
  const dismiss = button("continue", "Go on from here", () => visit(place, { replace: true }));
  document.title = tree ? `${titleOf(tree)} · mmtree` : "mmtree";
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
  if (view === "explore" && from.view === "watch" && secret) return [{ source, view, history, secret }];
  return tree ? [resume({ view }, tree)] : [{ source, view }, { isResuming: true }];
}

// A run waits while a menu is in use.
for (const type of ["pointerdown", "focusin"]) {
  byId("chooser").addEventListener(type, () => state.isRunning && update({ isRunning: false }));
}
listen((key) => shown.onKey?.(key));
addEventListener("popstate", () => arrive({}));
addEventListener("hint", () => (state.isComparing ? render() : update({})));
arrive({});
