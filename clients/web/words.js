import { preferences } from "./storage.js";
import en from "./words/en.js";
import es from "./words/es.js";

const languages = { en, es };
let current;

export const language = () => current;

export function setLanguage(code) {
  current = Object.hasOwn(languages, code) ? code : "en";
  document.documentElement.lang = current;
}

/** The words for a key, with `values` in place of {0}, {1}, ... */
export function t(key, ...values) {
  return (languages[current][key] ?? key).replace(/\{(\d)\}/g, (_, index) => values[index]);
}

export const knows = (key) => Object.hasOwn(languages[current], key);

export const listOf = (names) => new Intl.ListFormat(current).format(names);

/** A share from 0 to 1. */
export const percent = (share) => share.toLocaleString(current, { style: "percent" });

/** For a name that the server chose, which may be new to the table. */
export const named = (kind, name) => languages[current][`${kind}.${name}`] ?? `${name}`.replaceAll("_", " ");

setLanguage(preferences.get("language") ?? navigator.language.slice(0, 2));
