// The numbers behind the paper's Figure 1: one row's limits in ever larger subsets of the table.
// Each subset is sent as a group, so a method takes one request.
/** @import {Query, View} from "./types.js" */
import { postForJson } from "./client.js";
import { PAPER_METHODS } from "./methods.js";
import { sample, uniforms } from "./random.js";

/**
 * @typedef {object} Growth
 * @property {number[]} sizes
 * @property {boolean} sampled whether rows were added at random, and sizes go up in ratios
 * @property {{lower: number[], upper: number[]}[]} limits by size, for each of PAPER_METHODS
 */

const MOST_IN_ORDER = 12;
const MOST_ROWS = 10_000;
const SHARED = ["level", "alternative", "p_max", "locations", "limit_level"];
const SIZES = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/**
 * The chosen row, then the others. A long table is often sorted by p, and its first rows would not
 * stand for the rest, so they are drawn at random.
 * @param {View} view
 * @param {number} chosen
 */
function subsetsOf({ ranked }, chosen) {
  const others = ranked.filter((row) => row !== chosen).sort((a, b) => a - b);
  const length = Math.min(ranked.length, MOST_ROWS);
  if (length <= MOST_IN_ORDER) {
    const order = [chosen, ...others];
    return { order, sizes: order.map((_, index) => index + 1), sampled: false };
  }
  const order = [chosen, ...sample(others, length - 1, uniforms(48_271))];
  return { order, sizes: [...SIZES.filter((size) => size < length), length], sampled: true };
}

/**
 * @param {View} view
 * @param {number[]} order
 * @param {number[]} sizes
 */
function requestBody({ columns, scale }, order, sizes) {
  const rows = sizes.flatMap((size) => order.slice(0, size));
  const hasDf = rows.some((row) => columns.df[row] !== null);
  const table = {
    group: sizes.flatMap((size) => Array(size).fill(String(size))),
    estimate: rows.map((row) => scale.toAdditive(Number(columns.estimate[row]))),
    se: rows.map((row) => Number(columns.se[row]) / scale.slope(Number(columns.estimate[row]))),
    df: hasDf ? rows.map((row) => columns.df[row]) : undefined,
  };
  return new Blob([JSON.stringify(table)]);
}

/**
 * The page's options, with two judgements that only the whole table can make held fixed: whether
 * it was filtered, and its empirical null.
 * @param {View} view
 * @returns {Query}
 */
function subsetOptions({ options, scale, summary: { null_model: model, null_value } }) {
  return {
    p_max: "1",
    ...Object.fromEntries(Object.entries(options).filter(([name]) => SHARED.includes(name))),
    ...(model && { null_mean: String(model.mean), null_sd: String(model.sd) }),
    null_value: String(scale.toAdditive(null_value)),
    fields: "lower,upper",
    layout: "columns",
  };
}

/**
 * @param {View} view
 * @param {number} chosen
 * @param {AbortSignal} signal
 * @returns {Promise<Growth>}
 */
export async function followRow(view, chosen, signal) {
  const { order, sizes, sampled } = subsetsOf(view, chosen);
  const body = requestBody(view, order, sizes);
  let next = 0;
  const starts = sizes.map((size) => (next += size) - size);
  const limits = PAPER_METHODS.map(async ({ method }) => {
    const call = { route: "intervals", query: { ...subsetOptions(view), method } };
    const { lower, upper } = (await postForJson(call, body, { signal })).columns;
    const ofChosen = (/** @type {number[]} */ ends) =>
      starts.map((row) => view.scale.fromAdditive(ends[row]));
    return { lower: ofChosen(lower), upper: ofChosen(upper) };
  });
  return { sizes, sampled, limits: await Promise.all(limits) };
}
