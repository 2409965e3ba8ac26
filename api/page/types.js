// The shapes that the modules share. openapi.yaml defines the replies; these are the parts in use.

/** @import {Scale} from "./scale.js" */

/** @typedef {Record<string, string>} Query */
/** @typedef {{estimate: number, lower: number, upper: number}} Estimate */
/** @typedef {Estimate & {n: number, raw: number}} Total */
/** @typedef {Record<"x" | keyof Estimate, number[]>} Density */
/** @typedef {{code: string, detail: string}} Warning */

/**
 * A table, its file name, and its text if it was pasted.
 * @typedef {{name: string, title: string, body: Blob, text?: string}} Source
 */

/**
 * @typedef {object} Effects
 * @property {Estimate} mean
 * @property {Estimate} sd
 * @property {Estimate} share_positive
 * @property {Density} [density]
 */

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
 * What the two replies say of a whole table, or of one group.
 * @typedef {object} Summary
 * @property {string} [group]
 * @property {number} n_used
 * @property {number} null_value
 * @property {Pi0 | null} pi0
 * @property {Plot | null} [plot]
 * @property {{mean: number, sd: number}} [null_model]
 * @property {Effects} [effects]
 * @property {Total} [total]
 * @property {Warning[]} warnings
 */

/**
 * The reply of /v1/fit, with `input` holding only the headers that were read, by their role.
 * @typedef {Summary & {
 *   n: number, method: string, input: Record<string, string>, reading: string, scale?: string,
 *   n_tests?: number,
 *   headers: string[], groups?: Summary[]
 * }} Fit
 */

/**
 * @typedef {"estimate" | "se" | "df" | "p" | "ci_lower" | "ci_upper" | "lower" | "upper" | "lfdr"
 *   | "q_value" | "direction"} Field
 */

/**
 * A reply's `columns`. Only the fields that were asked for are there.
 * @typedef {Record<Field, (number | null)[]> & {
 *   discovery: (boolean | null)[],
 *   shrunk?: (number | null)[],
 *   id?: (string | number | null)[],
 *   group?: (string | null)[],
 *   skipped?: (string | null)[]
 * }} Columns
 */

/**
 * The query's `charset` travels as a header.
 * @typedef {{route: string, query: Query}} Call
 */

/**
 * The whole table, or one group of it. `rows` are indices into the columns.
 * @typedef {{summary: Summary, rows: number[]}} Part
 */

/**
 * @typedef {object} Analysis
 * @property {Source} source
 * @property {Query} options as set on the page, without the choice of columns
 * @property {string[]} settings the options that differ from the defaults, in words
 * @property {Call} call the request that gave `columns`
 * @property {Fit} fit
 * @property {Columns} columns
 * @property {Scale} scale
 * @property {Part[]} parts one for each group, or one for a table without groups
 * @property {Warning[]} warnings about the whole table
 * @property {boolean} hasIntervals
 */

/**
 * What is on screen: an analysis, narrowed to one part. `ranked` are the rows that were not skipped,
 * the strongest evidence first.
 * @typedef {Analysis & Part & {ranked: number[]}} View
 */

export {};
