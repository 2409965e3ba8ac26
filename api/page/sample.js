// The top of a table, split into cells to show the user. The service's reading is the one analysed:
// its headers say which line is the header, and so what separates the cells.

/** @typedef {{headers: string[], rows: string[][]}} Sample */

const MOST_BYTES = 2 ** 19;
const MOST_TITLE_LINES = 200;
const SEPARATORS = ["\t", ",", ";", "|", " "];
const GROUP_HEADER =
  /^(group|metric|kpi|outcome|segment|contrast|comparison|term|model|cluster|cell.?type|tissue|trait|phenotype)(.?name)?$/i;
const VERDICT = /^(yes|true|false|down|pass|fail|sig|not)/i;

/** @param {Blob} body */
async function firstBytes(body) {
  if (new Uint8Array(await body.slice(0, 2).arrayBuffer()).join() !== "31,139") {
    return body.slice(0, MOST_BYTES);
  }
  /** @type {BlobPart[]} */
  const chunks = [];
  const inflated = body
    .slice(0, MOST_BYTES / 8)
    .stream()
    .pipeThrough(new DecompressionStream("gzip"));
  const sink = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await inflated.pipeTo(sink).catch(() => {}); // a slice of a gzip file ends too soon
  return new Blob(chunks).slice(0, MOST_BYTES);
}

/**
 * Empty if the file cannot be read, which the request then reports.
 * @param {Blob} body
 * @param {string} [charset]
 */
export async function firstLines(body, charset) {
  const reader = new FileReader();
  reader.readAsText(await firstBytes(body).catch(() => new Blob()), charset);
  await new Promise((resolve) => (reader.onloadend = resolve));
  return String(reader.result ?? "").split(/[\r\n]+/);
}

/**
 * @param {string} line
 * @param {string} separator
 */
function cellsOf(line, separator) {
  const cell = new RegExp(`[${separator}] *(?:"((?:[^"]|"")*)"|([^${separator}]*))`, "g");
  const text = separator === " " ? line.trim().replaceAll("\t", " ") : line;
  const matches = [...(separator + text).matchAll(cell)];
  return matches.map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare.trim());
}

/**
 * Nothing if the lines do not have these headers, and no rows if they are JSON.
 * @param {string[]} lines
 * @param {string[]} headers
 * @returns {Sample | undefined}
 */
export function sampleOf(lines, headers) {
  if (/^\s*[[{]/.test(lines[0])) {
    const isKey = (/** @type {string} */ name) => lines.some((line) => line.includes(`"${name}"`));
    return headers.filter(Boolean).every(isKey) ? { headers, rows: [] } : undefined;
  }
  const key = (/** @type {string[]} */ names) =>
    names
      .join("\n")
      .replace(/^[#\s]+/, "")
      .trim();
  for (const [index, line] of lines.slice(0, MOST_TITLE_LINES).entries()) {
    const separator = SEPARATORS.find((each) => key(cellsOf(line, each)) === key(headers));
    if (!separator) continue;
    const rows = lines
      .slice(index + 1)
      .filter(Boolean)
      .map((each) => cellsOf(each, separator));
    return { headers, rows: rows.filter(({ length }) => length === headers.length) };
  }
}

/**
 * A column of a few repeated values, either named like a group or holding words. Verdicts such as
 * "significant" are passed over, since grouping by them would filter each group.
 * @param {Sample} sample
 * @param {string[]} used headers
 */
export function likelyGroup({ headers, rows }, used) {
  const candidates = headers.filter((header, column) => {
    const values = [...new Set(rows.map((row) => row[column]))].filter(
      (value) => !/^(NA)?$/.test(value),
    );
    const few = values.length > 1 && values.length <= Math.min(50, 0.7 * rows.length);
    const words = values.every((value) => /\p{L}{2}/u.test(value) && !VERDICT.test(value));
    return header && !used.includes(header) && few && (words || GROUP_HEADER.test(header));
  });
  return candidates.find((header) => GROUP_HEADER.test(header)) ?? candidates[0];
}
