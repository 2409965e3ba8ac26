// The options: what is set, how long it lasts, and which of them apply to the table in hand.
/** @import {Control} from "./controls.js" */
/** @import {Fit, Query} from "./types.js" */
import { givesTotal } from "./analysis.js";
import { Problem } from "./client.js";
import { controlFor, labelOf, shownAs } from "./controls.js";
import { find } from "./dom.js";
import { methodLabel } from "./methods.js";

const form = find("form", "options");
const controls = /** @type {Control[]} */ ([...form.elements]);
const scale = find("select", "scale");
const defaults = new Map(controls.map((control) => [control, control.value]));

/** @param {Control} control */
const isSet = (control) => control.value.trim() !== defaults.get(control);

/**
 * A number as a table may write it, in the form that a query takes.
 * @param {string} typed
 * @param {HTMLInputElement} field
 */
function plainNumber(typed, field) {
  if (field.inputMode === "numeric") return typed.replace(/[,.\s](?=\d{3}\b)/g, "");
  const plain = typed.replace(/[−–]/g, "-").replace(",", ".").replace(/\s*%$/, "");
  const doubtful = /^\D?[1-9]\d{0,2},\d{3}$/.test(typed);
  if (doubtful || !Number.isFinite(Number(plain || NaN))) {
    const fault = doubtful ? "has a comma that may mark decimals or thousands" : "is not a number";
    const detail = `In \`${field.name}\`, "${typed}" ${fault}. Write it like 1234.5.`;
    throw new Problem({ status: 422, code: "invalid_option", detail });
  }
  // A table of percentages is analysed in the units that were typed.
  const isShare = typed.endsWith("%") && (field.name !== "null_value" || scale.value === "lift");
  return String(isShare ? Number((Number(plain) / 100).toPrecision(15)) : Number(plain));
}

/** @param {Control} control */
function valueOf(control) {
  const typed = control.value.trim();
  if (!(control instanceof HTMLInputElement) || !control.inputMode) return typed;
  if (control.name === "null_value" && /^pooled$/i.test(typed)) return "pooled";
  const items = control.name === "locations" ? typed.split(/[;,]?\s+|;/) : [typed];
  return items.map((item) => plainNumber(item, control)).join();
}

/**
 * An empty control leaves the service's default.
 * @returns {Query}
 */
export function chosenOptions() {
  for (const control of controls) control.closest("label")?.classList.toggle("set", isSet(control));
  const filled = controls.filter((control) => control.value.trim() !== "");
  return Object.fromEntries(filled.map((control) => [control.name, valueOf(control)]));
}

/** @param {Control} control */
const describe = (control) => `${labelOf(control)}: ${shownAs(control, control.value.trim())}`;

export const describeOptions = () => controls.filter(isSet).map(describe);

/**
 * Resets the options that last only as long as something that has just changed, and names them.
 * @param {"table" | "columns" | "headers" | "units"} changed
 */
export function resetOptions(changed) {
  const ended = controls.filter(
    (control) => control.dataset.ends?.includes(changed) && isSet(control),
  );
  const names = ended.filter((control) => control !== scale).map(describe);
  for (const control of ended) control.value = defaults.get(control) ?? "";
  return names;
}

/**
 * Where p is what is analysed, `alternative` says what kind of p it is, and cannot pick a side.
 * @param {Fit} fit
 */
const analysesP = ({ input }) =>
  ("p" in input || "neg_log10_p" in input) &&
  !["se", "variance", "ci_lower", "z", "df"].some((role) => role in input);

/**
 * Offers the options that apply to this table, and shows ratios as ratios.
 * @param {Fit} fit
 * @returns {boolean} whether that changed the request
 */
export function suitOptions(fit) {
  const before = JSON.stringify(chosenOptions());
  const applies = {
    side: !analysesP(fit),
    "kind-of-p": analysesP(fit),
    scale: [...scale.options].some(({ value }) => value === fit.scale),
    total: givesTotal(fit),
  };
  for (const [id, shown] of Object.entries(applies)) {
    const select = find("select", id);
    select.closest("label")?.toggleAttribute("hidden", !shown);
    if (!shown) select.selectedIndex = 0;
  }
  if (fit.scale === "log" && !scale.value) scale.value = "ratio";
  const method = /** @type {HTMLSelectElement} */ (controlFor("method"));
  method.options[0].text = method.value ? "Default" : `${methodLabel(fit.method)} (default)`;
  return JSON.stringify(chosenOptions()) !== before;
}

/** @param {(name: string) => void} onChange */
export function watchOptions(onChange) {
  for (const control of controls) control.addEventListener("change", () => onChange(control.name));
}
