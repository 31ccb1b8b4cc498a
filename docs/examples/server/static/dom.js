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
