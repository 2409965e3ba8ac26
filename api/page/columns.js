// The columns of the table of results: what each shows, and what it sorts by.
/** @import {Key} from "./order.js" */
/** @import {Field, View} from "./types.js" */
import { capitalised, number, percent } from "./format.js";
import { rowWriter } from "./scale.js";
import { rowName, verdict } from "./view.js";

/**
 * @typedef {object} Column
 * @property {string} name the same under any options
 * @property {string} heading
 * @property {(row: number) => string} text
 * @property {(row: number) => Key} key
 */

const VERDICT_ORDER = ["gain", "discovery", "loss", ""];

/**
 * @param {View} view
 * @param {string} heading
 * @param {Field} name
 * @returns {Column}
 */
function plainColumn({ columns }, heading, name) {
  const key = (/** @type {number} */ row) => columns[name][row];
  return { name, heading, key, text: (row) => number(key(row)) };
}

/**
 * @param {View} view
 * @returns {Column[]}
 */
function effectColumns(view) {
  const { columns, scale, options } = view;
  /** @type {(heading: string, ...fields: (Field | "shrunk")[]) => Column} */
  const effect = (heading, ...fields) => ({
    name: fields[0],
    heading,
    key: (row) => columns[fields[0]]?.[row] ?? null,
    text: (row) => rowWriter(view, row)(...fields.map((field) => columns[field]?.[row] ?? null)),
  });
  return [
    effect(scale.noun.replace("Effect", "Estimate"), "estimate"),
    ...(columns.shrunk ? [effect("Shrunk", "shrunk")] : []),
    effect(`${percent(Number(options.level))} interval`, "lower", "upper"),
    effect("Ordinary interval", "ci_lower", "ci_upper"),
    ...(view.fit.scale ? [] : [effect("Std. error", "se")]),
  ];
}

/**
 * @param {View} view
 * @param {boolean} withGroup
 * @returns {Column[]}
 */
export function columnsOf(view, withGroup) {
  const { columns } = view;
  const id = (/** @type {number} */ row) => (columns.id ? columns.id[row] : row);
  const group = (/** @type {number} */ row) => String(columns.group?.[row] ?? "");
  return [
    { name: "id", heading: "Id", key: id, text: (row) => rowName(columns, row) },
    ...(withGroup ? [{ name: "group", heading: "Group", key: group, text: group }] : []),
    {
      name: "discovery",
      heading: "Discovery",
      key: (row) => (columns.skipped?.[row] ? null : VERDICT_ORDER.indexOf(verdict(view, row))),
      text: (row) => capitalised(verdict(view, row).replace("discovery", "yes") || "no"),
    },
    ...(view.hasIntervals ? effectColumns(view) : []),
    plainColumn(view, "p-value", "p"),
    plainColumn(view, "LFDR", "lfdr"),
    plainColumn(view, "q-value", "q_value"),
  ];
}
