// Each tree's figures, beside those of the other strategies for its game.

import { aimOf, gameTitle, rivalsOf, shortName, titleOf } from "chooser.js";
import { capital, counted, element, note, number } from "dom.js";
import { code } from "pegs.js";

const HEADINGS = ["Strategy", "Opens with", "Mean", "Most"];
const TERMS = {
  mean: "The guesses that a secret takes on average, the winning one included.",
  most: "The guesses that the hardest secret takes.",
  proved: "A complete search showed that no strategy has a lower mean, under the same limits on guesses.",
  sampled: "Only some of the guesses were considered at each turn, to save time.",
  "cut short": "The search was stopped early, so this is only the best tree that it had found.",
};

const badgeOf = (tree) =>
  (!tree.finished && "cut short") || (tree.proved_optimal && "proved") || (tree.sampled && "sampled");

export function figures(tree, choose) {
  const rivals = rivalsOf(tree.game).sort((a, b) => a.total - b.total);
  const headings = HEADINGS.map((text) => element("th.caption", { scope: "col" }, text));
  const rows = rivals.map((rival, index) => {
    const pick = { id: `rival-${index}`, "aria-pressed": String(rival === tree), onclick: () => choose(rival) };
    return element(
      rival === tree ? "tr.chosen" : "tr",
      {},
      element(
        "th",
        { scope: "row" },
        rivals.length > 1 ? element("button", pick, shortName(rival)) : shortName(rival),
        badgeOf(rival) && element("span.badge.note", {}, badgeOf(rival)),
      ),
      element("td", {}, code(rival, rival.first)),
      element("td", { title: `${number(rival.total)} guesses in all` }, rival.mean.toFixed(3)),
      element("td", {}, rival.max),
    );
  });
  const terms = [...new Set(["mean", "most", ...rivals.map(badgeOf).filter(Boolean)])];
  const define = (term) => element("div", {}, element("dt", {}, capital(term)), element("dd", {}, TERMS[term]));
  const card = (title, subject, ...content) =>
    element("section.card", {}, element("hgroup", {}, element("h2", {}, title), note(subject)), content);
  const comparison = [element("thead", {}, element("tr", {}, headings)), element("tbody", {}, rows)];
  return [
    card(
      "Guesses needed",
      tree.rules.has_lists ? gameTitle(tree) : `${gameTitle(tree)}, ${counted(tree.secrets, "secret")}`,
      element("table", {}, comparison),
      element("p.note.aim", {}, `${shortName(tree)}: ${aimOf(tree)}.`),
      element("dl.grid.note", {}, terms.map(define)),
    ),
    card("Secrets found on each guess", titleOf(tree), histogram(tree.distribution)),
  ];
}

function histogram(distribution) {
  const most = Math.max(...distribution);
  const bars = distribution.map((found) =>
    element("li", { style: `--share: ${found / most}` }, element("i"), number(found)),
  );
  return element("ol.histogram.grid", {}, bars);
}
