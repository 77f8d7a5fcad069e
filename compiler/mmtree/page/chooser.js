// The choice of game and strategy: two menus, and a form for rules of the person's own.

import { byId, element, named, note } from "dom.js";
import { summaryOf } from "rules.js";
import { building, trees } from "trees.js";

const OWN_RULES = "Your own rules…";
const REPEATS = {
  allowed: {},
  "in guesses only": { no_repeats: "true", guess_repeats: "true" },
  "not allowed": { no_repeats: "true" },
};
const AIMS = {
  minimax: "Knuth's rule, which leaves the fewest secrets in the worst case",
  entropy: "learns the most from each reply, on average",
  "expected-size": "leaves the fewest secrets on average",
  "most-parts": "allows the most different replies",
  simple: "plays the first secret that fits",
  random: "plays any secret that fits",
  lookahead: "plays out the most promising guesses",
  optimal: "needs the fewest guesses on average",
  custom: "ranks guesses by its maker's own rule",
  imported: "plays a strategy that was made elsewhere",
};

/** What a tree's strategy does, within the bounds that it was built under. */
export function aimOf({ strategy, recipe, finished, sampled }) {
  if (!finished) return "the best tree that its search had found when it was cut short";
  const bounds = [
    recipe.first && `open with ${recipe.first}`,
    recipe.consistent && "guess only what could be the secret",
    recipe.hard && "keep hard mode",
    recipe.max_guesses && `win within ${recipe.max_guesses} guesses`,
  ].filter(Boolean);
  const aim = (AIMS[strategy] ?? AIMS.custom) + (sampled ? ", from a sample of the guesses" : "");
  if (!bounds.length) return aim;
  return `${aim}${strategy === "optimal" ? " among trees that" : ", but must"} ${named(bounds)}`;
}

/** `classic/minimax` is `minimax` among the classic trees. A name of any other shape stays whole. */
export const shortName = ({ name, game }) => (name.startsWith(`${game}/`) ? name.slice(game.length + 1) : name);

const marked = (tree, name) => (tree.finished ? name : `${name} (cut short)`);

/** A list's game is named for a checksum, which tells a player nothing. */
export const titleOf = (tree) =>
  marked(tree, tree.rules.has_lists ? `${summaryOf(tree)}: ${shortName(tree)}` : tree.name);

/** Only two lists that read alike need their checksums. */
export function gameTitle(tree) {
  const isAlike = (other) => other.game !== tree.game && summaryOf(other) === summaryOf(tree);
  return tree.rules.has_lists && !trees.some(isAlike) ? summaryOf(tree) : `${tree.game}: ${summaryOf(tree)}`;
}

export const rivalsOf = (game) => trees.filter((tree) => tree.game === game);

function labelled(label, control) {
  // Or a menu's options would count as part of its label.
  control.setAttribute("aria-label", label);
  return element("label.field", {}, element("span.caption", {}, label), control);
}

function menu(label, attributes, values, chosen, labels = values) {
  const option = (value, index) => element("option", { value, selected: index === chosen }, labels[index]);
  return labelled(label, element("select", attributes, values.map(option)));
}

/** `tree` is missing while one is built. `choose` takes a tree, or nothing for the form. */
export function menus(tree, choose) {
  if (trees.length === 1 && tree) return element("p", {}, titleOf(tree));
  const games = [...new Set(trees.map(({ game }) => game))];
  const rivals = rivalsOf(tree?.game);
  const pickGame = ({ target }) => {
    const candidates = rivalsOf(games[target.selectedIndex]);
    choose(candidates.find((other) => tree && shortName(other) === shortName(tree)) ?? candidates[0]);
  };
  const pickStrategy = ({ target }) => choose(rivals[target.selectedIndex]);
  const titles = [...games.map((game) => gameTitle(rivalsOf(game)[0])), OWN_RULES];
  const aims = rivals.map((rival) => `${marked(rival, shortName(rival))}: ${aimOf(rival)}`);
  if (building) games.push(OWN_RULES);
  const attributes = { id: "strategy", onchange: pickStrategy, disabled: !tree };
  return [
    menu("Game", { id: "game", onchange: pickGame }, games, games.indexOf(tree?.game ?? OWN_RULES), titles),
    menu("Strategy", attributes, rivals.map(shortName), rivals.indexOf(tree), aims),
  ];
}

let inForm;

/** The form shows the rules of the game in hand, and keeps any edits until that changes. `build` takes a source. */
export function drawRulesForm(source, tree, build) {
  // A list of words is nothing that the form can ask for.
  const { rules, strategy } = tree && !tree.rules.has_lists ? tree : {};
  const given = rules ? { ...rules, colors: rules.symbols.length, strategy } : source;
  if (inForm !== (tree ?? JSON.stringify(source))) {
    inForm = tree ?? JSON.stringify(source);
    byId("rules")?.remove();
    byId("figures").after(rulesForm(given));
  }
  byId("rules").onsubmit = (event) => {
    event.preventDefault();
    const { pegs, colors, repeats, ...rest } = Object.fromEntries(new FormData(event.target));
    // A number field takes 1e30, and an address only digits.
    build({ pegs: BigInt(+pegs).toString(), colors: BigInt(+colors).toString(), ...REPEATS[repeats], ...rest });
  };
}

function rulesForm(given) {
  const count = (name, usual) =>
    element("input", { name, type: "number", min: 1, required: true, value: given[name] ?? usual });
  const check = (name, label) =>
    element("label.check", {}, element("input", { name, type: "checkbox", value: true, checked: given[name] }), label);
  const { strategies, feedback, limits } = building;
  const aims = strategies.map((strategy) => `${strategy}: ${AIMS[strategy]}`);
  return element(
    "form.card",
    { id: "rules", "aria-labelledby": "rules-title", autocomplete: "off" },
    element("hgroup", {}, element("h2", { id: "rules-title" }, "Your own rules"), note(limits)),
    element(
      "div.fields.grid",
      {},
      labelled("Pegs", count("pegs", 4)),
      labelled("Colours", count("colors", 6)),
      menu("Repeats", { name: "repeats" }, Object.keys(REPEATS), given.no_repeats ? (given.guess_repeats ? 1 : 2) : 0),
      menu("Feedback", { name: "feedback" }, feedback, feedback.indexOf(given.feedback)),
      menu("Strategy", { name: "strategy" }, strategies, strategies.indexOf(given.strategy ?? "entropy"), aims),
      check("blanks", "Blanks"),
      check("no_leading_zero", "No leading 0"),
      element("button.primary", {}, "Build"),
    ),
  );
}

export function showRulesForm() {
  byId("rules").scrollIntoView({ block: "center" });
  byId("rules").elements.pegs.focus({ preventScroll: true });
}
