// Puts an analysis on screen, and holds what the user has picked in it: a group and a row.
/** @import {Analysis, Part, View} from "./types.js" */
import { find } from "./dom.js";
import { Figures } from "./figures.js";
import { Overview } from "./overview.js";
import { showSummary } from "./summary.js";
import { Table } from "./table.js";
import { viewOf } from "./view.js";

const overview = new Overview(showPart);
const figures = new Figures(choose);
const table = new Table((row) => {
  choose(row);
  figures.revealChosen();
});

/** @type {View} */
let view;
/** @type {number | undefined} */
let picked;
/** @type {string | undefined} */
let group;

/**
 * @param {Analysis} analysis
 * @param {Part} part
 */
function showPart(analysis, part) {
  view = viewOf(analysis, part);
  group = part.summary.group;
  if (picked !== undefined && !view.ranked.includes(picked)) picked = undefined;
  overview.mark(part);
  showSummary(view);
  table.show(view, picked);
  figures.show(view, picked);
}

/** @param {number} row of any group */
function choose(row) {
  picked = row;
  const part = view.parts.find(({ summary }) => summary.group === view.columns.group?.[row]);
  if (part && part.summary !== view.summary) showPart(view, part);
  else figures.follow(row);
  table.reveal(row);
}

/** @param {Analysis | undefined} analysis nothing takes the last result off the screen */
export function showResults(analysis) {
  find("div", "summary").hidden = find("div", "results").hidden = !analysis;
  if (!analysis) return;
  const { parts } = analysis;
  overview.show(analysis);
  showPart(
    analysis,
    parts.find(({ summary }) => summary.group === group) ??
      parts.find(({ summary }) => summary.n_used) ??
      parts[0],
  );
}

/** @param {boolean} all or only the row, which a table of the same kind does not share */
export function forgetChoices(all) {
  picked = undefined;
  table.forget(all);
  if (!all) return;
  group = undefined;
  figures.forget();
}
