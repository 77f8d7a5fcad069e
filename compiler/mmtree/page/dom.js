// Building elements. Strings always become text nodes, so no name or address is ever read as markup.

/** `element("p.note", {id: "a", onclick}, "text", [more])`. False and null attributes and children are left out. */
export function element(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (isPresent(value)) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(isPresent));
  return made;
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

/** A button that does nothing for now stays focusable, so that the keyboard keeps its place. */
export function button(id, label, action, kind = "plain") {
  return element(`button.${kind}`, { id, onclick: action, "aria-disabled": !action }, label);
}

export const heading = (title, ...note) => element("div", {}, element("h2", {}, title), element("p.note", {}, ...note));

export const number = (count) => count.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
