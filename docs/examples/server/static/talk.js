// Messages, pacts and promises. What people say is only ever set as text.
import { $, all, draw, make } from "./dom.js";
import { say } from "./words.js";

let send, askForPledges;
let seat, names, cursor;
let offered = []; // The pledges that may go in a pact.
let read = 0; // How many remarks have been on the screen.

export const heard = () => $("remarks").children.length;

export function setUpTalk(...calls) {
  [send, askForPledges] = calls;
  $("chat").onsubmit = (event) => {
    event.preventDefault();
    const to = $("listener").value ? [Number($("listener").value)] : null;
    send({ remark: { type: "Message", seat, text: $("text").value, to } });
  };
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
  showRemarks(talk);
  const asked = talk.pacts.filter((pact) => pact.waiting.includes(seat));
  const news = talk.promises.filter((promise) => promise.news);
  const promise = ({ sentence, status }) => make("li", { className: status }, sentence);
  draw("pacts", [talk.pacts, say("accept")], () => talk.pacts.map(pactCard));
  draw("asked", [asked, say("accept")], () => asked.map(pactCard));
  draw("promises", talk.promises, () => talk.promises.map(promise).reverse());
  draw("settled", news, () => news.map(promise));
  $("promised").hidden = !talk.promises.length;

  const whisperTo = (name, other) =>
    other === seat ? [] : new Option(say("whisper-to", { name }), other);
  const listener = $("listener").value;
  draw("listener", say("everyone"), () => [new Option(say("everyone"), ""), ...names.flatMap(whisperTo)]);
  $("listener").value = listener;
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

function showRemarks({ since, remarks }) {
  if (since === 0) $("remarks").replaceChildren();
  for (const { sentence, remark, pact } of remarks) {
    const isMine = remark.seat === seat;
    const className = `${isMine ? "mine" : ""} ${(pact ?? remark).to ? "whispered" : ""}`;
    $("remarks").append(make("li", { className }, sentence));
    // A draft stays until it has been heard, so a refusal or a dead line loses nothing.
    if (isMine && remark.text === $("text").value) $("text").value = "";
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
  const card = make("div", { className: "pact" }, make("p", {}, sentence));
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
