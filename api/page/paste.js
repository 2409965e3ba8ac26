// The box that takes a table as text.
import { find } from "./dom.js";
import { counted } from "./format.js";

const MOST_EDITABLE = 100_000; // characters; a browser is slow to lay out more in a text box
const box = find("textarea", "paste");
const analyse = find("button", "analyse");

/** A table too long for the box, which stands for the box's text until something is typed. */
let held = "";

/** @param {string} text */
function hold(text) {
  const note = find("p", "paste-note");
  held = text;
  note.hidden = !text;
  note.textContent = `All ${counted(text.trim().split("\n").length, "pasted line")} are kept, but are too many to show here. Rows pasted next are added to them.`;
  analyse.disabled = !text && box.value.trim() === "";
}

/**
 * Whether text opens with a row of data, and so not with a header, a title or JSON.
 * @param {string} text
 */
function opensWithData(text) {
  const [line] = text.trim().split("\n", 1);
  const cells = line.split(/[\t,;|]/.test(line) ? /[\t,;|]/ : /\s+/);
  return !/^[[{]/.test(line) && cells.some((cell) => /^\P{L}*\d(e\P{L}+)?\P{L}*$/iu.test(cell));
}

/**
 * The table with rows in place of the selection, on lines of their own.
 * @param {string} rows
 */
function withRows(rows) {
  const before = held || box.value.slice(0, box.selectionStart);
  const pieces = [before, rows, box.value.slice(box.selectionEnd)];
  return pieces
    .map((piece) => piece.replace(/^[\r\n]+|\r?\n$/g, ""))
    .filter(Boolean)
    .join("\n");
}

/**
 * Several lines with a header are a new table, and without one are more rows. Less is an edit.
 * @param {(text: string) => void} send
 */
export function watchPasteBox(send) {
  box.addEventListener("input", () => hold(""));
  analyse.addEventListener("click", () => send(held || box.value));
  box.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain").replaceAll("\r\n", "\n") ?? "";
    if (!held && pasted.length <= MOST_EDITABLE && !pasted.trim().includes("\n")) return;
    event.preventDefault();
    const text = opensWithData(pasted) ? withRows(pasted) : pasted;
    const fits = text.length <= MOST_EDITABLE;
    box.value = fits ? text : "";
    hold(fits ? "" : text);
    send(text);
  });
}
