// Which column plays which role: what the service read, and what the user chose in its place.
/** @import {Query} from "./types.js" */
import { find, html } from "./dom.js";

const ROLES = {
  id: "Id",
  estimate: "Estimate",
  odds_ratio: "Odds ratio",
  se: "Std. error",
  variance: "Variance",
  df: "df",
  t: "t",
  z: "z",
  p: "p-value",
  chisq: "Chi-square",
  lfdr: "LFDR",
  group: "Group",
  count: "Count",
};

const showAll = find("input", "all-roles");

// A picker's first option leaves the choice to the service.
const pickers = Object.entries(ROLES).map(([role, name]) => {
  const select = html("select", { name: `${role}_column` });
  return { role, select, label: html("label", { hidden: true }, name, select), read: false };
});

function hideIdleRoles() {
  for (const { select, label, read } of pickers) {
    label.hidden = !(showAll.checked || read || select.selectedIndex > 0);
  }
}

/** @param {() => void} onChange */
export function watchRoles(onChange) {
  const list = find("div", "roles");
  list.append(...pickers.map(({ label }) => label));
  list.addEventListener("change", onChange);
  showAll.addEventListener("change", hideIdleRoles);
}

export function forgetRoles() {
  for (const picker of pickers) {
    picker.select.replaceChildren();
    picker.read = false;
  }
  showAll.checked = false;
  hideIdleRoles();
}

/** @returns {Query} */
export function chosenRoles() {
  const chosen = pickers.filter(({ select }) => select.selectedIndex > 0);
  return Object.fromEntries(chosen.map(({ select }) => [select.name, select.value]));
}

/**
 * @param {string[]} headers
 * @param {Record<string, string>} [input] the columns that were read; absent after a refusal
 */
export function showRoles(headers, input) {
  for (const picker of pickers) {
    const { select, role } = picker;
    const chosen = Math.max(0, select.selectedIndex);
    const header = input?.[role];
    const found = header === undefined || chosen > 0 ? "Automatic" : header || "Row names";
    select.replaceChildren(
      new Option(found),
      new Option("None", ""),
      ...headers.filter(Boolean).map((name) => new Option(name, name)),
    );
    select.selectedIndex = chosen;
    picker.read = header !== undefined;
  }
  showAll.checked ||= !input;
  hideIdleRoles();
}
