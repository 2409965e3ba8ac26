// The paper's Figure 1: the five methods' limits for one row, as the table grows.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel, Point} from "./panel.js" */
/** @import {Growth} from "./subsets.js" */
/** @import {View} from "./types.js" */
import { nullValue, rowName } from "./analysis.js";
import { linearAxis, logAxis } from "./axis.js";
import { counted, interval, percent } from "./format.js";
import { PAPER_METHODS } from "./methods.js";
import { messageOf } from "./status.js";
import { followRow } from "./subsets.js";
import { shorten } from "./text.js";

const X_LABEL = "Rows in the table, N";

/**
 * @param {Panel} panel
 * @param {Growth} growth
 */
function drawLimits(panel, { sizes, limits }) {
  PAPER_METHODS.forEach(({ series, stroke }, method) => {
    for (const ends of Object.values(limits[method])) {
      // With one size there is nothing to join, so each limit is a level stroke.
      /** @type {Point[]} */
      const points =
        sizes.length > 1
          ? sizes.map((size, index) => [size, ends[index]])
          : [0.75, 1.25].map((x) => [x, ends[0]]);
      panel.line(points, `${series} ${stroke}`);
    }
  });
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {Growth} growth
 */
function draw(chart, view, growth) {
  const { sizes, sampled, limits } = growth;
  const ends = limits.flatMap(({ lower, upper }) => [...lower, ...upper]);
  const x = sampled
    ? logAxis(X_LABEL, sizes[sizes.length - 1])
    : linearAxis(X_LABEL, sizes, { ticks: sizes.length, padding: 0.03, whole: true });
  const label = `${percent(Number(view.options.level))} limits of the effect`;
  const y = linearAxis(label, [nullValue(view), ...ends], { padding: 0.06 });
  chart.legend(PAPER_METHODS.map((each) => ({ ...each, line: `${each.series} ${each.stroke}` })));
  const panel = chart.panel(232, x, y);
  drawLimits(panel, growth);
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
      draw: (chart) => draw(chart, view, found),
    };
  } catch (error) {
    return { title, caption: messageOf(error) };
  }
}
