// The methods, by the names that the page gives them.
import { capitalised } from "./format.js";

/** Those of the paper's Figure 1, in drawing order. Dashes tell them apart without colour. */
export const PAPER_METHODS = [
  { method: "propagated", label: "Propagated", series: "fitted", stroke: "thick" },
  { method: "elfdr", label: "Expected LFDR", series: "elfdr", stroke: "dashed" },
  { method: "limit", label: "π₀ limit", series: "limit", stroke: "" },
  { method: "mle", label: "MLE", series: "mle", stroke: "dash-dot" },
  { method: "confidence", label: "Ordinary", series: "reference", stroke: "dotted" },
];

/** @param {string} method */
export const methodLabel = (method) =>
  PAPER_METHODS.find((each) => each.method === method)?.label ?? capitalised(method);
