// The paper's Figure 1: the five methods' limits for one row, as the table grows.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel, Point} from "./panel.js" */
/** @import {Scale} from "./scale.js" */
/** @import {Growth} from "./subsets.js" */
/** @import {View} from "./types.js" */
import { linearAxis, logAxis } from "./axis.js";
import { count, counted, percent } from "./format.js";
import { PAPER_METHODS } from "./methods.js";
import { writer } from "./scale.js";
import { followRow } from "./subsets.js";
import { rowName } from "./view.js";
import { messageOf } from "./wording.js";

/** @typedef {"lower" | "upper"} End */

const X_LABEL = "Rows in the table, N";

/**
 * Each limit has its own axis, because the methods differ by much less than the interval's width.
 * @param {Growth} growth
 * @param {Scale} scale
 * @param {End} end
 * @param {string} label
 */
function limitAxis({ limits }, scale, end, label) {
  const values = limits.flatMap((method) => method[end]);
  const { toAdditive, fromAdditive } = scale;
  const widths = limits.map(({ lower, upper }) => toAdditive(upper[0]) - toAdditive(lower[0]));
  const room = [-0.02, 0.02].map((share) =>
    fromAdditive(toAdditive(values[0]) + share * Math.max(...widths)),
  );
  return scale.axis(label, [...room, ...values], { ticks: 3, padding: 0.1 });
}

/**
 * @param {Panel} panel
 * @param {Growth} growth
 * @param {End} end
 */
function drawLimit(panel, { sizes, limits }, end) {
  PAPER_METHODS.forEach(({ series, stroke }, method) => {
    const values = limits[method][end];
    // With one size there is nothing to join, so the limit is a level stroke.
    /** @type {Point[]} */
    const points =
      sizes.length > 1
        ? sizes.map((size, index) => [size, values[index]])
        : [0.75, 1.25].map((x) => [x, values[0]]);
    panel.line(points, `${series} ${stroke}`);
  });
}

/**
 * @param {Growth} growth
 * @param {Scale} scale
 * @param {number} index of a size
 */
function describeSize({ sizes, limits }, scale, index) {
  const lines = limits.map(({ lower, upper }, method) => {
    const write = writer(scale, (upper[0] - lower[0]) / 10);
    return `${PAPER_METHODS[method].label}: ${write(lower[index], upper[index])}`;
  });
  return [`With ${counted(sizes[index], "row")}`, ...lines];
}

/**
 * @param {Chart} chart
 * @param {Growth} growth
 * @param {View} view
 */
function draw(chart, growth, { scale, options }) {
  const { sizes, sampled, limits } = growth;
  const level = percent(Number(options.level));
  const x = sampled
    ? logAxis(X_LABEL, sizes[sizes.length - 1])
    : linearAxis(X_LABEL, sizes, { ticks: sizes.length, padding: 0.03, whole: true });
  const lowerAxis = limitAxis(growth, scale, "lower", `Lower ${level} limit`);
  const upperAxis = limitAxis(growth, scale, "upper", `Upper ${level} limit`);
  chart.legend(PAPER_METHODS.map((each) => ({ ...each, line: `${each.series} ${each.stroke}` })));
  chart.makeRoomFor(lowerAxis);
  const panel = chart.panel(108, { ...x, label: "" }, upperAxis);
  drawLimit(panel, growth, "upper");
  drawLimit(chart.panel(108, x, lowerAxis), growth, "lower");
  chart.hotspots = sizes.map((size, index) => ({
    at: panel.place([size, limits[0].upper[index]]),
    lines: describeSize(growth, scale, index),
  }));
}

/**
 * @param {Growth} growth
 * @param {number} rows in the table
 */
function caption({ sampled, sizes }, rows) {
  const last = sizes[sizes.length - 1];
  const order = sampled ? "at random" : "in table order";
  const stop = last < rows ? `, stopping at ${count(last)} of the ${count(rows)}` : "";
  return `The five methods of the paper's Figure 1, for this row alone and then with others added ${order}${stop}. The propagated and expected-LFDR limits coincide.`;
}

/**
 * @param {View} view
 * @param {number} chosen
 * @param {AbortSignal} signal
 * @param {() => void} retry
 * @returns {Promise<Content>}
 */
export async function growthContent(view, chosen, signal, retry) {
  const title = `${rowName(view.columns, chosen)}, as the table grows`;
  if ("count" in view.fit.input || "n_tests" in view.options || view.fit.n_tests) {
    return {
      title,
      caption: "This figure adds rows one by one, so it needs a row for every test.",
    };
  }
  const { ci_lower: lower, ci_upper: upper } = view.columns;
  if (
    ![lower, upper].every((ends) => Number.isFinite(view.scale.toAdditive(ends[chosen] ?? NaN)))
  ) {
    return { title, caption: "This row's interval is too wide to draw." };
  }
  try {
    const found = await followRow(view, chosen, signal);
    return {
      title,
      caption: caption(found, view.ranked.length),
      draw: (chart) => draw(chart, found, view),
    };
  } catch (error) {
    return { title, caption: messageOf(error), retry };
  }
}
