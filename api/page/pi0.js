// The confidence distribution of π0, whose point masses are the jumps at 0 and at 1.
/** @import {Chart} from "./chart.js" */
/** @import {Content} from "./figure.js" */
/** @import {Panel, Point} from "./panel.js" */
/** @import {Pi0} from "./types.js" */
import { linearAxis } from "./axis.js";
import { number, percent } from "./format.js";

const VISIBLE = 0.001; // less confidence than this is under a pixel

/**
 * The curve without its flat tails, on which a long table's would be a bare step.
 * @param {Pi0} pi0
 * @returns {Point[]}
 */
function risingPart({ curve, mass_at_1, lower, upper }) {
  /** @type {Point[]} */
  const points = curve.pi0.map((share, index) => [share, curve.confidence[index]]);
  points.push([1, 1 - mass_at_1]);
  if (upper - lower > 0.3) return points;
  const first = points.filter(([, confidence]) => confidence < VISIBLE).length - 1;
  const last = points.findIndex(([, confidence]) => confidence > 1 - VISIBLE);
  return points.slice(Math.max(0, first), last < 0 ? undefined : last + 1);
}

/**
 * @param {Panel} panel
 * @param {number} end 0 or 1
 * @param {number} mass
 */
function drawMass(panel, end, mass) {
  panel.line(
    [
      [end, end],
      [end, Math.abs(end - mass)],
    ],
    "thick marked",
  );
  panel.dot([end, end ? 1 : mass], "solid marked");
}

/**
 * @param {Chart} chart
 * @param {Pi0} pi0
 * @param {string} level
 */
function draw(chart, pi0, level) {
  const points = risingPart(pi0);
  const masses = [pi0.mass_at_0, pi0.mass_at_1]
    .map((mass, end) => ({ mass, end }))
    .filter(({ mass }) => mass >= VISIBLE);
  const massText = masses.map(({ mass, end }) => `${percent(mass)} at ${end}`).join(", ");
  chart.legend([
    { label: `${level} limits`, area: "band" },
    { label: "Estimate", line: "thin dashed" },
    ...(massText ? [{ label: `Mass ${massText}`, line: "thick marked" }] : []),
  ]);
  const shares = [pi0.lower, pi0.upper, ...points.map(([share]) => share)];
  const x = linearAxis("Share of null rows, π₀", shares, { ticks: chart.ticks, padding: 0.03 });
  const panel = chart.panel(250, x, linearAxis("Confidence that π₀ is at most this", [0, 1]));
  panel.rectangle([pi0.lower, 1], [pi0.upper, 0], "band");
  panel.upright(pi0.estimate, "thin dashed");
  panel.line(points, "fitted");
  for (const { end, mass } of masses) drawMass(panel, end, mass);
  chart.hotspots = points.map(([share, confidence]) => ({
    at: panel.place([share, confidence]),
    lines: [
      share < 1 ? `π₀ at most ${number(share, 4)}` : "π₀ below 1",
      `Confidence: ${percent(confidence)}`,
    ],
  }));
}

/**
 * @param {Pi0} pi0
 * @param {number} level
 * @returns {Content}
 */
export function pi0Content(pi0, level) {
  return {
    title: "How many rows are null",
    caption: `The confidence distribution of π₀, estimated at ${percent(pi0.estimate)}. A point mass at 0 is confidence that every effect is real, and one at 1 that none is.`,
    draw: (chart) => draw(chart, pi0, percent(level)),
  };
}
