// Building elements. Strings always become text nodes, so no name or address is ever read as markup.

const HANDLERS = ["onclick", "onchange", "oninput"];

const isPresent = (value) => value !== false && value !== null && value !== undefined;
const present = (children) => children.flat(Infinity).filter(isPresent);

export const byId = (id) => document.getElementById(id);

/** `element("p.note", {id: "a", onclick}, "text", [more])`. False and null attributes and children are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (isPresent(value)) made.setAttribute(name, value);
  }
  made.append(...present(children));
  return made;
}

/** As `replaceChildren`, but elements that stay are kept, so that a press, an open menu and the focus all hold. */
export function redraw(parent, ...children) {
  const nodes = present(children);
  nodes.forEach((fresh, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(fresh);
    else if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) old.replaceWith(fresh);
    else if (old instanceof Element) update(old, fresh);
    else if (old.data !== fresh.data) old.data = fresh.data;
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function update(old, fresh) {
  const { value } = fresh;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  for (const name of HANDLERS) old[name] = fresh[name];
  redraw(old, [...fresh.childNodes]);
  if (!old.matches("input, select") || old.value === value) return;
  // A new value would send the caret to the end.
  const caret = Math.max(0, value.length - (old.value.length - old.selectionEnd));
  old.value = value;
  if (old === document.activeElement) old.setSelectionRange?.(caret, caret);
}

/** A button with no action stays focusable, so that the keyboard keeps its place. */
export function button(id, label, action, kind = "plain", attributes = {}) {
  return element(`button.${kind}`, { id, onclick: action || null, "aria-disabled": !action, ...attributes }, label);
}

/** What a view asks or tells. The focus rests here between moves, where Space and Enter press nothing. */
export function prompt(text, isWarning = false) {
  return element(isWarning ? "h2.prompt.warning" : "h2.prompt", { "data-home": true, tabindex: -1 }, text);
}

export const focusHome = () => document.querySelector("[data-home]")?.focus({ preventScroll: true });

/** Scroll no further than it takes. */
export const bringIntoView = (part) => part?.scrollIntoView({ block: "nearest", inline: "nearest" });

export const note = (...text) => element("p.note", {}, ...text);

/** Text for a screen reader alone. */
export const unseen = (...text) => element("span.unseen", {}, ...text);

export const number = (count) => count.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

/** Such as "A, B and C", or with many, the first few "and 5 more". */
export function named(words, most = 6) {
  const more = words.length > most ? [`${number(words.length - most)} more`] : [];
  return new Intl.ListFormat("en-GB").format([...words.slice(0, most), ...more]);
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
