// From a table to what the page shows: /v1/fit for the plots, then one call for the rows.
/** @import {Analysis, Call, Columns, Fit, Part, Query, Source, Summary, View} from "./types.js" */
/** @import {Sending} from "./client.js" */
import { postForJson, Problem } from "./client.js";
import { count } from "./format.js";
import { scaleOf } from "./scale.js";

/** @typedef {{source: Source, options: Query, roles: Query}} Request with the `*_column` options */

const MOST_ROWS = 2_000_000; // the reply is read as one string, and Chromium caps those at 512 MB
const RATE_FIELDS = "p,lfdr,q_value,discovery";
const INTERVAL_FIELDS = "estimate,se,df,ci_lower,ci_upper,lower,upper,direction";
const UNSHRUNK_METHODS = ["confidence", "histogram", "given"];
const UNSIGNED_ROLES = [
  "id",
  "group",
  "count",
  "reading",
  "p",
  "neg_log10_p",
  "chisq",
  "df",
  "lfdr",
];

/**
 * p-values, chi-square statistics and vectors have rates, but no interval on a line.
 * @param {Fit} fit
 */
const givesIntervals = ({ input }) =>
  !("covariance" in input) && Object.keys(input).some((role) => !UNSIGNED_ROLES.includes(role));

/**
 * A total needs the distribution of effects, and means nothing for rates or bare statistics.
 * @param {Fit} fit
 */
export function givesTotal(fit) {
  const { input, scale, groups = [fit] } = fit;
  const bare = ("t" in input || "z" in input) && !("estimate" in input || scale);
  return !bare && scale !== "rate" && groups.some(({ effects }) => effects);
}

/**
 * Without `total`, which only some replies can give.
 * @param {Request} request
 */
function queryOf({ options, roles }) {
  const query = { ...options, ...roles };
  delete query.total;
  return query;
}

/**
 * @param {Request} request
 * @param {Sending} sending
 * @returns {Promise<Fit>}
 */
export async function fitTable(request, sending) {
  const call = { route: "fit", query: queryOf(request) };
  const fit = await postForJson(call, request.source.body, sending);
  if (fit.n <= MOST_ROWS) return fit;
  const detail = `The page shows up to ${count(MOST_ROWS)} rows, and this table has ${count(fit.n)}. The API and the fiducia command take more.`;
  throw new Problem({ status: 413, code: "too_many_rows", detail });
}

/**
 * Columns that contradict each other give no intervals. They still have rates, and the refusal
 * becomes a warning.
 * @param {Request} request
 * @param {Fit} fit
 * @param {Sending} sending
 */
async function scoreRows(request, fit, sending) {
  /** @type {(route: string, fields: string[], extra?: Query) => Promise<{call: Call, reply: any}>} */
  const ask = async (route, fields, extra) => {
    const call = { route, query: { ...queryOf(request), fields: fields.join() } };
    const query = { ...call.query, ...extra, layout: "columns" };
    return { call, reply: await postForJson({ route, query }, request.source.body, sending) };
  };
  if (!givesIntervals(fit)) return ask("lfdr", [RATE_FIELDS]);
  const shrunk = UNSHRUNK_METHODS.includes(fit.method) ? [] : ["shrunk"];
  try {
    const extra = givesTotal(fit) ? { total: request.options.total } : undefined;
    return await ask("intervals", [INTERVAL_FIELDS, ...shrunk, RATE_FIELDS], extra);
  } catch (error) {
    if (!(error instanceof Problem && error.code === "columns_disagree")) throw error;
    const rates = await ask("lfdr", [RATE_FIELDS]);
    rates.reply.warnings.push({ code: "no_intervals", detail: error.message });
    return rates;
  }
}

/**
 * @param {Fit} fit
 * @param {Summary & {columns: Columns, groups?: Summary[]}} reply
 * @returns {Part[]}
 */
function partsOf(fit, reply) {
  const parts = (fit.groups ?? [fit]).map((summary, index) => {
    const { warnings, total } = reply.groups?.[index] ?? { total: reply.total, warnings: [] };
    const null_value = summary.null_value ?? fit.null_value;
    const effects = summary.n_used > 1 ? summary.effects : undefined; // one row has no spread
    return {
      summary: { ...summary, null_value, effects, warnings, total },
      rows: /** @type {number[]} */ ([]),
    };
  });
  /** @type {Map<unknown, Part>} */
  const byGroup = new Map(parts.map((part) => [part.summary.group, part]));
  reply.columns.p.forEach((_, row) => byGroup.get(reply.columns.group?.[row])?.rows.push(row));
  return parts;
}

/**
 * @param {Request} request
 * @param {Fit} fit
 * @param {Sending} sending
 * @returns {Promise<Omit<Analysis, "settings">>}
 */
export async function analyse(request, fit, sending) {
  const { call, reply } = await scoreRows(request, fit, sending);
  const { columns, warnings } = reply;
  const [scale, parts] = [scaleOf(fit), partsOf(fit, reply)];
  const hasIntervals = call.route === "intervals";
  return { ...request, call, fit, columns, scale, parts, warnings, hasIntervals };
}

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
  const saysMore = /^.{1,20}$/.test(header) && !/^(estimate|effect|ratio|lift)$/i.test(header);
  return saysMore ? `${scale.noun} (${header})` : scale.noun;
}
