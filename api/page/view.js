// Reading an analysis: its rows in order of evidence, their names, and what was found in them.
/** @import {Analysis, Columns, Part, View} from "./types.js" */

/**
 * The rows that were not skipped, the strongest evidence first.
 * @param {Columns} columns
 * @param {number[]} rows
 */
export function rank({ q_value: q, p, skipped }, rows) {
  const usable = rows.filter((row) => !skipped?.[row]);
  return usable.sort((a, b) => (q[a] ?? 1) - (q[b] ?? 1) || (p[a] ?? 1) - (p[b] ?? 1));
}

/**
 * @param {Analysis} analysis
 * @param {Part} part
 * @returns {View}
 */
export const viewOf = (analysis, part) => ({
  ...analysis,
  ...part,
  ranked: rank(analysis.columns, part.rows),
});

/**
 * The row whose p is nearest 0.01. The methods differ there, as they do not for a clear effect.
 * @param {View} view
 * @returns {number | undefined}
 */
export function borderlineRow({ ranked, columns: { p } }) {
  const distance = (/** @type {number} */ row) => Math.abs(Math.log(Number(p[row]) / 0.01));
  return ranked.reduce((best, row) => (distance(row) < distance(best) ? row : best), ranked[0]);
}

/**
 * @param {Columns} columns
 * @param {number} row
 */
export const rowName = (columns, row) => String(columns.id?.[row] ?? "") || `Row ${row + 1}`;

/**
 * What kind of discovery a row is; empty if it is none.
 * @param {Analysis} analysis
 * @param {number} row
 */
export function verdict({ columns, hasIntervals }, row) {
  if (!columns.discovery[row]) return "";
  if (!hasIntervals) return "discovery";
  return columns.direction[row] === 1 ? "gain" : "loss";
}

/**
 * @param {Analysis} analysis
 * @param {number[]} rows
 */
export function tally(analysis, rows) {
  const counts = { "": 0, discovery: 0, gain: 0, loss: 0 };
  for (const row of rows) if (!analysis.columns.skipped?.[row]) counts[verdict(analysis, row)]++;
  const found = counts.discovery + counts.gain + counts.loss;
  return { used: found + counts[""], found, gains: counts.gain, losses: counts.loss };
}

/**
 * What the effects are, for an axis: the kind, and the column where that says more.
 * @param {Analysis} analysis
 */
export function effectName({ scale, fit: { input } }) {
  const header = input.estimate ?? input.odds_ratio ?? input.t ?? input.z ?? "";
  const saysMore = /^.{1,20}$/.test(header) && !/^(estimate|effect|ratio)$/i.test(header);
  return saysMore ? `${scale.noun} (${header})` : scale.noun;
}
