// The histogram of the statistics with the fitted null and mixture, above the LFDR curve.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel, Point} from "./panel.js" */
/** @import {Plot, View} from "./types.js" */
import { linearAxis } from "./axis.js";
import { counted, number } from "./format.js";

const TITLE = "The data beside the fit";

/**
 * The points of a curve that lie over the histogram.
 * @param {Plot} plot
 * @param {(number | null)[]} values one for each of the plot's x
 * @returns {Point[]}
 */
function curve({ curves, histogram: { edges } }, values, factor = 1) {
  return curves.x.flatMap((x, index) => {
    const value = values[index];
    const inside = x >= edges[0] - 1e-9 && x <= edges[edges.length - 1] + 1e-9;
    return value !== null && inside ? [[x, factor * value]] : [];
  });
}

/**
 * @param {Chart} chart
 * @param {Plot} plot
 */
function drawHistogram(chart, plot) {
  const { edges, counts, below, above } = plot.histogram;
  const binWidth = edges[1] - edges[0];
  const rowsPerDensity = binWidth * counts.reduce((sum, rows) => sum + rows, below + above);
  const mixture = curve(plot, plot.curves.density, rowsPerDensity);
  const nulls = curve(plot, plot.curves.null_density, rowsPerDensity);
  // A chi-square density can be unbounded at zero, so the bars limit the height.
  const tallest = Math.max(...counts);
  const top = 1.04 * Math.max(tallest, ...mixture.map(([, rows]) => Math.min(rows, 1.5 * tallest)));
  const capped = (/** @type {Point[]} */ points) => points.filter(([, rows]) => rows <= top);
  const x = linearAxis("", edges, { ticks: chart.ticks });
  const panel = chart.panel(186, x, linearAxis("Rows", [0, top], { ticks: 4, whole: true }));
  const gap = (0.5 * binWidth * counts.length) / panel.box.width;
  counts.forEach((rows, bin) => {
    panel.rectangle([edges[bin] + gap, rows], [edges[bin + 1] - gap, 0], "counts");
  });
  panel.line(capped(mixture), "fitted");
  panel.line(capped(nulls), "thin dashed");
  return panel;
}

/**
 * @param {Panel} panel
 * @param {Plot} plot
 * @param {Point[]} lfdr
 */
function binHotspots(panel, { axis, histogram: { edges, counts } }, lfdr) {
  return counts.map((rows, bin) => {
    const centre = (edges[bin] + edges[bin + 1]) / 2;
    const [x, rate] = lfdr.find(([at]) => at >= centre - 1e-9) ?? [centre, null];
    return {
      at: panel.place([centre, rows]),
      lines: [
        `${axis} from ${number(edges[bin])} to ${number(edges[bin + 1])}`,
        counted(rows, "row"),
        `LFDR at ${number(x)}: ${number(rate)}`,
      ],
    };
  });
}

/**
 * @param {Chart} chart
 * @param {Plot} plot
 */
function draw(chart, plot) {
  const lfdr = curve(plot, plot.curves.lfdr);
  chart.legend([
    { label: "Rows", area: "counts" },
    { label: "Mixture", line: "fitted" },
    { label: "Null part", line: "thin dashed" },
    { label: "LFDR", line: "marked" },
  ]);
  const y = linearAxis("LFDR", [0, 1], { ticks: 2 });
  chart.makeRoomFor(y);
  const histogram = drawHistogram(chart, plot);
  const x = { ...histogram.x, label: `Test statistic, ${plot.axis}` };
  chart.panel(76, x, y).line(lfdr, "marked");
  chart.hotspots = binHotspots(histogram, plot, lfdr);
}

/**
 * @param {View} view
 * @returns {Content}
 */
export function mixtureContent({ summary: { plot } }) {
  if (!plot) return { title: TITLE, caption: "There are too many groups for a histogram of each." };
  const beyond = plot.histogram.below + plot.histogram.above;
  const omitted = beyond ? ` Beyond the axis: ${counted(beyond, "row")}.` : "";
  return {
    title: TITLE,
    caption: `Above, the best-fitting mixture and its null part. Below, the local false discovery rate: the chance that a row is null, as the chosen method reports it.${omitted}`,
    draw: (chart) => draw(chart, plot),
  };
}
