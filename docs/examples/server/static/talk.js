// Messages, pacts and promises. What people say is only ever set as text.
import { $, all, draw, make } from "./dom.js";
import { say } from "./words.js";

let send, askForPledges;
let seat, names, cursor;
let offered = []; // The pledges that may go in a pact.
let picked = false; // The reader has chosen whom the next message is for.
let read = 0; // How many remarks have been on the screen.

export const heard = () => $("remarks").children.length;

export function setUpTalk(...calls) {
  [send, askForPledges] = calls;
  $("chat").onsubmit = (event) => {
    event.preventDefault();
    const to = $("listener").value ? $("listener").value.split(",").map(Number) : null;
    send({ remark: { type: "Message", seat, text: $("text").value, to } });
  };
  $("listener").onchange = () => (picked = true);
  $("builder").ontoggle = () => ($("builder").open ? askForPledges() : $("pledges").replaceChildren());
  $("more").onclick = () => addPledge(seat);
  $("pact").oninput = () => ($("lonely").hidden = true);
  $("pact").onsubmit = (event) => {
    event.preventDefault();
    const chosen = new Set(all("#pledges .what").map((select) => select.value).filter(Boolean));
    const pledges = [...chosen].map((json) => JSON.parse(json));
    const others = [...new Set(pledges.map((pledge) => pledge.seat))].filter((each) => each !== seat);
    const to = $("secretly").checked ? others : null;
    if (to?.length === 0) $("lonely").hidden = false;
    else send({ remark: { type: "Pact", seat, pledges, to } });
  };
  addEventListener("tab", showUnread);
}

export function showTalk({ talk, view, marked_names, cursor: now, since }) {
  [seat, names] = [view.seat, marked_names];
  showListeners($("listener").value);
  showRemarks(talk);
  const asked = talk.pacts.filter((pact) => pact.waiting.includes(seat));
  const due = talk.promises.filter((promise) => promise.due);
  const promise = ({ sentence, status, due }) =>
    make("li", { className: due ? "due" : status }, due ? say("due", { promise: sentence }) : sentence);
  draw("pacts", [talk.pacts, say("accept")], () => talk.pacts.map(pactCard));
  draw("asked", [asked, say("accept")], () => asked.map(pactCard));
  draw("promises", talk.promises, () => [...talk.promises.filter((it) => !it.due), ...due].map(promise).reverse());
  draw("due", due, () => due.map(promise));
  $("promised").hidden = !talk.promises.length;

  const listener = $("listener").value;
  // A whisper that is being typed must never turn into a message for everyone.
  $("listener").parentNode.hidden = !talk.whispers && !listener;
  $("secretly").parentNode.hidden = !talk.whispers && !$("secretly").checked;
  $("text").maxLength = talk.longest_text;
  $("chat").hidden = seat === null || !talk.free_text;
  $("no-chat").hidden = talk.free_text;
  $("builder").hidden = !talk.can_pledge;
  if ($("builder").open && (cursor !== now || since === null)) askForPledges();
  cursor = now;
}

/** Offer everyone, each other player, and the `chosen` seats, which commas part. */
function showListeners(chosen) {
  const others = names.map((_, each) => String(each)).filter((each) => each !== String(seat));
  const audiences = [...new Set(["", ...others, chosen])];
  const whisper = (seats) => say("whisper-to", { name: seats.split(",").map((it) => names[it]).join(", ") });
  const labels = audiences.map((seats) => (seats ? whisper(seats) : say("everyone")));
  draw("listener", labels, () => labels.map((label, number) => new Option(label, audiences[number])));
  $("listener").value = chosen;
}

function replyButton(seats) {
  const onclick = () => {
    showListeners(seats.join());
    picked = true;
    $("text").focus();
  };
  return make("button", { className: "reply", onclick }, say("reply"));
}

function showRemarks({ since, remarks, whispers }) {
  if (since === 0) $("remarks").replaceChildren();
  for (const { sentence, remark, pact, reply_to: replyTo } of remarks) {
    const isMine = remark.seat === seat;
    const className = `${isMine ? "mine" : ""} ${(pact ?? remark).to ? "whispered" : ""}`;
    const answerable = !isMine && replyTo?.length;
    $("remarks").append(make("li", { className }, sentence, answerable ? replyButton(replyTo) : ""));
    // The answer to a whisper is a whisper. A message that is under way keeps its listeners.
    if (answerable && whispers && !picked && !$("text").value) showListeners(replyTo.join());
    // A draft stays until it has been heard, so a refusal or a dead line loses nothing.
    if (isMine && remark.type === "Message" && remark.text === $("text").value) {
      $("text").value = "";
      picked = false;
    }
    if (isMine && remark.type === "Pact") $("builder").open = false;
  }
  $("silence").hidden = heard() > 0;
  if (remarks.length) showUnread();
}

function showUnread() {
  if ($("remarks").offsetParent) read = heard();
  $("remarks").scrollTop = $("remarks").scrollHeight;
  all("nav [value=talk]")[0].dataset.unread = Math.max(0, heard() - read) || "";
}

function pactCard({ id, sentence, seat: proposer, waiting }) {
  const answer = (word, type) => {
    const onclick = () => send({ remark: { type, seat, pact: id } });
    return make("button", { className: "sends", onclick }, say(word));
  };
  const card = make("div", { className: "pact" }, make("p", { tabIndex: 0 }, sentence));
  if (waiting.includes(seat)) card.append(answer("accept", "Accept"), answer("decline", "Decline"));
  else card.append(make("small", {}, say("unanswered", { names: waiting.map((it) => names[it]) })));
  if (proposer === seat) card.append(answer("withdraw", "Decline"));
  return card;
}

/** Offer these pledges. One that was chosen stays so, if it is still on offer. */
export function showPledges(pledges) {
  offered = pledges;
  for (const row of $("pledges").children) row.refresh();
  if ($("pledges").children.length) return;
  addPledge(seat);
  addPledge(offered.find(({ pledge }) => pledge.seat !== seat)?.pledge.seat ?? seat);
}

function addPledge(voter) {
  const [who, what] = [make("select", { className: "who" }), make("select", { className: "what" })];
  const preview = make("small"); // A phone cuts off a long option.
  const refresh = () => {
    const [chosenVoter, chosen] = [who.value || voter, what.value];
    const voters = [...new Set(offered.map(({ pledge }) => pledge.seat))];
    const title = (each) => (each === seat ? say("pact.you") : say("pact.other", { name: names[each] }));
    who.replaceChildren(...voters.map((each) => new Option(title(each), each)));
    who.value = chosenVoter;
    const theirs = offered.filter(({ pledge }) => String(pledge.seat) === who.value);
    const group = (name) => {
      const option = ({ sentence, pledge }) => new Option(sentence, JSON.stringify(pledge));
      const options = theirs.filter((each) => each.group === name).map(option);
      return make("optgroup", { label: say(`pact.${name}`) }, ...options);
    };
    const groups = [...new Set(theirs.map((each) => each.group))].map(group);
    what.replaceChildren(new Option(say("pact.choose"), ""), ...groups);
    what.selectedIndex = Math.max(0, [...what.options].findIndex(({ value }) => value === chosen));
    what.required = !all("#pledges .what").some((each) => each.value);
    preview.textContent = what.value && what.selectedOptions[0].text;
    [who.ariaLabel, what.ariaLabel] = [say("pact.who"), say("pact.choose")];
  };
  const onchange = () => showPledges(offered);
  $("pledges").append(make("div", { refresh, onchange }, who, what, preview));
  refresh();
}
