// The ways a table arrives: an example, pasted text, or a file that is opened or dropped.
/** @import {Source} from "./types.js" */
import { button, find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { watchPasteBox } from "./paste.js";

/** @typedef {(source: Source) => void} Receiver */

const examples = find("div", "examples");

/** @param {Receiver} receive */
function offerExamples(receive) {
  for (const { title, name, text } of EXAMPLES) {
    examples.append(button(title, () => receive({ title, name, body: new Blob([text()]) })));
  }
}

/** @param {(file?: File) => void} receive */
function acceptOpenedFiles(receive) {
  const input = find("input", "file");
  find("button", "choose").addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    receive(input.files?.[0]);
    input.value = ""; // so that the same file can be opened again after an edit
  });
}

/** @param {(file?: File) => void} receive */
function acceptDroppedFiles(receive) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") receive(event.dataTransfer.files[0]);
    });
  }
}

/**
 * Calls back with every table that the user picks, and at once with the first example.
 * @param {Receiver} onSource
 */
export function watchSources(onSource) {
  /** @type {Receiver} */
  const receive = (source) => {
    for (const example of examples.children) {
      example.ariaPressed = String(example.textContent === source.title);
    }
    onSource(source);
  };
  /** @param {File} [file] */
  const receiveFile = (file) => file && receive({ title: file.name, name: file.name, body: file });
  offerExamples(receive);
  watchPasteBox((text) =>
    receive({ title: "Pasted table", name: "table.csv", body: new Blob([text]), text }),
  );
  acceptOpenedFiles(receiveFile);
  acceptDroppedFiles(receiveFile);
  examples.querySelector("button")?.click();
}
