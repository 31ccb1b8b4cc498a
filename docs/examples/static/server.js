// Takes the place of the server's module of this name. The page is in a frame of index.html.
const { host } = parent;

export const request = (path, data) => host.request(new URL(path, location), data);

export const seatKey = () => new URLSearchParams(location.search).get("key");
export const seatLink = () => "";
export const qrLink = () => "";

export const OFFERS_REVIEWS = false;
export const pageLink = (key, name, query) => `#page/${name}?${new URLSearchParams(query)}`;
export const pageText = (key, name, query) => host.page(name, query);

// No address leads to a debrief or a replay, so a link to one opens a copy that is made here.
addEventListener("click", async (event) => {
  const [, name, query] = event.target.closest("a")?.hash.match(/^#page\/(.+)\?(.*)/) ?? [];
  if (!name) return;
  event.preventDefault();
  const tab = open(); // At once, or the browser would block it.
  const html = await host.page(name, Object.fromEntries(new URLSearchParams(query)));
  if (tab) tab.location = URL.createObjectURL(new Blob([html], { type: "text/html;charset=utf-8" }));
});

/** The connection to the game on this device. It is never lost. */
export class Line {
  constructor(key, query, onMessage) {
    this.connect = () => host.connect(window, onMessage);
    this.send = (message) => host.send(window, message);
  }
}
