// Puts an analysis on screen, and holds what the user has picked in it: a group and a row.
/** @import {Analysis} from "./types.js" */
import { borderlineRow, viewOf } from "./analysis.js";
import { find } from "./dom.js";
import { showFitFigures, showRowFigures } from "./figures.js";
import { showSummary } from "./summary.js";
import { Table } from "./table.js";

const groupPicker = find("select", "group");

/** @type {number | undefined} */
let picked;

/** @param {Analysis} analysis */
function showGroup(analysis) {
  const view = viewOf(analysis, groupPicker.selectedIndex);
  const table = new Table(view, choose);
  /** @param {number | undefined} row */
  function choose(row) {
    picked = row;
    const usable = row !== undefined && view.ranked.includes(row) ? row : borderlineRow(view);
    const chosen = view.hasIntervals ? usable : undefined;
    table.mark(chosen);
    showRowFigures(view, chosen, choose);
  }
  showSummary(view);
  showFitFigures(view);
  choose(picked);
}

/** @param {Analysis} analysis */
function offerGroups(analysis) {
  const names = analysis.fit.groups?.map(({ group }) => String(group)) ?? [];
  const kept = names.indexOf(groupPicker.value);
  groupPicker.replaceChildren();
  for (const name of names) groupPicker.append(new Option(name, name));
  groupPicker.selectedIndex = Math.max(0, kept);
  groupPicker.onchange = () => showGroup(analysis);
  find("label", "group-choice").hidden = names.length === 0;
}

/** @param {Analysis | undefined} analysis nothing takes the last result off the screen */
export function showResults(analysis) {
  find("div", "summary").hidden = find("div", "results").hidden = !analysis;
  if (!analysis) return;
  offerGroups(analysis);
  showGroup(analysis);
}

export function forgetChoices() {
  picked = undefined;
  find("input", "search").value = "";
}
