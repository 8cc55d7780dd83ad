// Controls that the lobby and an invitation share.
import { h } from "./dom.js";
import { preferences } from "./storage.js";
import { language, setLanguage, t } from "./words.js";

export const radios = (name, values, chosen, label, title) =>
  h("div.segments", { role: "radiogroup", "aria-label": title }, values.map((value) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), label(value))));

export const nameField = (value) =>
  h("input", { type: "text", name: "person", value, maxLength: 24, placeholder: t("you"), autocomplete: "nickname" });

/** `render` draws the page again, in the language chosen. */
export function languageChoice(render) {
  const choice = radios("language", ["en", "es"], language(), (code) => code.toUpperCase(), t("lobby.language"));
  choice.onchange = (event) => {
    event.stopPropagation();
    setLanguage(event.target.value);
    preferences.set("language", event.target.value);
    render();
    document.querySelector("[name=language]:checked").focus();
  };
  return choice;
}
