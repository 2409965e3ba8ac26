// The distribution of the true effects, with its band.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Point} from "./panel.js" */
/** @import {Effects, View} from "./types.js" */
import { effectName } from "./analysis.js";
import { linearAxis } from "./axis.js";
import { number, percent, percents } from "./format.js";
import { withLimits, writer } from "./scale.js";

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {Effects} effects
 */
function draw(chart, view, { density, mean }) {
  const { scale, options, summary } = view;
  /** @type {(values: number[]) => Point[]} */
  const curve = (values) => density.x.map((x, index) => [x, values[index]]);
  chart.legend([
    { label: "True effects", line: "fitted" },
    { label: `${percent(Number(options.level))} band`, area: "band" },
    { label: "Mean", line: "thin dashed" },
  ]);
  const x = scale.axis(effectName(view), density.x, { ticks: chart.ticks });
  const panel = chart.panel(
    250,
    x,
    linearAxis("Density", [0, 1.04 * Math.max(...density.upper)], { ticks: 4 }),
  );
  panel.area([...curve(density.upper), ...curve(density.lower).reverse()], "band");
  panel.upright(summary.null_value, "thin dotted reference");
  panel.upright(mean.estimate, "thin dashed");
  panel.line(curve(density.estimate), "fitted");
  const write = writer(scale, (Math.max(...density.x) - Math.min(...density.x)) / 10);
  chart.hotspots = curve(density.estimate).map((point, index) => ({
    at: panel.place(point),
    lines: [
      `At ${write(point[0])}`,
      `Density: ${number(point[1])} (${number(density.lower[index])} to ${number(density.upper[index])})`,
    ],
  }));
}

/**
 * @param {View} view
 * @param {Effects} effects
 * @returns {Content}
 */
export function effectsContent(view, effects) {
  const { mean, sd, share_positive: positive } = effects;
  const spread = `${number(sd.estimate, 2)} (${number(sd.lower, 2)} to ${number(sd.upper, 2)})`;
  return {
    title: "How the true effects are spread",
    caption: `With the noise taken out, their mean is ${withLimits(view.scale, mean)} and their sd ${spread}. The share above ${view.scale.text(view.summary.null_value, 0)} is ${percent(positive.estimate)} (${percents(positive)}).`,
    draw: (chart) => draw(chart, view, effects),
  };
}
