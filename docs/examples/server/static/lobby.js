// The host's page: a form for a new table or, with the host's key after "#", that table's links.
import { ask } from "./asking.js";
import { $, all, make } from "./dom.js";
import { botName, linkParts, playerKinds } from "./links.js";
import { optionField } from "./options.js";
import { offerLanguages, say } from "./words.js";

const NAMES = "Ada Ben Chloe Dev Elif Femi Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Pia";
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const hostKey = () => location.hash.slice(1);
let game, bots;
let rules = {}; // The options that the host has changed.
let lesson; // The key of the lesson that a new table joins, which this browser remembers.

function report(error) {
  $("notice").textContent = error.message;
  $("notice").scrollIntoView({ block: "nearest" });
}

async function showForm() {
  const [offer, groups] = await Promise.all([ask("/api/games"), lessonsGroups()]);
  const last = groups.at(-1);
  bots = offer.bots;
  lesson = last && localStorage.lesson;
  const carried = !game && offer.games.find((each) => each.name === last?.game);
  const chosen = offer.games.find((each) => each.name === game?.name) ?? (carried || offer.games[0]);
  if (carried) [game, rules] = [carried, last.rules];
  const radio = (each) => {
    const properties = { type: "radio", name: "game", value: each.name, checked: each === chosen };
    return make("label", {}, make("input", { ...properties, onchange: () => choose(each) }), each.title);
  };
  $("games").replaceChildren(...offer.games.map(radio));
  choose(chosen);
  if (carried) copySeatsAndTalk(last);
  showHeading(last ? say("lobby.next", { number: last.group + 1 }) : say("lobby"), lesson);
  $("order").hidden = $("deal").hidden = $("deal").disabled = false;
}

/** The groups of the lesson that this browser remembers, if the server still has it. */
async function lessonsGroups() {
  if (!localStorage.lesson) return [];
  const gone = (error) => (error.code === "no-table" ? { groups: [] } : Promise.reject(error));
  return (await ask(`/api/lessons/${localStorage.lesson}`).catch(gone)).groups;
}

function copySeatsAndTalk(group) {
  $("players").value = group.bots.length;
  showSeats();
  all("#seats select").forEach((kind, seat) => (kind.value = group.bots[seat] ?? ""));
  showTalk(group.talk);
}

function showTalk(allowed) {
  for (const box of all("#talk input")) box.checked = allowed[box.name];
}

function showHeading(text, lessonKey) {
  document.title = $("heading").textContent = text;
  Object.assign($("lesson"), { hidden: !lessonKey, href: `/lesson#${lessonKey}` });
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
    const kind = make("select", {}, ...playerKinds(bots));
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
  const dealt = await ask("/api/tables", { ...order, lesson }, game.options);
  if (dealt.lesson_key) localStorage.lesson = dealt.lesson_key;
  location.hash = dealt.host_key;
}

async function showLinks() {
  const isThis = (group) => group.host_key === hostKey();
  const known = (await lessonsGroups()).find(isThis);
  const group = known ?? (await ask(`/api/lessons/${hostKey()}`)).groups.find(isThis);
  if (!group) return location.replace(`/lesson#${hostKey()}`);
  const seat = (name, number) => linkRow(name, group.seat_keys[number], group.bots[number]);
  $("links").replaceChildren(...group.names.map(seat), linkRow(say("spectators"), group.spectator_key));
  showTalk(group.talk);
  lesson = known ? localStorage.lesson : hostKey();
  showHeading(`${say("group", { number: group.group })} · ${group.title}`, lesson);
  $("dealt").hidden = false;
}

const linkRow = (name, key, bot) =>
  make("div", {}, make("strong", {}, name), ...(key ? linkParts(key) : [botName(bot)]));

function route() {
  scrollTo(0, 0);
  $("order").hidden = $("deal").hidden = $("dealt").hidden = true;
  $("notice").textContent = "";
  $("local").open = Boolean(hostKey());
  (hostKey() ? showLinks() : showForm()).catch(report);
}

$("local").hidden = !THIS_COMPUTER.test(location.hostname);
$("another").onclick = () => {
  localStorage.lesson = lesson;
};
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
