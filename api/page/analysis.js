// From a table to what the page shows: /v1/fit for the plots, then one call for the rows.
/** @import {Analysis, Call, Columns, Fit, Query, Source, View} from "./types.js" */
/** @import {Sending} from "./client.js" */
import { postForJson, Problem } from "./client.js";
import { count } from "./format.js";

const MOST_ROWS = 2_000_000; // the reply is read as one string, and Chromium caps those at 512 MB
const RATE_FIELDS = "p,lfdr,q_value,discovery";
const INTERVAL_FIELDS = `estimate,se,df,ci_lower,ci_upper,lower,upper,${RATE_FIELDS}`;

/**
 * p-values, chi-square statistics and vectors have rates, but no interval on a line.
 * @param {Fit} fit
 */
function givesIntervals({ input }) {
  const signed = ["estimate", "odds_ratio", "t", "z"].some((role) => role in input);
  return signed && !("covariance" in input);
}

/**
 * @param {Source} source
 * @param {Query} options
 * @param {Query} roles the `*_column` options
 * @param {Sending} sending
 * @returns {Promise<Analysis>}
 */
export async function analyse(source, options, roles, sending) {
  const query = { ...options, ...roles };
  /** @type {Fit} */
  const fit = await postForJson({ route: "fit", query }, source.body, sending);
  if (fit.n > MOST_ROWS) {
    const detail = `The page shows up to ${count(MOST_ROWS)} rows, and this table has ${count(fit.n)}. Send it to the API with curl.`;
    throw new Problem({ status: 0, code: "too_many_rows", detail });
  }
  const hasIntervals = givesIntervals(fit);
  /** @type {Call} */
  const call = hasIntervals
    ? { route: "intervals", query: { ...query, fields: INTERVAL_FIELDS } }
    : { route: "lfdr", query: { ...query, fields: RATE_FIELDS } };
  const asColumns = { ...call, query: { ...call.query, layout: "columns" } };
  const { columns, warnings } = await postForJson(asColumns, source.body, sending);
  return { source, options, call, fit, columns, warnings, hasIntervals };
}

/**
 * @param {Analysis} analysis
 * @param {number} group an index into the fit's groups, if it has any
 * @returns {View}
 */
export function viewOf(analysis, group) {
  const { fit, columns } = analysis;
  const summary = fit.groups?.[group] ?? fit;
  const rows = [...columns.p.keys()].filter((row) => columns.group?.[row] === summary.group);
  const order = (/** @type {"q_value" | "p"} */ field, /** @type {number} */ row) =>
    columns[field][row] ?? 1;
  const ranked = rows
    .filter((row) => !columns.skipped?.[row])
    .sort((a, b) => order("q_value", a) - order("q_value", b) || order("p", a) - order("p", b));
  return { ...analysis, summary, rows, ranked };
}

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
