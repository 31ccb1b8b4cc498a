// The open game: it saves each change, paces the computers, and passes the device round.
import { $, make } from "./pages/dom.js";
import { language, say } from "./pages/words.js";
import { keep } from "./saves.js";
import { notify, show, showPage } from "./stage.js";

const PACE = 1000 * Number(new URLSearchParams(location.search).get("pace") ?? 0.7);
const EVERYONE = null;

export class Game {
  #holder; // The seat whose page is shown, its window, and where its messages go.
  #isAdvancing = false;
  #isClosed = false;
  #pausedAt;

  /** `state` is the worker's report of a game that it has just opened. */
  constructor(python, id, state) {
    Object.assign(this, { python, id, state });
    if (this.#isShared) this.cover();
    else this.#seat(this.#onlooker);
    this.#advance();
  }

  get #isShared() {
    return this.state.people.length > 1 && !this.state.over;
  }

  /** Whose secrets may be shown without asking who holds the device. */
  get #onlooker() {
    return this.state.people.length === 1 ? this.state.people[0] : EVERYONE;
  }

  close() {
    this.#isClosed = true;
    this.#holder = undefined;
    $("pass").hidden = $("stop").hidden = true;
  }

  connect(page, onMessage) {
    if (page !== this.#holder?.page) return;
    this.#holder.onMessage = onMessage;
    this.#ask("sit", this.#holder.seat, language);
  }

  async send(page, message) {
    if (page !== this.#holder?.page) return;
    await this.#ask("receive", message);
    this.#advance();
  }

  page(name, query) {
    return this.python("page", name, query.public ? EVERYONE : this.#holder.seat, query.language);
  }

  async stop() {
    await this.#ask("stop");
    if (!this.#isClosed) this.#seat(this.#onlooker);
  }

  /** Hide the holder's page, and ask for the next person. Anyone else may take the device too. */
  async cover() {
    const { names, people, due } = this.state;
    const [next] = [...due.filter((seat) => seat !== this.#holder?.seat), ...due];
    const button = (seat) => {
      const [className, onclick] = [seat === next ? "primary" : "", () => this.#seat(seat)];
      return make("button", { className, onclick }, say("device.i-am", { name: names[seat] }));
    };
    this.#holder = undefined;
    show("cover");
    this.#showButtons();
    $("next").textContent = next === undefined ? say("device.wait") : say("device.next", { name: names[next] });
    $("takers").replaceChildren(...[...people].sort((a, b) => (b === next) - (a === next)).map(button));
    $("next").focus();
    $("news").replaceChildren();
    const news = await this.python("cover", language);
    $("news").replaceChildren(...news.map((text) => make("li", {}, text)));
  }

  #seat(seat) {
    const key = `${this.id}-${seat}`;
    if (this.state.over) sessionStorage[key] = "table"; // The tab that has the debrief.
    const page = showPage("table", say("tab.table"), { key });
    this.#holder = { seat, page, wasDue: this.state.due.includes(seat) };
    this.#showButtons();
  }

  #showButtons() {
    $("pass").hidden = !(this.#isShared && this.#holder);
    $("stop").hidden = this.state.over;
  }

  /** Call the worker, save what changed, and only then tell the page that was shown at the call. */
  async #ask(...request) {
    const onMessage = this.#holder?.onMessage;
    const state = await this.python(...request);
    if (this.#isClosed) return {};
    this.state = state;
    if (state.record) save(this.id, state);
    if (onMessage && onMessage === this.#holder?.onMessage) state.messages.forEach((it) => onMessage(it));
    if (state.due.includes(this.#holder?.seat)) this.#holder.wasDue = true;
    this.#showButtons();
    return state;
  }

  async #advance() {
    if (this.#isAdvancing) return;
    this.#isAdvancing = true;
    do await this.#pause();
    while (!this.#isClosed && (await this.#ask("advance")).record);
    this.#isAdvancing = false;
    if (!this.#isClosed) this.#passOn();
  }

  /** Leave time to read what the last move did. */
  async #pause() {
    const { step, eventful } = this.state;
    if (eventful && step > this.#pausedAt) await new Promise((done) => setTimeout(done, PACE));
    this.#pausedAt = step;
  }

  /** Whoever took the device out of turn keeps it until they pass it on themselves. */
  #passOn() {
    const { people, due, over } = this.state;
    if (people.length < 2) return;
    if (over && this.#holder?.seat !== EVERYONE) this.#seat(EVERYONE);
    if (!over && (!this.#holder || (this.#holder.wasDue && !due.includes(this.#holder.seat)))) this.cover();
  }
}

/** Keep a game in the browser, or say that it could not be kept. */
export function save(id, state) {
  try {
    keep(id, state);
    notify("");
  } catch {
    notify(say("device.not-saved"));
  }
}
