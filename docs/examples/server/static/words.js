// The pages' own words, in the reader's language. Words about a game come from the server.
import { $, all } from "./dom.js";

const WORDS = await (await fetch(new URL("words.json", import.meta.url))).json();
// Each seat has its own language, and the host's pages share one.
const place = `language ${location.pathname.replace(/^\/lesson$/, "/")}`;
const asked = new URLSearchParams(location.search).get("language");
const wishes = [localStorage[place], asked, ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]), "en"];

export let language = wishes.find((code) => code in WORDS);

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A name that keeps its place in a line, whichever way it is written. */
const isolated = (name) => (RIGHT_TO_LEFT.test(name) ? `\u2068${name}\u2069` : name);

/** The text with this key, if there is one, with its {fields} filled in. A field may be a list. */
export const say = (key, fields = {}) =>
  WORDS[language][key]?.replace(/{(\w+)}/g, (_, name) => [fields[name]].flat().map(isolated).join(", "));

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
