export const $ = (id) => document.getElementById(id);
export const all = (selector) => [...document.querySelectorAll(selector)];

/** A new element. A string among the children becomes text, never markup. */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A label, with smaller help under it. */
export const caption = (label, help) => make("span", {}, label, make("small", {}, help ?? ""));

const drawnFrom = new Map();

/** Fill an element, and say so, unless it shows this data already: that would swallow a tap. */
export function draw(id, data, children) {
  const json = JSON.stringify(data);
  if (drawnFrom.get(id) === json) return false;
  drawnFrom.set(id, json);
  $(id).replaceChildren(...children());
  return true;
}

/** The scores in a table's picture, which are its first panel that opens with a grid. */
export function scoresIn(html) {
  const picture = make("div", { innerHTML: html }); // The library has escaped every name and card.
  const scores = picture.querySelector("section:has(> h3 + .scroll)");
  if (!scores) return [];
  return [make("div", { className: "cg scores" }, picture.querySelector("style"), scores)];
}
