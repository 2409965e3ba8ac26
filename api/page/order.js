// Putting rows in order: by a column, or by how well their ids match a search.

/** @typedef {string | number | boolean | null} Key */

/**
 * Text that sorts as a reader expects, with g9 before g10. Making it once a row is far quicker than
 * a collator's work on every comparison.
 * @param {string} text
 */
const naturalKey = (text) =>
  text
    .normalize("NFD")
    .toLowerCase()
    .replace(/0*(\d+)/g, (_, digits) => `0${String.fromCharCode(digits.length)}${digits}`);

/**
 * Rows without a value come last in either direction.
 * @param {number[]} rows
 * @param {(row: number) => Key} keyOf
 * @param {number} sign
 */
export function sortRows(rows, keyOf, sign) {
  const filled = rows.filter((row) => keyOf(row) !== null);
  const textual = filled.some((row) => typeof keyOf(row) === "string");
  const keys = filled.map((row) => (textual ? naturalKey(String(keyOf(row))) : Number(keyOf(row))));
  const places = [...keys.keys()].sort((a, b) =>
    keys[a] < keys[b] ? -sign : keys[a] > keys[b] ? sign : 0,
  );
  return places.map((place) => filled[place]).concat(rows.filter((row) => keyOf(row) === null));
}

/**
 * The rows whose name holds the text: exact matches first, then those that start with it.
 * @param {number[]} rows
 * @param {(row: number) => string} nameOf
 * @param {string} text
 */
export function bestMatchesFirst(rows, nameOf, text) {
  const wanted = text.toLowerCase();
  /** @type {number[][]} */
  const [exact, inOtherCase, starting, holding] = [[], [], [], []];
  for (const row of rows) {
    const name = nameOf(row).toLowerCase();
    if (name === wanted) (nameOf(row) === text ? exact : inOtherCase).push(row);
    else if (name.includes(wanted)) (name.startsWith(wanted) ? starting : holding).push(row);
  }
  return exact.concat(inOtherCase, starting, holding);
}
