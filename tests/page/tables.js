// Simulated tables for the page's tests.
import { readFileSync } from "node:fs";

/** Evenly spread over (0, 1) for successive n, with no seed to keep. */
const spread = (n, step) => ((n + 1) * step) % 1;

/** Normal noise, with an effect of 4 in every tenth row. */
export function simulatedZ(row) {
  const radius = Math.sqrt(-2 * Math.log(spread(row, Math.SQRT2)));
  return radius * Math.cos(2 * Math.PI * spread(row, Math.PI)) + (row % 10 === 3 ? 4 : 0);
}

export const table = (header, length, line) =>
  [header, ...Array.from({ length }, (_, row) => line(row))].join("\n");

export const estimates = (length) =>
  table("id,estimate,se", length, (row) => `r${row + 1},${(2 * simulatedZ(row)).toFixed(5)},2`);

export const pValues = (length) =>
  table("id,pvalue", length, (row) => `r${row + 1},${spread(row, Math.PI) ** (row % 5 ? 1 : 9)}`);

export const SCHOOLS = readFileSync(
  new URL("../../docs/examples/data/schools.csv", import.meta.url),
  "utf8",
);

/** Three metrics of 60 rows: one with gains, one with losses and a gap, and one with no effects. */
export const METRICS = table("id,metric,estimate,se", 180, (row) => {
  const [metric, z] = [
    ["clicks", simulatedZ(row)],
    ["churn", -simulatedZ(row)],
    ["sales", simulatedZ(10 * row)],
  ][Math.floor(row / 60)];
  return `g${row + 1},${metric},${row === 70 ? "NA" : z.toFixed(4)},1`;
});
