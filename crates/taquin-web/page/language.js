/** Words in the reader's language. An element remembers what it says, so that a switch needs no view's help. */

import { findAll } from "./dom.js";
import { english } from "./words/en.js";
import { spanish } from "./words/es.js";

/** @typedef {Record<string, number | string | {key: string}>} Values */

/** @type {Record<string, Record<string, string>>} */
const WORDS = { en: english, es: spanish };
/** @type {WeakMap<Element, Values>} */
const valuesOf = new WeakMap();
const wishes = [localStorage.getItem("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
let language = wishes.find((wish) => wish in WORDS) ?? "en";
let numbers = new Intl.NumberFormat(language);

/** Fills `{name}` from `values`. Of `one|many`, the value `n` chooses. @param {string} key @param {Values} values */
export function translate(key, values = {}) {
  const forms = (Object.hasOwn(WORDS[language], key) ? WORDS[language][key] : key).split("|");
  return forms[values.n === 1 ? 0 : forms.length - 1].replace(/{(\w+)}/g, (_, name) => {
    const value = values[name] ?? "";
    return typeof value === "number" ? numbers.format(value) : typeof value === "string" ? value : WORDS[language][value.key];
  });
}

/** @template {HTMLElement | SVGElement} T @param {T} element @param {string} key @param {Values} values */
export function say(element, key, values = {}) {
  element.dataset.t = key;
  valuesOf.set(element, values);
  element.textContent = translate(key, values);
  return element;
}

/** Names an element that shows no words. @template {HTMLElement} T @param {T} element @param {string} key */
export function label(element, key) {
  element.dataset.label = key;
  element.ariaLabel = translate(key);
  if (element instanceof HTMLButtonElement) element.title = element.ariaLabel;
  return element;
}

export function translatePage() {
  document.documentElement.lang = language;
  for (const element of findAll("[data-t]")) say(element, element.dataset.t ?? "", valuesOf.get(element));
  for (const element of findAll("[data-label]")) label(element, element.dataset.label ?? "");
  for (const element of findAll("[data-hint]")) element.setAttribute("placeholder", translate(element.dataset.hint ?? ""));
}

export function switchLanguage() {
  language = language === "en" ? "es" : "en";
  numbers = new Intl.NumberFormat(language);
  localStorage.setItem("language", language);
  translatePage();
}

/** @template {HTMLElement} T @param {T} element @param {string} algorithm @param {string | null} [heuristic] */
export function sayMethod(element, algorithm, heuristic) {
  return heuristic ? say(element, "{a} · {h}", { a: { key: algorithm }, h: { key: heuristic } }) : say(element, algorithm);
}
