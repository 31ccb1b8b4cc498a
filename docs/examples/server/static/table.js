// One seat's page. It shows what the server sends, and sends back what was chosen.
import { $, all, caption, draw, make, scoresIn } from "./dom.js";
import { forgetForm, formParts } from "./form.js";
import { ageNews, showNews } from "./news.js";
import { OFFERS_REVIEWS, Line, pageLink, pageText, seatKey } from "./server.js";
import { heard, setUpTalk, showPledges, showTalk } from "./talk.js";
import { language, offerLanguages, say } from "./words.js";

const NOTICE_TIME = 6000;
const SECOND_TAP = 600;
const key = seatKey();
const query = () => ({ language, ...(cursor && { cursor, heard: heard() }) });
const line = new Line(key, query, receive, showLost);
let cursor; // The position on the screen.
let noticeTimer, countdownTimer, tapTimer;

function receive(message) {
  if (message.type === "pong") return;
  if (message.type === "pledges") return showPledges(message.pledges);
  if (document.body.dataset.line === "lost") notify("");
  if (document.body.dataset.line === "busy") holdTaps();
  document.body.dataset.line = "open";
  if (message.type === "table") show(message);
  else notify(say(`refusal.${message.code}`) ?? message.message, NOTICE_TIME);
}

/** Send a move or a remark, and no other until the server has answered. */
function send(message) {
  if (document.body.dataset.line !== "open") return;
  document.body.dataset.line = "busy";
  notify("");
  if (!message.remark) ageNews();
  line.send(message);
}

/** Buttons take no taps for a moment: one that was meant for the last would hit the next. */
function holdTaps() {
  clearTimeout(tapTimer);
  document.body.classList.add("holding");
  tapTimer = setTimeout(() => document.body.classList.remove("holding"), SECOND_TAP);
}

function notify(text, time) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  if (time) noticeTimer = setTimeout(notify, time, "");
}

function showLost(forGood) {
  document.body.dataset.line = "lost";
  document.body.classList.toggle("shut", forGood);
  notify(say(forGood ? "refusal.no-table" : "reconnecting"));
}

function show(table) {
  const { title, marked_names: names, view, moves, form, verdict } = table;
  cursor = document.body.dataset.cursor = table.cursor;
  document.title = moves.length ? `${say("your-move")} · ${title}` : title;
  $("title").textContent = title;
  $("who").textContent = view.seat === null ? say("watching") : say("you", { name: names[view.seat] });
  const partners = table.idle_partners.map((seat) => names[seat]);
  $("partners").textContent = partners.length ? say("partners", { names: partners }) : "";
  draw("help", table.help, () => table.help.split("\n\n").map((text) => make("p", {}, text)));
  // `to_html` has escaped every name and card.
  draw("picture", table.html, () => [make("div", { innerHTML: table.html })]);
  document.body.classList.toggle("watching", view.seat === null);
  if (view.seat === null) draw("scores", table.html, () => scoresIn(table.html));
  if (view.seat === null && !sessionStorage[key]) openTab(innerWidth > 820 ? "talk" : "table");
  if (!form) forgetForm();
  if (!form && $("form").children.length) scrollTo(0, 0);
  draw("form", form, () => (form ? formParts(form, (values) => send({ values, seen: cursor })) : []));

  $("timed-out").textContent = table.timed_out && !verdict ? say("timed-out") : "";
  $("status").textContent = form ? "" : (verdict ?? table.prompt);
  document.body.classList.toggle("yours", moves.length > 0);
  showMoves(form ? [] : moves);
  showCountdown(table.bargaining);
  if (verdict) showEnding();

  if (table.since === null) $("log").replaceChildren();
  for (const sentence of table.log) $("log").prepend(make("li", {}, sentence));
  const [asked, pacts] = [$("asked").children.length, $("pacts").textContent];
  showTalk(table);
  if ($("asked").children.length > asked) unfold();
  if ($("pacts").textContent !== pacts) holdTaps();
  showNews(table);
}

function showMoves(moves) {
  const button = (action) => {
    const onclick = () => {
      $("status").focus({ preventScroll: true }); // The Tab key then leads to the next moves.
      send({ action, seen: cursor });
    };
    return make("button", { className: "sends", onclick });
  };
  const actions = moves.map((move) => move.action);
  if (draw("moves", actions, () => actions.map(button))) unfold();
  $("fold").hidden = !moves.length;
  $("fold").textContent = say("choices", { count: moves.length });
  moves.forEach(({ label, explanation }, number) => {
    $("moves").children[number].replaceChildren(caption(label, explanation));
  });
}

/** The moves can be folded away, to leave a phone's screen to the table. */
function unfold(open = true) {
  $("fold").ariaExpanded = String(open);
  $("choices").scrollTop = 0;
}

async function showEnding() {
  for (const link of all("#ending a")) {
    const { page } = link.dataset; // What is projected or printed must have nobody's whispers.
    link.href = pageLink(key, page, { language, ...(page === "debrief" && { public: 1 }) });
    link.hidden = page === "review" && !OFFERS_REVIEWS;
  }
  $("ending").hidden = false;
  if ($("debrief").lang === language) return;
  const asked = language;
  const html = await pageText(key, "debrief", { language });
  Object.assign($("debrief"), { innerHTML: html, lang: asked });
  scrollTo(0, 0);
}

function showCountdown(time) {
  clearTimeout(countdownTimer);
  $("bargaining").hidden = !time;
  if (!time) return;
  $("ready").hidden = !time.yours;
  $("countdown").textContent = say("countdown", time);
  const later = { ...time, seconds: Math.max(0, time.seconds - 1) };
  countdownTimer = setTimeout(showCountdown, 1000, later);
}

function openTab(name, remember = true) {
  document.body.dataset.tab = name;
  if (remember) sessionStorage[key] = name;
  for (const tab of all("nav button")) tab.ariaCurrent = String(tab.value === name);
  for (const part of all("body [data-tab]")) part.classList.toggle("open", part.dataset.tab === name);
  scrollTo(0, 0);
  dispatchEvent(new Event("tab"));
}

for (const tab of all("nav button")) tab.onclick = () => openTab(tab.value);
$("understood").onclick = () => openTab("table");
$("fold").onclick = () => unfold($("fold").ariaExpanded === "false");
$("ready").onclick = () => {
  holdTaps();
  line.send({ type: "ready" });
};
setUpTalk(send, () => line.send({ type: "pledges" }));
openTab(sessionStorage[key] ?? "help", false); // A newcomer starts with how to play.
offerLanguages(() => {
  cursor = null; // So that the log and the talk come again, in this language.
  line.connect();
});
