// The paper's Figure 1: the five methods' limits for one row, as the table grows.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel, Point} from "./panel.js" */
/** @import {Growth} from "./subsets.js" */
/** @import {View} from "./types.js" */
import { rowName } from "./analysis.js";
import { linearAxis, logAxis } from "./axis.js";
import { counted, interval, percent } from "./format.js";
import { PAPER_METHODS } from "./methods.js";
import { messageOf } from "./status.js";
import { followRow } from "./subsets.js";
import { shorten } from "./text.js";

/** @typedef {"lower" | "upper"} End */

const X_LABEL = "Rows in the table, N";

/**
 * Each limit has its own axis, because the methods differ by much less than the interval's width.
 * @param {Growth} growth
 * @param {End} end
 * @param {string} label
 */
function limitAxis({ limits }, end, label) {
  const values = limits.flatMap((method) => method[end]);
  const leastRoom = Math.max(...limits.map(({ lower, upper }) => upper[0] - lower[0])) / 50;
  const span = [values[0] - leastRoom, values[0] + leastRoom, ...values];
  return linearAxis(label, span, { ticks: 3, padding: 0.1 });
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
 * @param {Chart} chart
 * @param {Growth} growth
 * @param {string} level
 */
function draw(chart, growth, level) {
  const { sizes, sampled, limits } = growth;
  const x = sampled
    ? logAxis(X_LABEL, sizes[sizes.length - 1])
    : linearAxis(X_LABEL, sizes, { ticks: sizes.length, padding: 0.03, whole: true });
  const lowerAxis = limitAxis(growth, "lower", `Lower ${level} limit`);
  chart.legend(PAPER_METHODS.map((each) => ({ ...each, line: `${each.series} ${each.stroke}` })));
  chart.makeRoomFor(lowerAxis);
  const panel = chart.panel(
    108,
    { ...x, label: "" },
    limitAxis(growth, "upper", `Upper ${level} limit`),
  );
  drawLimit(panel, growth, "upper");
  drawLimit(chart.panel(108, x, lowerAxis), growth, "lower");
  chart.hotspots = sizes.map((size, index) => ({
    at: panel.place([size, limits[0].upper[index]]),
    lines: [
      `With ${counted(size, "row")}`,
      ...limits.map(
        ({ lower, upper }, method) =>
          `${PAPER_METHODS[method].label}: ${interval(lower[index], upper[index])}`,
      ),
    ],
  }));
}

/**
 * @param {View} view
 * @param {number} chosen
 * @param {AbortSignal} signal
 * @returns {Promise<Content>}
 */
export async function growthContent(view, chosen, signal) {
  const title = `${shorten(rowName(view.columns, chosen), 160)}, as the table grows`;
  if ("count" in view.fit.input) {
    return {
      title,
      caption: "This figure adds rows one by one, so it needs a table without counts.",
    };
  }
  try {
    const found = await followRow(view, chosen, signal);
    const order = found.sampled ? "at random" : "in table order";
    return {
      title,
      caption: `This row alone, then with others added ${order}. The propagated and expected-LFDR limits coincide.`,
      draw: (chart) => draw(chart, found, percent(Number(view.options.level))),
    };
  } catch (error) {
    return { title, caption: messageOf(error) };
  }
}
