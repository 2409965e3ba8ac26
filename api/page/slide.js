// A chart as an SVG file that stands alone on a slide or in a paper.
import { setAttributes, svg } from "./dom.js";
import { wrap } from "./text.js";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linejoin"];
const MARGIN = 16;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/**
 * A copy of the chart's marks, which carry their colours as attributes.
 * @param {SVGSVGElement} chart
 */
function paintedMarks(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  chart.querySelectorAll("*").forEach((mark, index) => {
    const style = getComputedStyle(mark);
    for (const name of PAINT) copies[index].setAttribute(name, style.getPropertyValue(name));
  });
  return [...copy.children];
}

/**
 * @param {SVGSVGElement} chart
 * @param {{title: string, subject: string, caption: string}} words
 */
export function slideOf(chart, { title, subject, caption }) {
  const { color, fontFamily, fontSize } = getComputedStyle(chart);
  const [paper, ...marks] = paintedMarks(chart);
  const slide = svg(
    "svg",
    { "font-family": fontFamily, "font-size": fontSize },
    svg("title", {}, title),
    paper,
  );
  let y = MARGIN;
  /** @type {(text: string, size: number, weight?: number) => void} */
  const write = (text, size, weight = 400) => {
    // With room to spare, for a viewer whose fonts are wider.
    for (const line of wrap(text, (0.9 * chart.clientWidth * 12) / size)) {
      const type = { fill: color, "font-size": size, "font-weight": weight };
      slide.append(svg("text", { x: MARGIN, y: (y += 1.4 * size), ...type }, line));
    }
  };
  write(title, 16, 600);
  write(subject, 12);
  slide.append(svg("g", { transform: `translate(${MARGIN} ${(y += MARGIN)})` }, ...marks));
  y += chart.clientHeight;
  write(caption, 12);
  const [width, height] = [chart.clientWidth + 2 * MARGIN, Math.ceil(y + MARGIN)];
  setAttributes(slide, { width, height, viewBox: `0 0 ${width} ${height}` });
  const text = new XMLSerializer().serializeToString(slide).replace(NOT_XML, "\ufffd");
  return new Blob([text], { type: "image/svg+xml" });
}
