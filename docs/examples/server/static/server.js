// All that the pages ask of the server. Replace this module to run them on something else.
const HEARTBEAT = 3000;
const PATIENCE = 5000;
const RETRY = 1000;

/** The answer of a route under /api, which may be a refusal. `data`, or a file, makes it a POST. */
export async function request(path, data) {
  const [type, body] = data instanceof Blob ? ["octet-stream", data] : ["json", JSON.stringify(data)];
  const post = data && { method: "POST", headers: { "Content-Type": `application/${type}` }, body };
  return (await fetch(path, post)).json();
}

/** The key of the seat that this page shows. */
export const seatKey = () => location.pathname.split("/").pop();
export const seatLink = (key) => `${location.origin}/table/${key}`;
export const qrLink = (link) => `/api/qr?${new URLSearchParams({ link })}`;

export const OFFERS_REVIEWS = true;

/** The address of a seat's "debrief", "review" or "replay", and its HTML. */
export const pageLink = (key, name, query) => `${seatLink(key)}/${name}?${new URLSearchParams(query)}`;
export const pageText = async (...page) => (await fetch(pageLink(...page))).text();

/** The connection to a table. It asks for a heartbeat, and starts again when none comes. */
export class Line {
  /** `query()` is asked at each try. `onLost(forGood)` is called when the line goes down. */
  constructor(key, query, onMessage, onLost) {
    Object.assign(this, { key, query, onMessage, onLost });
  }

  connect() {
    this.#hangUp();
    const query = new URLSearchParams(this.query());
    this.socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${this.key}?${query}`);
    this.socket.onmessage = ({ data }) => {
      this.#next(() => this.#ping(), HEARTBEAT);
      this.onMessage(JSON.parse(data));
    };
    this.socket.onclose = ({ code }) => this.#lose(code >= 4400);
    this.#next(() => this.#lose(false), PATIENCE);
  }

  send(message) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  #ping() {
    this.send({ type: "ping" });
    this.#next(() => this.#lose(false), PATIENCE);
  }

  #lose(forGood) {
    this.#hangUp();
    this.onLost(forGood);
    if (!forGood) this.#next(() => this.connect(), RETRY);
  }

  #hangUp() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
  }

  #next(step, delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(step, delay);
  }
}
