import { h } from "./dom.js";

/** Shows a modal form. Resolves to the `value` of the button that closed it, or to "" after Esc. */
export function showDialog(kind, title, ...children) {
  const form = h("form", { method: "dialog" }, h("h2", { id: "dialog-title" }, title), children);
  const dialog = h(`dialog.${kind}`, { "aria-labelledby": "dialog-title" }, form);
  document.body.append(dialog);
  dialog.showModal();
  dialog.scrollTop = 0; // the button that takes the focus may be below a long text
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}
