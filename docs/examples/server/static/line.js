// The connection to the table. It asks for a heartbeat, and starts again when none comes.
const HEARTBEAT = 3000;
const PATIENCE = 5000;
const RETRY = 1000;

export class Line {
  /** `address()` is asked at each try. `onLost(forGood)` is called when the line goes down. */
  constructor(address, onMessage, onLost) {
    Object.assign(this, { address, onMessage, onLost });
  }

  connect() {
    this.#hangUp();
    this.socket = new WebSocket(this.address());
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
