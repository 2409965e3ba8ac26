// The answer in words: one sentence, what lies behind it, and the warnings or the refusal.
/** @import {View} from "./types.js" */
import { find, html } from "./dom.js";
import { count, counted, number, percent } from "./format.js";

/** @param {View} view */
function sentence({ columns, rows, ranked, options }) {
  const found = ranked.filter((index) => columns.discovery[index]).length;
  const rate = `at a ${percent(Number(options.fdr))} false discovery rate.`;
  const row = ranked.length < rows.length ? "usable row" : "row";
  if (ranked.length === 0) return "No row could be used.";
  if (ranked.length === 1) return `The one ${row} is ${found ? "" : "not "}a discovery ${rate}`;
  if (found === ranked.length) return `All ${counted(found, row)} are discoveries ${rate}`;
  const verdict = found > 1 ? "are discoveries" : "is a discovery";
  return `${found ? count(found) : "None"} of the ${counted(ranked.length, row)} ${verdict} ${rate}`;
}

/** @param {View} view */
function nullShare({ summary: { pi0 }, options }) {
  if (!pi0) return "";
  if (pi0.lower === 0 && pi0.upper === 1) return "Any share of the rows could have no real effect.";
  const [lower, upper] = [percent(pi0.lower), percent(pi0.upper)];
  const share = lower === upper ? lower : `between ${lower} and ${upper}`;
  const level = percent(Number(options.level));
  return `With ${level} confidence, the share of rows with no real effect is ${share}.`;
}

/** @param {View} view */
function fittedNull({ summary: { null_model: model } }) {
  return model ? `The fitted null has mean ${number(model.mean)} and sd ${number(model.sd)}.` : "";
}

/**
 * @param {string} code such as "rows_skipped", which becomes the heading "Rows skipped"
 * @param {string} detail
 */
export function notice(code, detail) {
  const words = code.replaceAll("_", " ");
  const heading = (words[0].toUpperCase() + words.slice(1)).replace("Pi0", "Share of nulls");
  // The service puts the names of options between backticks.
  const parts = detail
    .split(/`(\S+?)`/)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return [html("strong", {}, heading), ...parts];
}

/** @param {View} view */
export function showSummary(view) {
  const { source, fit, summary } = view;
  const warnings = fit.groups ? [...view.warnings, ...summary.warnings] : view.warnings;
  const groups = fit.groups ? `, one of ${counted(fit.groups.length, "group")}` : "";
  find("p", "source-name").textContent = source.title + groups;
  find("h2", "sentence").textContent = sentence(view);
  find("p", "detail").textContent = `${nullShare(view)} ${fittedNull(view)}`.trim();
  find("ul", "warnings").replaceChildren(
    ...warnings.map(({ code, detail }) => html("li", { class: "notice" }, ...notice(code, detail))),
  );
}
