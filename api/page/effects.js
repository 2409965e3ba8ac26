// The distribution of the true effects, with its band.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Point} from "./panel.js" */
/** @import {Density, Effects, View} from "./types.js" */
import { rootAxis } from "./axis.js";
import { number, percent, percents } from "./format.js";
import { withLimits, writer } from "./scale.js";
import { effectName } from "./view.js";

/**
 * @param {View} view
 * @param {Density} density
 */
function curvesOf({ fit }, density) {
  // Ratios have a logarithmic axis, on which areas must still be shares.
  const stretch = (/** @type {number} */ x) => (fit.scale === "ratio" ? x : 1);
  /** @type {(values: number[]) => Point[]} */
  const curve = (values) => density.x.map((x, index) => [x, values[index] * stretch(x)]);
  return [density.estimate, density.lower, density.upper].map(curve);
}

/**
 * @param {Chart} chart
 * @param {View} view
 * @param {Density} density
 * @param {number} mean
 */
function draw(chart, view, density, mean) {
  const { scale, options, summary } = view;
  const [middle, lower, upper] = curvesOf(view, density);
  chart.legend([
    { label: "True effects", line: "fitted" },
    { label: `${percent(Number(options.level))} band`, area: "band" },
    { label: "Mean", line: "thin dashed" },
  ]);
  const x = scale.axis(effectName(view), density.x, { ticks: chart.ticks });
  const y = rootAxis("Density, on a square-root scale", Math.max(...upper.map(([, top]) => top)));
  const panel = chart.panel(276, x, y);
  panel.area([...upper, ...[...lower].reverse()], "band");
  panel.upright(summary.null_value, "thin dotted reference");
  panel.upright(mean, "thin dashed");
  panel.line(middle, "fitted");
  const write = writer(scale, Math.max(...density.x) - Math.min(...density.x));
  chart.hotspots = middle.map((point, index) => {
    const [height, least, most] = [point, lower[index], upper[index]].map(([, at]) => number(at));
    const lines = [`At ${write(point[0])}`, `Density: ${height} (${least} to ${most})`];
    return { at: panel.place(point), lines };
  });
}

/**
 * A reply with very many groups has the figures of each, but no density.
 * @param {View} view
 * @param {Effects} effects
 * @returns {Content}
 */
export function effectsContent(view, { mean, sd, share_positive: positive, density }) {
  const { scale, summary } = view;
  const spread = withLimits({ ...scale, text: scale.spreadText ?? scale.text }, sd);
  return {
    title: "How the true effects are spread",
    caption: `With the noise taken out, their mean is ${withLimits(scale, mean)} and their sd ${spread}. The share above ${scale.text(summary.null_value, 0)} is ${percent(positive.estimate)} (${percents(positive)}).`,
    draw: density && ((chart) => draw(chart, view, density, mean.estimate)),
  };
}
