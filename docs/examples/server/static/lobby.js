// The host's page: a form for a new table or, with the host's key after "#", that table's links.
import { ask } from "./asking.js";
import { $, all, make } from "./dom.js";
import { botName, linkParts, playerKinds } from "./links.js";
import { optionField } from "./options.js";
import { latestPack, recallPacks, showPacks, uploadPack } from "./packs.js";
import { offerLanguages, say } from "./words.js";

const NAMES = "Ada Ben Chloe Dev Elif Femi Greta Hugo Ines Jun Kofi Lena Mateo Nora Omar Pia";
const THIS_COMPUTER = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;
const hostKey = () => location.hash.slice(1);
let offer, game, pack;
let rules = {}; // The options that the host has changed.
let lesson; // The key of the lesson that a new table joins, which this browser remembers.

const gameCalled = (name) => offer.games.find((each) => each.name === name);

function report(error) {
  $("notice").textContent = error.message;
  $("notice").scrollIntoView({ block: "nearest" });
}

async function showForm() {
  const [offered, groups] = await Promise.all([ask("/api/games"), lessonsGroups()]);
  const last = groups.at(-1);
  offer = offered;
  const isShipped = (key) => offer.games.some((each) => each.packs.some((it) => it.key === key));
  await recallPacks(...groups.map((group) => group.pack).filter((key) => !isShipped(key)));
  lesson = last && localStorage.lesson;
  const carried = !game && gameCalled(last?.game);
  if (carried) [game, pack, rules] = [carried, { key: last.pack }, last.rules];
  if (!game && (pack = latestPack())) game = gameCalled(pack.game);
  const radio = (each) => {
    const properties = { type: "radio", name: "game", value: each.name };
    return make("label", {}, make("input", { ...properties, onchange: () => choose(each) }), each.title);
  };
  $("games").replaceChildren(...offer.games.map(radio));
  choose(gameCalled(game?.name) ?? offer.games[0]);
  if (carried) copySettings(last);
  showHeading(last ? say("lobby.next", { number: last.group + 1 }) : say("lobby"), lesson);
  $("order").hidden = $("deal").hidden = $("deal").disabled = false;
}

/** The groups of the lesson that this browser remembers, if the server still has it. */
async function lessonsGroups() {
  if (!localStorage.lesson) return [];
  const gone = (error) => (error.code === "no-table" ? { groups: [] } : Promise.reject(error));
  return (await ask(`/api/lessons/${localStorage.lesson}`).catch(gone)).groups;
}

function copySettings(group) {
  $("players").value = group.bots.length;
  showSeats();
  all("#seats select").forEach((kind, seat) => (kind.value = group.bots[seat] ?? ""));
  showTalk(group.talk);
  if (pack.own_cards) $("own-first").checked = group.own_first;
}

function showTalk(allowed) {
  for (const box of all("#talk input")) box.checked = allowed[box.name];
}

function showHeading(text, lessonKey) {
  document.title = $("heading").textContent = text;
  Object.assign($("lesson"), { hidden: !lessonKey, href: `/lesson#${lessonKey}` });
}

/** Show a game and one of its packs. Options that name another pack's cards are forgotten. */
function choose(chosen, key = chosen.name === game?.name ? pack.key : null) {
  if (chosen.name !== game?.name) rules = {};
  const before = pack?.key;
  [game, pack] = [chosen, showPacks(chosen, key)];
  if (pack.key !== before) for (const option of pack.options) if (option.names_cards) delete rules[option.name];
  for (const radio of all("#games input")) radio.checked = radio.value === game.name;
  const count = Number($("players").value);
  $("about").textContent = game.about;
  $("players").replaceChildren(...game.players.map((each) => new Option(each)));
  $("players").value = [count, 4, game.players[0]].find((each) => game.players.includes(each));
  $("rules").replaceChildren(...pack.options.map((option) => optionField(option, rules)));
  $("options").hidden = !$("rules").children.length;
  showSeats();
}

function showSeats() {
  const [names, kinds] = [all("#seats input"), all("#seats select")];
  const row = (_, seat) => {
    const number = seat + 1;
    const value = names[seat]?.value ?? NAMES.split(" ")[seat] ?? number;
    const name = make("input", { value, required: true, maxLength: 40, pattern: ".*\\S.*" });
    const kind = make("select", {}, ...playerKinds(offer.bots));
    kind.value = kinds[seat]?.value ?? (seat ? offer.bots[0] : "");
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
  const cards = { pack: pack.key, own_first: pack.own_cards > 0 && $("own-first").checked };
  const dealt = await ask("/api/tables", { ...order, ...cards, lesson }, pack.options);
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
$("games").onchange = () => $("problems").replaceChildren();
$("pack").onchange = () => {
  $("problems").replaceChildren();
  choose(game, $("pack").value);
};
$("upload").onclick = () => $("file").click();
$("file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  $("upload").disabled = $("deal").disabled = true;
  const read = await uploadPack(file, offer.largest_pack);
  target.value = ""; // So that the same file can be chosen again, once it is mended.
  $("upload").disabled = $("deal").disabled = false;
  if (read) choose(gameCalled(read.game), read.key);
  $("problems").scrollIntoView({ block: "nearest" });
};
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
