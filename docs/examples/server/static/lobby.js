// The host's page: a form for a new table or, with the host's key after "#", that table's links.
import { $, all, make } from "./dom.js";
import { optionField } from "./options.js";
import { qrLink, request, seatLink } from "./server.js";
import { language, offerLanguages, say } from "./words.js";

const NAMES = "Ada Ben Chloe Dev Elif Femi Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Pia";
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const hostKey = () => location.hash.slice(1);
let game, bots;
let rules = {}; // The options that the host has changed.

async function ask(path, data) {
  const answer = await request(path, data).catch(() => Promise.reject(new Error(say("no-server"))));
  if (answer.type === "refusal") throw new Error(say(`refusal.${answer.code}`, answer) ?? answer.message);
  return answer;
}

function report(error) {
  $("notice").textContent = error.message;
  $("notice").scrollIntoView({ block: "nearest" });
}

async function showForm() {
  const offer = await ask(`/api/games?language=${language}`);
  bots = offer.bots;
  const chosen = offer.games.find((each) => each.name === game?.name) ?? offer.games[0];
  const radio = (each) => {
    const properties = { type: "radio", name: "game", value: each.name, checked: each === chosen };
    return make("label", {}, make("input", { ...properties, onchange: () => choose(each) }), each.title);
  };
  $("games").replaceChildren(...offer.games.map(radio));
  choose(chosen);
  $("order").hidden = $("deal").hidden = $("deal").disabled = false;
}

function choose(chosen) {
  if (chosen.name !== game?.name) rules = {};
  game = chosen;
  const count = Number($("players").value);
  $("about").textContent = game.about;
  $("players").replaceChildren(...game.players.map((each) => new Option(each)));
  $("players").value = [count, 4, game.players[0]].find((each) => game.players.includes(each));
  $("rules").replaceChildren(...game.options.map((option) => optionField(option, rules)));
  $("options").hidden = !$("rules").children.length;
  showSeats();
}

function showSeats() {
  const [names, kinds] = [all("#seats input"), all("#seats select")];
  const row = (_, seat) => {
    const number = seat + 1;
    const value = names[seat]?.value ?? NAMES.split(" ")[seat] ?? number;
    const name = make("input", { value, required: true, maxLength: 40, pattern: ".*\\S.*" });
    const options = bots.map((bot) => new Option(say(`bot.${bot}`) ?? bot, bot));
    const kind = make("select", {}, new Option(say("person"), ""), ...options);
    kind.value = kinds[seat]?.value ?? (seat ? bots[0] : "");
    [name.ariaLabel, kind.ariaLabel] = [say("name-of", { number }), say("who-is", { number })];
    return make("div", { className: "row" }, name, kind);
  };
  $("seats").replaceChildren(...Array.from({ length: $("players").value }, row));
}

const talkAllowed = () => Object.fromEntries(all("#talk input").map((box) => [box.name, box.checked]));

async function deal() {
  const names = all("#seats input").map((input) => input.value.trim().normalize());
  if (new Set(names).size < names.length) throw new Error(say("same-name"));
  const kinds = all("#seats select").map((select) => select.value || null);
  const order = { game: game.name, names, bots: kinds, rules, talk: talkAllowed() };
  location.hash = (await ask("/api/tables", order)).host_key;
}

async function showLinks() {
  const meta = await ask(`/api/tables/${hostKey()}`);
  const seat = (name, number) => linkRow(name, meta.seat_keys[number], meta.bots[number]);
  $("links").replaceChildren(...meta.names.map(seat), linkRow(say("spectators"), meta.spectator_key));
  for (const box of all("#talk input")) box.checked = meta.talk?.[box.name] ?? true;
  $("dealt").hidden = false;
}

function linkRow(name, key, bot) {
  const row = (...parts) => make("div", {}, make("strong", {}, name), ...parts);
  if (!key) return row(say(`bot.${bot}`) ?? bot);
  const href = seatLink(key);
  const link = make("a", { href, target: "_blank" }, href);
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(link);
    // `navigator.clipboard` needs HTTPS, which a classroom's network does not have.
    if (document.execCommand("copy")) target.textContent = say("copied");
    setTimeout(() => (target.textContent = say("copy")), 2000);
  };
  const code = make("img", { src: qrLink(href), alt: say("qr") });
  // One code at a time, so that nobody scans another player's.
  const qr = make("details", { name: "qr" }, make("summary", {}, say("qr")), code);
  return row(make("div", { className: "row" }, link, make("button", { onclick }, say("copy"))), qr);
}

function route() {
  scrollTo(0, 0);
  $("order").hidden = $("deal").hidden = $("dealt").hidden = true;
  $("notice").textContent = "";
  $("local").open = Boolean(hostKey());
  (hostKey() ? showLinks() : showForm()).catch(report);
}

$("local").hidden = !THIS_COMPUTER.test(location.hostname);
$("players").onchange = showSeats;
$("order").oninput = () => ($("notice").textContent = "");
$("order").onsubmit = (event) => {
  event.preventDefault();
  $("deal").disabled = true; // A double click must not deal two tables.
  deal().catch((error) => {
    $("deal").disabled = false;
    report(error);
  });
};
$("talk").onchange = ({ target }) => {
  if (!hostKey()) return;
  $("notice").textContent = "";
  ask(`/api/tables/${hostKey()}/talk`, talkAllowed()).catch((error) => {
    target.checked = !target.checked;
    report(error);
  });
};
addEventListener("hashchange", route);
offerLanguages(route);
