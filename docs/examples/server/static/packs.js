// The lobby's choice of cards: a game's shipped packs, and the host's own files.
import { ask } from "./asking.js";
import { $, caption, make } from "./dom.js";
import { language, say } from "./words.js";

const own = new Map(); // The host's packs by key, in the reader's language.
const fileNames = () => JSON.parse(sessionStorage.packs ?? "{}"); // This tab's uploads, by key.

/** Ask again for this tab's uploads, and for an earlier group's pack. Some may be gone. */
export async function recallPacks(...keys) {
  const gone = (error) => (error.code === "no-pack" ? null : Promise.reject(error));
  const wanted = new Set([...Object.keys(fileNames()), ...keys]);
  const found = await Promise.all([...wanted].map((key) => ask(`/api/packs/${key}`).catch(gone)));
  own.clear();
  for (const pack of found.filter(Boolean)) own.set(pack.key, pack);
  $("problems").replaceChildren();
}

/** The pack that this tab uploaded last, if it is still there. */
export const latestPack = () => own.get(Object.keys(fileNames()).at(-1));

/** List a game's packs, and show the one with this key, or else its first. Returns that pack. */
export function showPacks(game, key) {
  const isNew = (pack) => pack.game === game.name && !game.packs.some((it) => it.key === pack.key);
  const packs = [...game.packs, ...[...own.values()].filter(isNew)];
  const chosen = packs.find((pack) => pack.key === key) ?? packs[0];
  const title = (pack) => [pack.name, fileNames()[pack.key]].filter(Boolean).join(" · ") || say("pack.own");
  $("pack").replaceChildren(...packs.map((pack) => new Option(title(pack), pack.key, false, pack === chosen)));
  $("own").hidden = !chosen.own_cards;
  $("own-count").textContent = say("own-first.help", { count: chosen.own_cards });
  const warnings = game.packs.includes(chosen) ? [] : chosen.warnings;
  $("warnings").replaceChildren(...(warnings.length ? findings(say("pack.warnings"), warnings) : []));
  return chosen;
}

/** The pack in a file. If it is refused, the page says why and there is none. */
export async function uploadPack(file, largest) {
  const tell = (key) => say(key, { file: file.name });
  $("problems").replaceChildren(make("p", {}, tell("pack.reading")));
  try {
    if (file.size > largest) throw new Error(say("refusal.large-pack"));
    const pack = await ask("/api/packs", file);
    // A file that was mended takes the place of its earlier version.
    const names = fileNames();
    for (const key of Object.keys(names).filter((it) => it === pack.key || names[it] === file.name)) {
      own.delete(key);
      delete names[key];
    }
    sessionStorage.packs = JSON.stringify({ ...names, [pack.key]: file.name });
    own.set(pack.key, pack);
    $("problems").replaceChildren(make("p", { className: "good" }, tell("pack.read")));
    return pack;
  } catch ({ message, problems }) {
    const why = problems ? findings(message, problems) : [make("p", {}, message)];
    $("problems").replaceChildren(make("p", { className: "alarm" }, tell("pack.refused")), ...why);
  }
}

/** A heading, and a list of problems or warnings. The library words those in English only. */
function findings(heading, items) {
  const item = ({ sheet, cell, text }) => {
    const place = sheet ? [make("strong", {}, say("pack.place", { sheet, cell })), " "] : [];
    return make("li", {}, ...place, make("span", { lang: "en" }, text));
  };
  const note = language === "en" ? "" : say("pack.english");
  return [make("p", {}, caption(heading, note)), make("ol", { tabIndex: 0 }, ...items.map(item))];
}
