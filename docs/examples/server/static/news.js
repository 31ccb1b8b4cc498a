// The news, newest first. An item stays until it has been in sight for long enough to be read.
import { $, make } from "./dom.js";
import { seatKey } from "./server.js";
import { say } from "./words.js";

const TICK = 250;
const readingTime = (text) => 2000 + 30 * text.length;
const memory = `news ${seatKey()}`;
let items = []; // Each has the server's `step`, `kind` and `text`, and perhaps a `line` on the page.
let unread = new Set(); // Indices of items. They outlast a reload and a change of language.
let moved = 0; // How many items there were when the reader last moved.

export function showNews({ news, all_news: afresh, talk }) {
  let known = items.length;
  if (afresh) known = startAfresh(news);
  for (const item of news) {
    const number = items.push(item) - 1;
    $("story").prepend(make("li", {}, item.text));
    if (number >= known) unread.add(number);
    if (!unread.has(number) && item.step < news.at(-1).step) continue;
    const status = talk.promises.find(({ sentence }) => sentence === item.text)?.status ?? "";
    item.line = make("li", { className: `${item.kind} ${status}` }, item.text);
    item.left = readingTime(item.text);
  }
  // The items of one move keep their order.
  const shown = items.filter((item) => item.line).sort((one, other) => other.step - one.step);
  if (news.length || afresh) $("news").replaceChildren(...shown.map((item) => item.line));
  if (news.length) $("news").scrollTop = 0;
  tidy();
}

/** The reader has made a move, so all news until now is of an earlier turn. */
export function ageNews() {
  moved = items.length;
}

/** Forget the items, and return how many the reader had before. A newcomer gets the last move's. */
function startAfresh(news) {
  const before = JSON.parse(sessionStorage[memory] ?? "null");
  items = [];
  $("story").replaceChildren();
  const returning = before && before.count <= news.length;
  unread = new Set(returning ? before.unread : []);
  return returning ? before.count : news.findIndex(({ step }) => step === news.at(-1).step);
}

/** Take away what has been read and overtaken. */
function tidy() {
  const lastGone = items.findLast((item) => !item.line)?.step ?? -1;
  items.forEach((item, number) => {
    if (!item.line) return;
    const overtaken = number < moved || item.step < items.at(-1).step;
    if (number < moved || item.step < lastGone) item.line.dataset.earlier = say("earlier");
    if (!overtaken || unread.has(number)) return;
    item.line.remove();
    delete item.line;
  });
  countHidden();
}

function countHidden() {
  const open = $("more-news").ariaExpanded === "true";
  const count = [...unread].filter((number) => !inSight(items[number].line)).length;
  $("more-news").hidden = !open && $("news").scrollHeight <= $("news").clientHeight + 2;
  $("more-news").textContent = say(open ? "news.less" : count ? "news.unread" : "news.more", { count });
  sessionStorage[memory] = JSON.stringify({ count: items.length, unread: [...unread] });
}

/** Whether a line's start is on the screen, with at least half of it or a whole box of it. */
function inSight(line) {
  const [box, own] = [$("news").getBoundingClientRect(), line.getBoundingClientRect()];
  const showing = Math.min(box.bottom, own.bottom) - own.top;
  return own.height > 0 && own.top >= box.top - 4 && showing >= Math.min(own.height / 2, box.height - 4);
}

setInterval(() => {
  if (document.hidden || !items.length) return;
  for (const number of unread) {
    if (inSight(items[number].line) && (items[number].left -= TICK) <= 0) unread.delete(number);
  }
  countHidden();
}, TICK);

$("more-news").onclick = () => {
  $("more-news").ariaExpanded = String($("more-news").ariaExpanded !== "true");
  $("news").scrollTop = 0;
  countHidden();
};
