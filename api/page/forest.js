// The forest plot: each row's ordinary interval beside the one that the method gives.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Columns, View} from "./types.js" */
import { rowName } from "./analysis.js";
import { linearAxis, namedAxis } from "./axis.js";
import { count, interval, number, percent } from "./format.js";
import { PAPER_METHODS } from "./methods.js";
import { shorten } from "./text.js";

const MOST_ROWS = 40;
const SHORT_ROWS = 16; // up to here the plot is as tall as its neighbour; beyond, as two of them
const ENDS = /** @type {const} */ (["ci_lower", "ci_upper", "lower", "upper"]);

/** @param {View} view */
export const forestIsTall = (view) => view.hasIntervals && view.ranked.length > SHORT_ROWS;

/**
 * Ranks at ever wider steps, so that a long table shows its best rows and its typical ones too.
 * @param {number[]} ranked
 */
function spread(ranked) {
  let rank = 0;
  return Array.from({ length: Math.min(MOST_ROWS, ranked.length) }, (_, slot) => {
    rank = Math.max(rank + 1, Math.round(ranked.length * (slot / (MOST_ROWS - 1)) ** 3));
    return ranked[ranked.length > MOST_ROWS ? rank - 1 : slot];
  });
}

/**
 * @param {View} view
 * @param {number} chosen
 */
function rowsToShow({ ranked, columns: { estimate } }, chosen) {
  const rows = spread(ranked);
  if (!rows.includes(chosen)) rows[rows.length - 1] = chosen;
  return rows.sort((a, b) => Number(estimate[b]) - Number(estimate[a]));
}

/**
 * @param {Panel} panel
 * @param {Columns} columns
 * @param {number} row
 * @param {number} slot
 */
function drawRow(panel, columns, row, slot) {
  const [ciLower, ciUpper, lower, upper] = ENDS.map((field) => Number(columns[field][row]));
  const offset = 3.5 / Math.abs(panel.place([0, 1])[1] - panel.place([0, 0])[1]);
  const [above, below] = [slot - offset, slot + offset];
  const series = columns.discovery[row] ? "marked" : "fitted";
  panel.line(
    [
      [ciLower, above],
      [ciUpper, above],
    ],
    "thin reference",
  );
  panel.line(
    [
      [lower, below],
      [upper, below],
    ],
    `thick ${series}`,
  );
  if (lower === upper) panel.dot([lower, below], `solid small ${series}`);
  const point = columns.discovery[row] ? "solid diamond marked" : "hollow reference";
  panel.dot([Number(columns.estimate[row]), above], point);
  for (const end of [ciLower, ciUpper]) panel.overflow([end, slot], series);
}

/**
 * @param {Columns} columns
 * @param {number} row
 * @param {string} method
 */
function describeRow(columns, row, method) {
  return [
    rowName(columns, row) + (columns.discovery[row] ? ", a discovery" : ""),
    `Estimate: ${number(columns.estimate[row])}`,
    `Ordinary: ${interval(columns.ci_lower[row], columns.ci_upper[row])}`,
    `${method}: ${interval(columns.lower[row], columns.upper[row])}`,
    `LFDR: ${number(columns.lfdr[row])}, q-value: ${number(columns.q_value[row])}`,
  ];
}

/**
 * Leaves out the few values so extreme that an axis which held them would flatten all the rest.
 * @param {number[]} values
 */
function withoutOutliers(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const tenth = Math.floor(sorted.length / 10);
  const [low, high] = [sorted[tenth], sorted[sorted.length - 1 - tenth]];
  const reach = 2 * (high - low);
  return values.filter((value) => value >= low - reach && value <= high + reach);
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {number[]} rows
 */
function addPanel(chart, view, rows) {
  const { columns, options, fit } = view;
  const ends = rows.flatMap((row) => ENDS.map((field) => Number(columns[field][row])));
  const effect = shorten(fit.input.estimate ?? "", 120);
  const scale = "odds_ratio" in fit.input ? "log odds ratio" : effect.replace(/^estimate$/i, "");
  const label = `Effect${scale && ` (${scale})`}, ${percent(Number(options.level))} intervals`;
  const x = linearAxis(label, [view.fit.null_value, ...withoutOutliers(ends)], {
    ticks: chart.ticks,
    padding: 0.03,
  });
  const y = namedAxis(rows.map((row) => shorten(rowName(columns, row), chart.width / 4)));
  return chart.panel(forestIsTall(view) ? Math.max(520, 18 * rows.length) : 284, x, y);
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {number} chosen
 * @param {(row: number) => void} choose
 */
function draw(chart, view, chosen, choose) {
  const { columns, options } = view;
  const rows = rowsToShow(view, chosen);
  const method = PAPER_METHODS.find((each) => each.method === options.method)?.label ?? "Plug-in";
  const discovery = { label: "Discovery", dot: "solid diamond marked" };
  chart.legend([
    { label: "Estimate, ordinary", line: "thin reference", dot: "hollow reference" },
    { label: method, line: "thick fitted" },
    ...(rows.some((row) => columns.discovery[row]) ? [discovery] : []),
  ]);
  const panel = addPanel(chart, view, rows);
  panel.stripe(rows.indexOf(chosen), "band");
  panel.upright(view.fit.null_value, "thin dotted reference");
  rows.forEach((row, slot) => drawRow(panel, columns, row, slot));
  chart.direction = 1;
  chart.hotspots = rows.map((row, slot) => ({
    at: panel.place([Number(columns.estimate[row]), slot]),
    lines: describeRow(columns, row, method),
    choose: () => choose(row),
  }));
}

/**
 * @param {View} view
 * @param {number} chosen
 * @param {(row: number) => void} choose
 * @returns {Content}
 */
export function forestContent(view, chosen, choose) {
  const { length } = view.ranked;
  const selection =
    length > MOST_ROWS
      ? `${MOST_ROWS} of ${count(length)} rows, sampled from the strongest evidence to the weakest. `
      : "";
  return {
    title: "How large each effect is",
    caption: `${selection}The likelier a row is to be null, the more its interval draws in towards the dotted line. Choose a row to follow it as the table grows.`,
    draw: (chart) => draw(chart, view, chosen, choose),
  };
}
