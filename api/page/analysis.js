// From a table to what the page shows: /v1/fit for the plots, then one call for the rows.
/** @import {Analysis, Call, Columns, Fit, Part, Query, Source, Summary} from "./types.js" */
/** @import {Sending} from "./client.js" */
import { post, postForJson, Problem } from "./client.js";
import { count } from "./format.js";

/** @typedef {{source: Source, options: Query, roles: Query}} Request with the `*_column` options */

const MOST_ROWS = 2_000_000; // the reply is read as one string, and Chromium caps those at 512 MB
const RATE_FIELDS = "p,lfdr,q_value,discovery";
const INTERVAL_FIELDS = "estimate,se,df,ci_lower,ci_upper,lower,upper,direction";
const UNSHRUNK_METHODS = ["confidence", "histogram", "given"];
const SIGNED_ROLES = ["estimate", "odds_ratio", "t", "z", "successes", "mean", "observed"];

/**
 * p-values, chi-square statistics and vectors have rates, but no interval on a line.
 * @param {Fit} fit
 */
const givesIntervals = ({ input }) =>
  !("covariance" in input) && SIGNED_ROLES.some((role) => role in input);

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
  const { reading, scale, n_tests, ...input } = fit.input;
  if (fit.n <= MOST_ROWS) return { ...fit, reading, scale, n_tests, input };
  const detail = `The page shows up to ${count(MOST_ROWS)} rows, and this table has ${count(fit.n)}. The API and the fiducia command take more.`;
  throw new Problem({ status: 413, code: "too_many_rows", detail });
}

/**
 * @param {Request} request
 * @param {Fit} fit
 * @returns {Call}
 */
function callFor(request, fit) {
  const query = { ...queryOf(request), ...(fit.input.arm && { keep: fit.input.arm }) };
  if (!givesIntervals(fit)) return { route: "lfdr", query: { ...query, fields: RATE_FIELDS } };
  const shrunk = UNSHRUNK_METHODS.includes(fit.method) ? [] : ["shrunk"];
  const fields = [INTERVAL_FIELDS, ...shrunk, RATE_FIELDS].join();
  return { route: "intervals", query: { ...query, fields } };
}

/**
 * If a table was read as p alone because its columns contradict each other, the refusal of
 * intervals says where, and what to do.
 * @param {Request} request
 * @param {Sending} sending
 */
async function whyNoIntervals(request, sending) {
  const call = { route: "intervals", query: queryOf(request) };
  const outcome = await post(call, request.source.body, sending).catch((error) => error);
  sending.signal?.throwIfAborted();
  return outcome.code === "columns_disagree"
    ? [{ code: "no_intervals", detail: outcome.message }]
    : [];
}

/**
 * The arms of an experiment share its id, so each gets the name of its arm too.
 * @param {Fit} fit
 * @param {Record<string, unknown[]>} columns
 */
function nameArms({ input }, columns) {
  if (!input.arm || input.id === input.arm) return;
  const arms = columns[`input_${input.arm}`] ?? columns[input.arm];
  columns.id = arms.map((arm, row) =>
    [columns.id?.[row], arm].filter((part) => part !== undefined).join(", "),
  );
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
 * @returns {Promise<Omit<Analysis, "settings" | "scale">>}
 */
export async function analyse(request, fit, sending) {
  const call = callFor(request, fit);
  const total = givesTotal(fit) && { total: request.options.total };
  const query = { ...call.query, ...total, layout: "columns", digits: "12" };
  const reply = await postForJson({ ...call, query }, request.source.body, sending);
  const { columns, warnings } = reply;
  const hasIntervals = call.route === "intervals";
  if (!hasIntervals) warnings.unshift(...(await whyNoIntervals(request, sending)));
  nameArms(fit, columns);
  return { ...request, call, fit, columns, parts: partsOf(fit, reply), warnings, hasIntervals };
}
