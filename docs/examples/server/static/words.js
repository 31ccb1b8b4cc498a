// The pages' own words, in the reader's language. Words about a game come from the server.
import { $, all } from "./dom.js";

const WORDS = await (await fetch("/static/words.json")).json();
const place = `language ${location.pathname}`; // Each seat has its own.
const wishes = [localStorage[place], ...navigator.languages.map((tag) => tag.split("-")[0]), "en"];

export let language = wishes.find((code) => code in WORDS);

/** The text with this key, if there is one, with its {fields} filled in. */
export const say = (key, fields = {}) =>
  WORDS[language][key]?.replace(/{(\w+)}/g, (_, name) => fields[name]);

/** Translate the page, now and whenever the reader picks a language. Then call `start`. */
export function offerLanguages(start) {
  const options = Object.entries(WORDS).map(([code, words]) => new Option(words.language, code));
  $("language").replaceChildren(...options);
  const translate = () => {
    $("language").value = document.documentElement.lang = language;
    for (const each of all("[data-say]")) each.textContent = say(each.dataset.say);
    for (const each of all("[data-label]")) each.ariaLabel = each.placeholder = say(each.dataset.label);
    start();
  };
  $("language").onchange = () => {
    language = localStorage[place] = $("language").value;
    translate();
  };
  translate();
}
