// Taking the result elsewhere: as a CSV file, or as the curl command that gives that file.
/** @import {Analysis, Source} from "./types.js" */
import { address, post, requestHeaders } from "./client.js";
import { find, saveFile } from "./dom.js";
import { hideProblem, showProblem } from "./status.js";

const CSV = "text/csv";
const MOST_INLINE_BYTES = 400;

/** @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/**
 * A short table goes into the command, which then runs as it stands.
 * @param {Source} source
 */
async function curlData({ name, body }) {
  const inline = !(body instanceof File) && body.size <= MOST_INLINE_BYTES;
  return inline
    ? `--data-raw ${quoted(await body.text())}`
    : `--data-binary ${quoted(`@./${name}`)}`;
}

/** @param {Analysis} analysis */
async function curlCommand({ call, source }) {
  const headers = requestHeaders(call, CSV, "$TOKEN").map(
    ([name, value]) => `-H "${name}: ${value}"`,
  );
  return [`curl ${quoted(address(call))}`, ...headers, await curlData(source)].join(" \\\n  ");
}

/** @param {Analysis} analysis */
async function download(analysis) {
  const { call, source } = analysis;
  try {
    const results = await post(call, source.body, { accept: CSV });
    saveFile(`${source.name.replace(/(\.\w+)?(\.gz)?$/, "")}-results.csv`, results);
    hideProblem();
  } catch (error) {
    showProblem(error, () => download(analysis));
  }
}

/** @param {HTMLElement} block */
function copy(block) {
  // The clipboard is closed to pages on plain HTTP, where the selection lets the user copy.
  getSelection()?.selectAllChildren(block);
  return navigator.clipboard?.writeText(block.textContent ?? "");
}

/** @param {Analysis} analysis */
export async function offerTakeaways(analysis) {
  const { name, body } = analysis.source;
  const block = find("pre", "curl");
  const saveInput = find("button", "save-input");
  saveInput.hidden = body instanceof File;
  saveInput.onclick = () => saveFile(name, body);
  find("button", "download").onclick = () => download(analysis);
  find("button", "copy").onclick = () => copy(block);
  block.textContent = await curlCommand(analysis);
}
