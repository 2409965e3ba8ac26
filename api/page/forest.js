// The forest plot: each row's estimate and ordinary interval, above the shrunk ones.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel} from "./panel.js" */
/** @import {View} from "./types.js" */
import { namedAxis } from "./axis.js";
import { number, percent } from "./format.js";
import { methodLabel } from "./methods.js";
import { rowWriter } from "./scale.js";
import { distinctLabels } from "./text.js";
import { effectName, rowName, verdict } from "./view.js";

/** @typedef {{rows: number[], which: string, chosen?: number, choose: (row: number) => void}} Picture */

const SHORT_ROWS = 16; // up to here the plot is as tall as its neighbour; beyond, as two of them
const ENDS = /** @type {const} */ (["ci_lower", "ci_upper", "lower", "upper"]);
const NULL_REACH = 5; // a null value more than this many ranges from the rows is left off the axis

/** @param {View} view */
export const forestIsTall = (view) => view.hasIntervals && view.ranked.length > SHORT_ROWS;

/**
 * @param {View} view
 * @param {number} row
 */
const endsOf = ({ columns }, row) =>
  ENDS.map((field, at) => columns[field][row] ?? (at % 2 ? Infinity : -Infinity));

/**
 * @param {View} view
 * @param {number} row
 */
const centreOf = ({ columns }, row) => Number((columns.shrunk ?? columns.estimate)[row]);

/**
 * A row that lies wholly beyond the axis is written out in its place.
 * @param {Panel} panel
 * @param {View} view
 * @param {number} row
 * @param {number} slot
 */
function drawRow(panel, view, row, slot) {
  const ends = endsOf(view, row);
  const [ciLower, ciUpper, lower, upper] = ends;
  const [series, centre] = [verdict(view, row) || "fitted", centreOf(view, row)];
  if (ends.every((end) => panel.side(end) * panel.side(centre) > 0)) {
    const write = rowWriter(view, row);
    return panel.overflow([centre, slot], series, `${write(centre)} (${write(lower, upper)})`);
  }
  const offset = 3.5 / Math.abs(panel.place([0, 1])[1] - panel.place([0, 0])[1]);
  const [above, below] = [slot - offset, slot + offset];
  panel.line(
    [ciLower, ciUpper].map((end) => [end, above]),
    "thin reference",
  );
  panel.line(
    [lower, upper].map((end) => [end, below]),
    `medium ${series}`,
  );
  for (const end of [ciLower, ciUpper]) panel.overflow([end, above], "reference");
  for (const end of [lower, upper]) panel.overflow([end, below], series);
  panel.dot([Number(view.columns.estimate[row]), above], "hollow reference");
  panel.dot([centre, below], `solid large ${series}`);
}

/**
 * @param {View} view
 * @param {number} row
 */
function describeRow(view, row) {
  const { columns } = view;
  const [write, kind] = [rowWriter(view, row), verdict(view, row)];
  const interval = write(columns.lower[row], columns.upper[row]);
  return [
    rowName(columns, row) + (kind && `, a ${kind}`),
    `Estimate: ${write(columns.estimate[row])} (${write(columns.ci_lower[row], columns.ci_upper[row])})`,
    columns.shrunk
      ? `Shrunk: ${write(columns.shrunk[row])} (${interval})`
      : `Interval: ${interval}`,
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
 * What the axis must span: the usual rows, the chosen one, and the null value if it is near.
 * @param {View} view
 * @param {Picture} picture
 */
function valuesToSpan(view, { rows, chosen }) {
  const { toAdditive, fromAdditive } = view.scale;
  const additiveEnds = (/** @type {number} */ row) =>
    endsOf(view, row).map(toAdditive).filter(Number.isFinite);
  const values = withoutOutliers(rows.flatMap(additiveEnds));
  values.push(...rows.filter((row) => row === chosen).flatMap(additiveEnds));
  const [least, most, nothing] = [
    Math.min(...values),
    Math.max(...values),
    toAdditive(view.summary.null_value),
  ];
  const far = Math.max(least - nothing, nothing - most) > NULL_REACH * (most - least);
  return [...values, ...(far && values.length ? [] : [nothing])].map(fromAdditive);
}

/**
 * @param {View} view
 * @param {number[]} rows
 */
function keysFor(view, rows) {
  /** @type {string[]} */
  const kinds = rows.map((row) => verdict(view, row));
  const method = methodLabel(view.fit.method);
  const keys = [
    { kind: "", label: view.columns.shrunk ? `Shrunk (${method.toLowerCase()})` : method },
    { kind: "gain", label: "Gain" },
    { kind: "loss", label: "Loss" },
  ].filter(({ kind }) => kinds.includes(kind));
  if (keys[0].kind && view.columns.shrunk) keys[0].label += ", shrunk";
  return [
    { label: "Raw estimate", line: "thin reference", dot: "hollow reference" },
    ...keys.map(({ kind, label }) => ({
      label,
      line: `medium ${kind || "fitted"}`,
      dot: `solid large ${kind || "fitted"}`,
    })),
  ];
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {Picture} picture
 */
function draw(chart, view, picture) {
  const rows = [...picture.rows].sort((a, b) => centreOf(view, b) - centreOf(view, a));
  const label = `${effectName(view)}, ${percent(Number(view.options.level))} intervals`;
  const x = view.scale.axis(label, valuesToSpan(view, picture), {
    ticks: chart.ticks,
    padding: 0.03,
  });
  const y = namedAxis(
    distinctLabels(
      rows.map((row) => rowName(view.columns, row)),
      0.3 * chart.width,
    ),
  );
  chart.legend(keysFor(view, rows));
  const panel = chart.panel(forestIsTall(view) ? Math.min(720, 40 * rows.length) : 284, x, y);
  panel.upright(view.summary.null_value, "thin dotted reference");
  chart.direction = 1;
  chart.hotspots = rows.map((row, slot) => {
    const chosen = row === picture.chosen;
    if (chosen) panel.stripe(slot, "band");
    drawRow(panel, view, row, slot);
    const at = panel.place([centreOf(view, row), slot]);
    return { at, chosen, lines: describeRow(view, row), choose: () => picture.choose(row) };
  });
}

/**
 * @param {View} view
 * @param {Picture} picture
 * @returns {Content}
 */
export function forestContent(view, picture) {
  const { method } = view.fit;
  const shrunk = view.columns.shrunk ? "its shrunk estimate and " : "";
  const below =
    method === "posterior"
      ? "it is shrunk by what the whole table shows, which corrects the luck of the winners"
      : `comes ${shrunk}its interval by the method “${methodLabel(method)}”`;
  return {
    title: "How large each effect is",
    caption: `${picture.which}In grey is each row as it was measured. Below, in colour, ${below}.`,
    hint: "Choose a row to follow it as the table grows.",
    draw: (chart) => draw(chart, view, picture),
  };
}
