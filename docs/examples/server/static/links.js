// A seat's link, to copy or to scan.
import { make } from "./dom.js";
import { qrLink, seatLink } from "./server.js";
import { say } from "./words.js";

export const botName = (bot) => say(`bot.${bot}`) ?? bot;

/** The options of a menu that says who plays. A person's value is empty. */
export const playerKinds = (bots) => [
  new Option(say("person"), ""),
  ...bots.map((bot) => new Option(botName(bot), bot)),
];

export function linkParts(key, open = false) {
  const href = seatLink(key);
  const link = make("a", { href, target: "_blank" }, href);
  const onclick = ({ target }) => {
    getSelection().selectAllChildren(link);
    // `navigator.clipboard` needs HTTPS, which a classroom's network does not have.
    if (document.execCommand("copy")) target.textContent = say("copied");
    setTimeout(() => (target.textContent = say("copy")), 2000);
  };
  const code = make("img", { src: qrLink(href), alt: say("qr") });
  // One code at a time, so that nobody scans another player's.
  const qr = make("details", { name: "qr", open }, make("summary", {}, say("qr")), code);
  const copy = make("button", { type: "button", onclick }, say("copy"));
  return [make("div", { className: "row" }, link, copy), qr];
}
