// What fills the window: one of this page's parts, or one of the server's pages in a frame.
import { $, all, make } from "./pages/dom.js";
import { language } from "./pages/words.js";

/** Show one part. Any frame is thrown away, and with it all that its player saw or typed. */
export function show(part) {
  $("frame").replaceChildren();
  for (const each of all("main")) each.hidden = each.id !== part;
  $("home").hidden = ["loading", "games"].includes(part);
}

/** Show a page in a new frame, and return its window. */
export function showPage(name, title, query = {}) {
  show("frame");
  const src = `pages/${name}.html?${new URLSearchParams({ ...query, language })}`;
  const frame = make("iframe", { src, title, onload: () => frame.focus() });
  $("frame").append(frame);
  return frame.contentWindow;
}

export function notify(text) {
  $("notice").textContent = text;
}
