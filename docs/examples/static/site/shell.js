// The one page of the site. After "#" comes nothing for the list of games, "new", or a game's id.
import { Game, save } from "./game.js";
import { $, caption, make } from "./pages/dom.js";
import { language, offerLanguages, say } from "./pages/words.js";
import { startPython } from "./python.js";
import * as saves from "./saves.js";
import { notify, show, showPage } from "./stage.js";

const python = startPython(showProgress, (cause) => {
  closeGame();
  show("loading");
  $("stage").hidden = $("progress").hidden = true;
  notify(say("device.failed", { cause: cause.trim().split("\n").pop() }));
});
let game;
let visits = 0; // An answer that comes after the reader has gone elsewhere is dropped.

/** What the pages in the frame ask for, through their server.js. */
window.host = {
  async request({ pathname }, data) {
    if (pathname === "/api/games") return python("games", language);
    if (pathname === "/api/packs") return python("upload", await inBase64(data), language);
    if (pathname.startsWith("/api/packs/")) return python("pack", pathname.split("/").pop(), language);
    return pathname === "/api/tables" ? deal(data) : { type: "refusal", code: "no-table" };
  },
  connect: (...line) => game?.connect(...line),
  send: (...message) => game?.send(...message),
  page: (...page) => game.page(...page),
};

async function inBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function showProgress(loaded, total) {
  const megabytes = (bytes) => (bytes / 1e6).toLocaleString(language, { maximumFractionDigits: 1 });
  const sizes = { loaded: megabytes(loaded), total: megabytes(total) };
  $("stage").textContent = say(loaded < total ? "device.loading" : "device.starting", sizes);
  if (loaded < total) $("progress").value = loaded / total;
  else $("progress").removeAttribute("value");
}

/** The lobby hears only of a refusal. Otherwise the table takes its place. */
async function deal(order) {
  const state = await python("deal", order);
  if (state.type === "refusal") return state;
  const id = saves.newId();
  save(id, state);
  history.replaceState(null, "", `#${id}`);
  game = new Game(python, id, state);
  return new Promise(() => {});
}

function closeGame() {
  game?.close();
  game = undefined;
}

async function route() {
  const [visit, id] = [++visits, location.hash.slice(1)];
  const saved = saves.load(id);
  closeGame();
  show("loading");
  const answer = await (saved ? python("open", saved.record) : python("games", language));
  if (visit !== visits) return;
  if (answer.type === "refusal") leave(say("device.bad-save", answer));
  else if (saved) game = new Game(python, id, answer);
  else if (id === "new" || !saves.list().length) showPage("lobby", say("lobby"));
  else showGames(answer.games);
}

function leave(why) {
  notify(why);
  history.replaceState(null, "", "#");
  route();
}

function showGames(games) {
  const row = ({ id, game: name, names, over, time }) => {
    const title = games.find((each) => each.name === name)?.title ?? name;
    const when = new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const about = say(over ? "device.finished" : "device.unfinished", { names, when });
    const onclick = () => confirm(say("device.delete.sure")) && route(saves.forget(id));
    const link = make("a", { href: `#${id}` }, caption(title, about));
    return make("div", { className: "row" }, link, make("button", { onclick }, say("device.delete")));
  };
  $("saves").replaceChildren(...saves.list().map(row));
  show("games");
}

$("new").onclick = () => (location.hash = "new");
$("pass").onclick = () => game.cover();
$("stop").onclick = () => confirm(say("device.stop.sure")) && game.stop();
saves.watch((id) => id === game?.id && leave(say("device.other-tab")));
addEventListener("hashchange", () => route(notify("")));
$("stage").textContent = say("device.starting");
offerLanguages(route);
