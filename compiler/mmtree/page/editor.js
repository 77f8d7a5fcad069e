// Entering a code, by tapping its symbols or by typing. The code so far is the `draft` of the view's state.

import { button, element, prompt } from "dom.js";
import { MARKS } from "feedback.js";
import { peg, spokenCode } from "pegs.js";
import { isWordGame, spelledBy, whyNotNext, whyNotWhole } from "rules.js";

// A larger alphabet is typed, as its readers are used to.
const MAX_SYMBOL_BUTTONS = 48;

/** `enter` takes a legal code: as soon as it is whole, or, where `confirm` labels a button, when that is pressed. */
export function editor({ tree, position, state, update }, options) {
  const { role, title, enter, confirm, extra, draft = state.draft ?? "" } = options;
  const { fault, composing } = state;
  const isWhole = (code) => [...code].length === tree.rules.pegs;
  const submit = (code, composing) => {
    const fault = whyNotWhole(tree, code, role);
    if (fault) update({ draft: code, fault, composing });
    else enter(code);
  };
  const take = ({ code, fault }, composing) => {
    if (isWhole(code) && !confirm && !fault) submit(code, composing);
    // What is half composed may yet turn into a symbol of the game.
    else update({ draft: code, fault: composing ? null : fault, composing });
  };
  const type = (text) => take(spelledBy(tree, draft + text, role));
  const erase = () => update({ draft: withoutLast(draft), fault: null, composing: null });

  const alphabet = [...tree.rules.alphabet];
  const marks = isWordGame(tree) ? knownMarks(position) : {};
  const symbols = (alphabet.length > MAX_SYMBOL_BUTTONS ? [] : alphabet).map((symbol) => {
    const add = !whyNotNext(tree, draft, symbol, role) && (() => type(symbol));
    const label = [symbol, tree.colors[symbol]?.name, MARKS[marks[symbol]]].filter(Boolean).join(", ");
    return button(`symbol-${symbol}`, peg(tree, symbol, marks[symbol]), add, "symbol", { "aria-label": label });
  });
  const keys = alphabet.length > 12 ? "div.symbols.wrap.many" : "div.symbols.wrap";
  const field = element("input", {
    id: "typed",
    // A phone's keyboard garbles a word that is changed while it is `composing` it.
    value: composing || draft,
    placeholder: "Or type it",
    "aria-label": `Type the ${role}`,
    inputmode: /^\d+$/.test(tree.rules.alphabet) ? "numeric" : "text",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    oninput({ target: { value, selectionEnd }, isComposing }) {
      const { code, fault } = spelledBy(tree, value, role);
      // A symbol too many in the middle must not push out the last.
      take({ code: fault && selectionEnd < value.length ? draft : code, fault }, isComposing && value);
    },
  });
  const buttons = [
    button("erase", "Erase", draft && erase),
    confirm && button("enter", confirm, draft && (() => submit(draft)), "primary"),
    extra,
  ];
  return {
    content: [
      prompt(fault ?? title, Boolean(fault)),
      element(keys, { role: "group", "aria-label": "Symbols" }, symbols),
      element("div.wrap", {}, field, buttons),
    ],
    status: fault ?? (draft ? spokenCode(draft) : title),
    onKey(key) {
      if (key === "Backspace") erase();
      else if (key === "Enter" && draft) submit(draft);
      else if (/^\S$/u.test(key)) type(key);
      else return false;
      return true;
    },
  };
}

export const withoutLast = (code) => [...code].slice(0, -1).join("");

/** The best mark that each letter has earned. Of counts, only 0,0 tells of any one letter. */
function knownMarks({ tree, history }) {
  const marks = {};
  for (const [guess, reply] of history) {
    [...guess].forEach((letter, peg) => {
      const mark = tree.feedback.labels ? reply === "0,0" && "-" : reply[peg];
      if ("-YG".indexOf(mark) > "-YG".indexOf(marks[letter])) marks[letter] = mark;
    });
  }
  return marks;
}

addEventListener("compositionend", ({ target }) => target.dispatchEvent(new Event("input")));
