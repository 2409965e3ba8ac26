// The page's controls carry the API's names, so a message can point to one, and a button can set it.

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * Of two controls for one option, the one on show.
 * @param {string} name
 */
export function controlFor(name) {
  const named = /** @type {Control[]} */ ([...document.getElementsByName(name)]);
  const controls = named.filter((control) => control.closest("aside"));
  return controls.find((control) => !control.closest("label")?.hidden) ?? controls.at(0);
}

/** @param {Control} control */
export const labelOf = (control) => control.closest("label")?.firstChild?.textContent?.trim() ?? "";

/**
 * What the control shows for a value; nothing if it does not offer that value.
 * @param {Control} control
 * @param {string} value
 */
export function shownAs(control, value) {
  if (control instanceof HTMLInputElement) return value;
  return [...control.options].find((option) => option.value === value)?.text;
}

/**
 * Sets a control as the user would or, given no value, takes the user to it.
 * @param {string} name
 * @param {string} [value]
 */
export function operate(name, value) {
  const control = controlFor(name);
  if (!control) return;
  control.closest("details")?.setAttribute("open", "");
  control.closest("label")?.removeAttribute("hidden");
  if (value === undefined) return control.focus();
  if (control instanceof HTMLInputElement) control.value = value;
  else control.selectedIndex = [...control.options].map((each) => each.value).lastIndexOf(value);
  control.dispatchEvent(new Event("change", { bubbles: true }));
}
