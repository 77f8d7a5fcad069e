// Which keys and taps reach the view, and where the person last tapped.

import { focusHome } from "dom.js";

const SCROLL_KEYS = ["ArrowUp", "ArrowDown", "Home", "End", "PageUp", "PageDown"];
export const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 24;

/** If the last thing done was a tap, whether it was on the "board", its "actions" or "elsewhere". */
export let tapped = null;
/** Whether a key is now stepping through a closed menu, which must then keep the focus. */
export let isBrowsing = false;
let lastTap;

// Letters pick the option that they spell.
const isMenuKey = (key) => SCROLL_KEYS.includes(key) || /^[\p{L}-]$/u.test(key);

/** `onKey` says whether the view took the key. */
export function listen(onKey) {
  addEventListener("pointerdown", ({ target }) => {
    tapped = ["board", "actions"].find((part) => target.closest(`.${part}`)) ?? "elsewhere";
    isBrowsing = false;
  });
  for (const type of ["mousedown", "click"]) addEventListener(type, dropStrayTap, { capture: true });
  for (const type of ["keydown", "popstate"]) addEventListener(type, () => (tapped = lastTap = null));
  // A clicked reply must not keep the focus, or Space and Enter would give it again on a later turn.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest(".panel button")) return;
    event.preventDefault();
    focusHome();
  });
  addEventListener("keyup", () => (isBrowsing = false));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    isBrowsing = isMenuKey(key);
    const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
    if (isShortcut || event.isComposing || target.closest("form")) return;
    // A space between the symbols of a code or a reply must not scroll the page.
    if (key === " " && target.matches(".prompt")) return event.preventDefault();
    // A key that is held down acts once, since each move changes what the next would do.
    if (event.repeat && (key === "Enter" || (!target.matches("input") && /^(\S|Backspace)$/u.test(key)))) {
      return event.preventDefault();
    }
    if (isForControl(target, key) || !onKey(key)) return;
    event.preventDefault();
    // Otherwise an Enter that ends the typing would press whatever was last clicked.
    if (!key.startsWith("Arrow") && !target.matches("input")) focusHome();
  });
}

const boxOf = (control) => JSON.stringify(control.getBoundingClientRect());

/** If a button of the panel has moved or gone, the second half of a double tap on it must not press what lies there. */
function dropStrayTap(event) {
  const { type, target, detail, clientX: x, clientY: y } = event;
  const time = performance.now();
  const isSoon = detail > 0 && lastTap && time - lastTap.time < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < DOUBLE_TAP_PIXELS && boxOf(lastTap.button) !== lastTap.box) {
    event.preventDefault();
    event.stopPropagation();
  } else if (type === "click") {
    const button = target.closest(".panel button");
    lastTap = button && { button, box: boxOf(button), time, x, y };
  }
}

/** Whether the control that has the focus needs this key itself. */
function isForControl(target, key) {
  if (target.matches("input")) return !["Enter", "Escape"].includes(key);
  if (target.matches("select") && isMenuKey(key)) return true;
  if (target.matches("#board") && SCROLL_KEYS.includes(key)) return true;
  return key === "Enter" && target.matches("a, select, button:not([aria-disabled])");
}
