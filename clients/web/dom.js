import { h } from "./clash/dom.js";

// These are kept with the drawing of Clash, as the replay page is made without this folder.
export * from "./clash/dom.js";

/** `choices` are [value, label]. */
export function select(properties, choices, chosen) {
  const options = choices.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label));
  return h("select", properties, options);
}

/** Whether a key press is the page's to use, and not the browser's or that of the control which has the focus. */
export function isShortcut({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return false;
  if (target.closest("button")) return key !== " " && key !== "Enter";
  if (target.closest("select, [type=range]")) return key.length === 1 && key !== " ";
  return !target.closest("input");
}
