// All the groups side by side, each with its own counts and warnings.
/** @import {Analysis, Part} from "./types.js" */
import { button, find, html } from "./dom.js";
import { count, counted, percents } from "./format.js";
import { Pager } from "./pager.js";
import { withLimits, writer } from "./scale.js";
import { distinctLabels, labelWidth } from "./text.js";
import { tally } from "./view.js";
import { headingOf, notice } from "./wording.js";

const PAGE_GROUPS = 10;

/**
 * A group's cells, by heading. A column that no group can fill is left out.
 * @param {Analysis} analysis
 * @param {Part} part
 * @returns {Record<string, string | undefined>}
 */
function cellsOf(analysis, { summary: { pi0, effects, total, warnings }, rows }) {
  const { scale, hasIntervals, options } = analysis;
  const { used, found, gains, losses } = tally(analysis, rows);
  return {
    Rows: used < rows.length ? `${count(used)} of ${count(rows.length)}` : count(used),
    ...(hasIntervals
      ? { Gains: count(gains), Losses: count(losses) }
      : { Discoveries: count(found) }),
    "Null share": pi0 ? percents(pi0) : undefined,
    "Mean effect": effects && withLimits(scale, effects.mean),
    [`Total of ${options.total}`]: total?.n ? withLimits(scale, total) : undefined,
    "Raw total": total?.n ? writer(scale, total.upper - total.lower)(total.raw) : undefined,
    Warnings: warnings.map(({ code }) => headingOf(code)).join(", ") || undefined,
  };
}

export class Overview {
  #card = find("section", "overview");
  #picker = find("select", "group");
  #pager = new Pager("Pages of groups", PAGE_GROUPS, () => this.#draw());
  /** @type {Analysis | undefined} */
  #analysis;
  #open;

  /** @param {(analysis: Analysis, part: Part) => void} open */
  constructor(open) {
    this.#open = open;
    this.#card.append(this.#pager.node);
  }

  /** @param {Analysis} analysis */
  show(analysis) {
    const { fit, parts, warnings } = analysis;
    this.#analysis = fit.groups && analysis;
    this.#card.hidden = find("label", "group-choice").hidden = !fit.groups;
    this.#picker.replaceChildren();
    if (!fit.groups) return;
    for (const { summary } of parts) this.#picker.append(new Option(summary.group, summary.group));
    this.#picker.onchange = () => this.#open(analysis, parts[this.#picker.selectedIndex]);
    const { used, found } = tally(
      analysis,
      parts.flatMap(({ rows }) => rows),
    );
    find("h2", "overall").textContent =
      `${counted(parts.length, "group")} by ${fit.input.group}, analysed apart: ${counted(found, "discovery", "discoveries")} in ${counted(used, "row")}.`;
    // The service repeats the first group's warning of each kind at the top.
    const ofGroups = new Set(
      parts.flatMap(({ summary }) => summary.warnings.map(({ code }) => code)),
    );
    find("ul", "table-warnings").replaceChildren(
      ...warnings
        .filter(({ code }) => !ofGroups.has(code))
        .map((warning) => html("li", { class: "notice" }, ...notice(warning))),
    );
    this.#pager.node.hidden = parts.length <= PAGE_GROUPS;
  }

  /** @param {Part} part the one on show */
  mark(part) {
    this.#picker.selectedIndex = this.#analysis?.parts.indexOf(part) ?? -1;
    this.#pager.openAt(this.#picker.selectedIndex);
    const focused = find("tbody", "groups").contains(document.activeElement);
    this.#draw();
    if (focused)
      this.#card.querySelector('[aria-current="true"]')?.querySelector("button")?.focus();
  }

  #draw() {
    const analysis = this.#analysis;
    if (!analysis) return;
    const parts = this.#pager.page(analysis.parts);
    const cells = parts.map((part) => cellsOf(analysis, part));
    const headings = Object.keys(cells[0]).filter((heading) => cells.some((each) => each[heading]));
    const names = parts.map(({ summary }) => String(summary.group));
    const lines = distinctLabels(names, labelWidth()).map((label, index) => {
      const open = button(label, () => this.#open(analysis, parts[index]));
      const current = this.#pager.first + index === this.#picker.selectedIndex;
      const values = headings.map((heading) =>
        html("td", { "data-heading": heading }, cells[index][heading] ?? "–"),
      );
      return html(
        "tr",
        { "aria-current": current },
        html("th", { scope: "row", title: names[index] }, open),
        ...values,
      );
    });
    find("tr", "group-headings").replaceChildren(
      ...["Group", ...headings].map((heading) =>
        html("th", { scope: "col", "data-heading": heading }, heading),
      ),
    );
    find("tbody", "groups").replaceChildren(...lines);
  }
}
