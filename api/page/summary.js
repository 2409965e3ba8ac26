// The answer in words: one sentence, the figures behind it, and the warnings.
/** @import {View} from "./types.js" */
import { find, html } from "./dom.js";
import { count, counted, number, percent, percents } from "./format.js";
import { writer } from "./scale.js";
import { tally } from "./view.js";
import { notice } from "./wording.js";

/** @typedef {[name: string, value: string, note: string, style?: string]} Fact */

/** @param {View} view */
export function sentence(view) {
  const { used, found } = tally(view, view.rows);
  const rate = `at a ${percent(Number(view.options.fdr))} false discovery rate.`;
  const row = used < view.rows.length ? "usable row" : "row";
  if (used === 0) return "No row could be used.";
  if (used === 1) return `The one ${row} is ${found ? "" : "not "}a discovery ${rate}`;
  if (found === used) return `All ${counted(found, row)} are discoveries ${rate}`;
  const verdict = found > 1 ? "are discoveries" : "is a discovery";
  return `${found ? count(found) : "None"} of the ${counted(used, row)} ${verdict} ${rate}`;
}

/**
 * @param {View} view
 * @returns {Fact[]}
 */
function sideFacts(view) {
  const { gains, losses } = tally(view, view.rows);
  if (gains + losses === 0) return [];
  const nothing = view.scale.text(view.summary.null_value, 0);
  return [
    ["Gains", count(gains), `above ${nothing}`, "gain"],
    ["Losses", count(losses), `below ${nothing}`, "loss"],
  ];
}

/**
 * @param {View} view
 * @returns {Fact[]}
 */
function totalFacts({ summary: { total, null_value }, scale, options }) {
  if (!total?.n) return [];
  const write = writer(scale, total.upper - total.lower);
  const rows = { gains: counted(total.n, "gain"), losses: counted(total.n, "loss", "losses") }[
    options.total
  ];
  const terms = scale.toAdditive(null_value) ? "estimates beyond the null value" : "the estimates";
  const limits = `${percent(Number(options.level))} limits ${write(total.lower, total.upper)}`;
  return [
    [`Total of ${rows ?? counted(total.n, "row")}`, write(total.estimate), limits],
    ["Raw total", write(total.raw), `${terms}, ${scale.compounds ? "compounded" : "added up"}`],
  ];
}

/**
 * @param {View} view
 * @returns {Fact[]}
 */
function nullFacts({ summary: { pi0, null_model: model }, options }) {
  /** @type {Fact[]} */
  const facts = [];
  if (pi0)
    facts.push([
      "Rows with no real effect",
      percents(pi0),
      `with ${percent(Number(options.level))} confidence`,
    ]);
  if (model)
    facts.push(["Fitted null", `sd ${number(model.sd)}`, `and mean ${number(model.mean)}, as z`]);
  return facts;
}

/** @param {Fact} fact */
const tile = ([name, value, note, style = ""]) =>
  html("div", { class: style }, html("dt", {}, name), html("dd", {}, value), html("dd", {}, note));

/** @param {View} view */
export function showSummary(view) {
  const { source, settings, fit, summary } = view;
  const warnings = fit.groups ? summary.warnings : view.warnings;
  find("p", "source-name").replaceChildren(
    source.title,
    ...settings.map((setting) => html("span", { class: "setting" }, setting)),
  );
  find("h2", "sentence").textContent = sentence(view);
  find("dl", "facts").replaceChildren(
    ...[sideFacts, totalFacts, nullFacts].flatMap((facts) => facts(view)).map(tile),
  );
  find("ul", "warnings").replaceChildren(
    ...warnings.map((warning) => html("li", { class: "notice" }, ...notice(warning))),
  );
}
