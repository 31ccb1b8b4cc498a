// The teacher's page, with the lesson's key after "#". It shows no player's secrets.
import { ask } from "./asking.js";
import { $, caption, draw, make, scoresIn } from "./dom.js";
import { botName, linkParts, playerKinds } from "./links.js";
import { pageLink, seatLink } from "./server.js";
import { language, offerLanguages, say } from "./words.js";

const REFRESH = 2000;
const SECOND_TAP = 700;
const key = location.hash.slice(1);
const latest = new Map(); // Each group as last shown, by its host's key.
let bots, timer;
let asked = 0; // Counts the requests, so that a late answer is dropped.
let lost = false;

const button = (word, onclick, className = "") => make("button", { onclick, className }, say(word));
const link = (word, href) => make("a", { href, target: "_blank" }, say(word));
const heading = (group) => `${say("group", { number: group.group })} · ${group.title}`;
const stepIn = (group, how, order = {}) => ask(`/api/tables/${group.host_key}/${how}`, order);

async function refresh() {
  clearTimeout(timer);
  const number = ++asked;
  const answer = await ask(`/api/lessons/${key || "-"}`).catch((error) => error);
  if (number !== asked) return;
  timer = setTimeout(refresh, REFRESH);
  if (lost || !answer.groups) $("notice").textContent = answer.message ?? "";
  lost = !answer.groups;
  if (lost) return;
  bots = answer.bots;
  answer.groups.forEach(showGroup);
  $("stop-all").hidden = answer.groups.every((group) => group.verdict);
}

/** Each part is drawn by itself, so that a move elsewhere swallows no tap. */
function showGroup(group) {
  const { host_key: host, verdict, step, html } = group;
  const id = (part) => `${part} ${host}`;
  const part = (name, data, children) => draw(id(name), [language, data], children);
  if (!latest.has(host)) {
    const [head, seats, ways, progress, scores] = ["head", "seats", "ways", "progress", "scores"].map(
      (name) => make("div", { id: id(name) }),
    );
    $("groups").append(make("section", { className: "card group" }, head, seats, ways, progress, scores));
  }
  latest.set(host, group);
  part("head", heading(group), () => [make("h2", {}, heading(group))]);
  const seats = [group.names, group.bots, group.seat_keys, group.waiting_for, verdict];
  part("seats", seats, () => group.names.map((_, seat) => seatRow(group, seat)));
  part("ways", verdict, () => [waysIn(group)]);
  const count = say(verdict ? "progress.over" : "progress", { step, minutes: group.idle_minutes });
  const status = verdict ?? group.prompt;
  part("progress", [status, count], () => [make("p", {}, caption(status, count))]);
  part("scores", html, () => scoresIn(html));
}

function waysIn(group) {
  const watching = group.spectator_key;
  const stop = () => confirm(say("stop.ask", { group: heading(group) }), "stop", () => stepIn(group, "stop"));
  return make(
    "div",
    { className: "actions links-out" },
    group.verdict ? link("lesson.debrief", pageLink(watching, "debrief", { language })) : button("stop", stop),
    ...(group.verdict ? [link("lesson.review", pageLink(watching, "review", { language }))] : []),
    link("watch", seatLink(watching)),
    link("lesson.links", `/#${group.host_key}`),
  );
}

function seatRow(group, seat) {
  const [name, bot, awaited] = [group.names[seat], group.bots[seat], group.waiting_for.includes(seat)];
  const buttons = [
    button("move-on", () => moveOn(latest.get(group.host_key), seat), awaited ? "" : "idle"),
    button("hand-over", () => handOver(group, seat)),
  ];
  const who = caption(name, bot ? botName(bot) : awaited ? say("awaited") : "");
  return make("div", { className: `row seat ${awaited ? "awaited" : ""}` }, who, ...(group.verdict ? [] : buttons));
}

async function moveOn(group, seat) {
  $("groups").inert = true; // A second tap must not make that player's next move too.
  $("notice").textContent = "";
  await stepIn(group, "time-out", { seat, step: group.step }).catch((error) => {
    $("notice").textContent = error.message;
  });
  await refresh();
  setTimeout(() => ($("groups").inert = false), SECOND_TAP);
}

function handOver(group, seat) {
  const name = make("input", { value: group.names[seat], required: true, maxLength: 40 });
  const kind = make("select", {}, ...playerKinds(bots));
  [name.ariaLabel, kind.ariaLabel] = ["name-of", "who-is"].map((word) => say(word, { number: seat + 1 }));
  const give = async () => {
    const order = { seat, name: name.value.trim(), bot: kind.value || null };
    const newKey = (await stepIn(group, "hand-over", order)).seat_keys[seat];
    return newKey && (() => openDialog(say("hand-over.link", order), linkParts(newKey, true)));
  };
  const parts = [make("p", { className: "quiet" }, say("hand-over.help")), name, kind];
  confirm(say("hand-over.ask", { name: group.names[seat] }), "hand-over", give, parts);
  name.select();
}

/** Ask before `act`, which may return what to do once the dialog has closed. */
function confirm(question, word, act, parts = [make("p", {}, say("stop.help"))]) {
  openDialog(question, parts);
  Object.assign($("confirm"), { hidden: false, disabled: false, textContent: say(word) });
  $("answer").onsubmit = async (event) => {
    event.preventDefault();
    $("confirm").disabled = true;
    try {
      const next = await act();
      $("dialog").close();
      if (typeof next === "function") next();
      refresh();
    } catch (error) {
      $("refused").textContent = error.message;
      $("confirm").disabled = false;
    }
  };
}

function openDialog(question, parts) {
  $("question").textContent = question;
  $("details").replaceChildren(...parts);
  $("notice").textContent = $("refused").textContent = "";
  $("confirm").hidden = true;
  $("dialog").showModal();
}

function goToLobby(lesson) {
  localStorage.lesson = lesson;
  location.href = "/";
}

$("close").onclick = () => $("dialog").close();
$("add").onclick = () => goToLobby(key);
$("new").onclick = () => goToLobby("");
$("stop-all").onclick = () =>
  confirm(say("stop-all.ask"), "stop-all", () => ask(`/api/lessons/${key}/stop`, {}));
addEventListener("hashchange", () => location.reload());
offerLanguages(refresh);
