// The choice of game and strategy, and each tree's figures.

import { counted, element, heading, number } from "dom.js";
import { code } from "pegs.js";

/** `classic/minimax` is `minimax` among the classic trees. A name of any other shape stays whole. */
const shortName = ({ name, game }) => (name.startsWith(`${game}/`) ? name.slice(game.length + 1) : name);

const rivalsOf = (tree, trees) => trees.filter(({ game }) => game === tree.game);

export function chooser(tree, trees, choose) {
  if (trees.length === 1) return [element("p.name", {}, tree.name)];
  const select = (id, label, options, chosen, onPick) =>
    element(
      "label",
      {},
      element("span", {}, label),
      element(
        "select",
        { id, onchange: ({ target }) => onPick(target.selectedIndex) },
        options.map((option, index) => element("option", { selected: index === chosen }, option)),
      ),
    );
  const games = [...new Set(trees.map(({ game }) => game))];
  const pickGame = (index) => {
    const candidates = rivalsOf({ game: games[index] }, trees);
    choose(candidates.find((other) => shortName(other) === shortName(tree)) ?? candidates[0]);
  };
  const rivals = rivalsOf(tree, trees);
  return [
    select("game", "Game", games, games.indexOf(tree.game), pickGame),
    select("strategy", "Strategy", rivals.map(shortName), rivals.indexOf(tree), (index) => choose(rivals[index])),
  ];
}

export function figures(tree, trees, choose) {
  const rivals = rivalsOf(tree, trees).sort((a, b) => a.total - b.total);
  const headings = ["Strategy", "Opens with", "Mean", "Most"].map((text) => element("th", { scope: "col" }, text));
  const rows = rivals.map((rival, index) => {
    const standing = (rival.proved_optimal && "proved") || (rival.sampled && "sampled");
    const pick = { id: `rival-${index}`, "aria-pressed": String(rival === tree), onclick: () => choose(rival) };
    return element(
      rival === tree ? "tr.chosen" : "tr",
      {},
      element(
        "th",
        { scope: "row" },
        rivals.length > 1 ? element("button", pick, shortName(rival)) : shortName(rival),
        standing && element("span.badge", {}, standing),
      ),
      element("td", {}, code(rival, rival.first)),
      element("td", { title: `${number(rival.total)} guesses in all` }, rival.mean.toFixed(3)),
      element("td", {}, rival.max),
    );
  });
  return [
    element(
      "section.card",
      {},
      heading("Guesses needed", describeRules(tree)),
      element("table", {}, element("thead", {}, element("tr", {}, headings)), element("tbody", {}, rows)),
    ),
    element("section.card", {}, heading("Secrets found on each guess", tree.name), histogram(tree.distribution)),
  ];
}

function describeRules({ rules, secrets }) {
  const phrases = [
    counted(rules.pegs, "peg"),
    counted(rules.symbols.length, "colour") + (rules.blanks ? " and a blank" : ""),
    rules.no_repeats && (rules.guess_repeats ? "no repeats in the secret" : "no repeats"),
    rules.no_leading_zero && "no leading 0",
  ];
  return `${phrases.filter(Boolean).join(", ")}: ${counted(secrets, "secret")}`;
}

function histogram(distribution) {
  const most = Math.max(...distribution);
  const bars = distribution.map((found) =>
    element("li", { style: `--share: ${found / most}` }, element("i"), number(found)),
  );
  return element("ol.histogram", {}, bars);
}
