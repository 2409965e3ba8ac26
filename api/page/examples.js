// The tables that the page offers before a user brings one.
import { normal, uniforms } from "./random.js";

const EIGHT_SCHOOLS = `id,estimate,se
A,28,15
B,8,10
C,-3,16
D,7,11
E,-1,9
F,1,11
G,18,10
H,12,18`;

/**
 * @param {string} header
 * @param {number} length
 * @param {(number: string) => string} line given the row's number, padded with zeros
 */
function table(header, length, line) {
  const numbered = (/** @type {number} */ row) => String(row).padStart(String(length).length, "0");
  return [header, ...Array.from({ length }, (_, row) => line(numbered(row + 1)))].join("\n");
}

/** Conversions in two arms of one size. Half of the tests have a real lift, more often up than down. */
function abTests() {
  const uniform = uniforms(20_260_114);
  /** @type {(users: number, rate: number) => number} */
  const conversions = (users, rate) =>
    Math.round(users * rate + Math.sqrt(users * rate * (1 - rate)) * normal(uniform));
  return table("experiment,successes,trials,control_successes,control_trials", 40, (number) => {
    const users = Math.round(100_000 + 400_000 * uniform());
    const rate = 0.03 + 0.05 * uniform();
    const lift = uniform() < 0.5 ? 0.01 + 0.03 * normal(uniform) : 0;
    const [treated, control] = [1 + lift, 1].map((ratio) => conversions(users, ratio * rate));
    return `Test ${number},${treated},${users},${control},${users}`;
  });
}

/** Log fold changes; 15 genes in 100 have a real one, more often up than down. */
function genes() {
  const uniform = uniforms(19_810_401);
  return table("gene,log2FoldChange,lfcSE", 6000, (number) => {
    const se = 0.2 + 0.15 * uniform();
    const size = (uniform() < 0.6 ? 1 : -1) * (0.75 + 0.25 * normal(uniform));
    const change = uniform() < 0.15 ? size : 0;
    return `gene${number},${(change + se * normal(uniform)).toFixed(4)},${se.toFixed(4)}`;
  });
}

export const EXAMPLES = [
  { title: "Eight schools (Rubin, 1981)", name: "schools.csv", text: () => EIGHT_SCHOOLS },
  { title: "40 A/B tests (simulated)", name: "ab_tests.csv", text: abTests },
  { title: "6,000 genes (simulated)", name: "genes.csv", text: genes },
];
