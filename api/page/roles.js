// Which column plays which role: what the service read, and what the user chose in its place.
/** @import {Query} from "./types.js" */
import { find, html } from "./dom.js";

/** @type {Record<string, string>} */
export const ROLES = {
  id: "Id",
  group: "Group",
  estimate: "Estimate",
  odds_ratio: "Ratio",
  se: "Std. error",
  variance: "Variance",
  ci_lower: "Lower limit",
  ci_upper: "Upper limit",
  ci: "Both limits",
  df: "df",
  t: "t",
  z: "z",
  p: "p-value",
  neg_log10_p: "−log₁₀ p",
  adjusted_p: "Adjusted p",
  chisq: "Chi-square",
  statistic: "Statistic",
  experiment: "Experiment",
  arm: "Arm",
  successes: "Successes",
  trials: "Trials",
  control_successes: "Control successes",
  control_trials: "Control trials",
  mean: "Mean",
  sd: "sd",
  n: "n",
  control_mean: "Control mean",
  control_sd: "Control sd",
  control_variance: "Control variance",
  control_n: "Control n",
  observed: "Observed",
  expected: "Expected",
  lfdr: "LFDR",
  count: "Count",
  selected: "Selected",
};

const showAll = find("input", "all-roles");

// A picker's first option leaves the choice to the service.
const pickers = Object.entries(ROLES).map(([role, name]) => {
  const select = html("select", { name: `${role}_column` });
  return { role, select, label: html("label", { hidden: true }, name, select), read: false };
});

function hideIdleRoles() {
  for (const { role, select, label, read } of pickers) {
    const chosen = select.selectedIndex > 0;
    label.hidden = select.length === 0 || !(showAll.checked || read || chosen || role === "group");
    label.classList.toggle("set", chosen);
  }
}

/** @param {(role: string) => void} onChange */
export function watchRoles(onChange) {
  find("div", "roles").append(...pickers.map(({ label }) => label));
  for (const { role, select } of pickers) select.addEventListener("change", () => onChange(role));
  showAll.addEventListener("change", hideIdleRoles);
}

export function forgetRoles() {
  for (const { select } of pickers) select.replaceChildren();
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
 * @param {Record<string, string>} [input] the columns that were read, which a refusal may not say
 */
export function showRoles(headers, input) {
  for (const picker of pickers) {
    const { select, role } = picker;
    const chosen = Math.max(0, select.selectedIndex);
    const header = input?.[role];
    const idle = input && chosen === 0 ? "Not used" : "Automatic";
    select.replaceChildren(
      new Option(header === undefined || chosen > 0 ? idle : header || "Row names"),
      new Option("None", ""),
      ...headers.filter(Boolean).map((name) => new Option(name, name)),
    );
    select.selectedIndex = chosen;
    picker.read = header !== undefined;
  }
  hideIdleRoles();
}
