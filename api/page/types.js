// The shapes that the modules share. openapi.yaml defines the replies; these are the parts in use.

/** @typedef {Record<string, string>} Query */
/** @typedef {{name: string, title: string, body: Blob}} Source A table, and its file name. */
/** @typedef {{code: string, detail: string}} Warning */

/**
 * @typedef {object} Pi0
 * @property {number} estimate
 * @property {number} lower
 * @property {number} upper
 * @property {number} mass_at_0
 * @property {number} mass_at_1
 * @property {{pi0: number[], confidence: number[]}} curve
 */

/**
 * @typedef {object} Plot
 * @property {string} axis
 * @property {{edges: number[], counts: number[], below: number, above: number}} histogram
 * @property {{x: number[], null_density: number[], density: number[], lfdr: (number | null)[]}} curves
 */

/**
 * What /v1/fit says of a whole table, or of one group.
 * @typedef {object} Summary
 * @property {string} [group]
 * @property {Pi0 | null} pi0
 * @property {Plot | null} [plot]
 * @property {{mean: number, sd: number}} [null_model]
 * @property {Warning[]} warnings
 */

/**
 * @typedef {Summary & {
 *   n: number, null_value: number, input: Record<string, string>, headers: string[],
 *   groups?: Summary[]
 * }} Fit
 */

/**
 * @typedef {"estimate" | "se" | "df" | "p" | "ci_lower" | "ci_upper" | "lower" | "upper" | "lfdr"
 *   | "q_value"} Field
 */

/**
 * A reply's `columns`. Only the fields that were asked for are there.
 * @typedef {Record<Field, (number | null)[]> & {
 *   discovery: (boolean | null)[],
 *   id?: (string | number | null)[],
 *   group?: (string | null)[],
 *   skipped?: (string | null)[]
 * }} Columns
 */

/** @typedef {{route: string, query: Query}} Call */

/**
 * @typedef {object} Analysis
 * @property {Source} source
 * @property {Query} options as set on the page, without the choice of columns
 * @property {Call} call the request that gave `columns`
 * @property {Fit} fit
 * @property {Columns} columns
 * @property {Warning[]} warnings
 * @property {boolean} hasIntervals
 */

/**
 * What is on screen: an analysis, narrowed to one group if it has groups. `rows` are indices into
 * the columns, and `ranked` are those that were not skipped, the strongest evidence first.
 * @typedef {Analysis & {summary: Summary, rows: number[], ranked: number[]}} View
 */

export {};
