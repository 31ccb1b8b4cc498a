// A `narrator.form`: several moves that are chosen together, and sent with one tap.
import { caption, make } from "./dom.js";
import { seatKey } from "./server.js";
import { say } from "./words.js";

const memory = `form ${seatKey()}`;
let values = {}; // By field. They outlast a change of language, and a reload.
let shape; // What the values are for, so that no other form gets them.

const remember = () => (sessionStorage[memory] = JSON.stringify({ shape, values }));
export const forgetForm = () => sessionStorage.removeItem(memory);

/** The contents of a <form>, which calls `submit` with the values. */
export function formParts({ title, help, notes, fields, button }, submit) {
  shape = JSON.stringify(fields.map(({ id, value, items }) => [id, value, items.map((it) => it.id)]));
  const draft = JSON.parse(sessionStorage[memory] ?? "null");
  values = draft?.shape === shape ? draft.values : {};
  const card = (heading, ...parts) =>
    make("fieldset", { className: "card" }, make("legend", {}, heading), ...parts);
  const note = ({ title, items }) => {
    const lines = make("div", { className: "rows" }, ...items.map((item) => row(item)));
    return make("details", { name: "note" }, make("summary", {}, title), lines);
  };
  const input = (field) => {
    values[field.id] ??= structuredClone(field.value);
    const rows = make("div", { className: "rows" });
    const redraw = () => {
      const focused = document.activeElement.name; // Keep the keyboard's place.
      rows.replaceChildren(...ROWS[field.type](field, values[field.id], redraw));
      [...rows.querySelectorAll("button")].find((each) => each.name === focused)?.focus();
      remember();
    };
    redraw();
    return card(field.label, make("p", { className: "quiet" }, field.help), rows);
  };
  const onclick = () => submit(Object.fromEntries(fields.map(({ id }) => [id, values[id]])));
  return [
    make("h2", {}, title),
    make("p", {}, help),
    make("aside", { className: "card" }, ...notes.map(note)), // It stays in reach.
    ...fields.map(input),
    make("button", { type: "button", className: "primary sends", onclick }, button),
  ];
}

function row(item, ...controls) {
  return make("div", { className: "row" }, caption(item.label, item.help), ...controls);
}

function step(sign, word, item, disabled, onclick) {
  const ariaLabel = say(word, { name: item.label });
  return make("button", { type: "button", name: word + item.id, ariaLabel, disabled, onclick }, sign);
}

const ROWS = {
  Shares({ items, total }, shares, redraw) {
    const left = total - Object.values(shares).reduce((sum, share) => sum + share, 0);
    const share = (item) => {
      const add = (change) => () => redraw((shares[item.id] += change));
      return row(
        item,
        step("−", "fewer", item, shares[item.id] === 0, add(-1)),
        make("output", {}, shares[item.id]),
        step("+", "more", item, left === 0, add(1)),
      );
    };
    const className = left ? "alarm" : "quiet";
    return [...items.map(share), make("p", { className }, say(left ? "left" : "none-left", { left }))];
  },

  OneOf: ({ id, items }, chosen) =>
    items.map((item) => {
      const onchange = () => remember((values[id] = item.id));
      const radio = make("input", { type: "radio", name: id, checked: item.id === chosen, onchange });
      return make("label", { className: "row" }, radio, caption(item.label, item.help));
    }),

  Ordering: ({ items }, order, redraw) =>
    order.map((id, place) => {
      const item = items.find((each) => each.id === id);
      const moveTo = (other) => () => redraw(order.splice(other, 0, ...order.splice(place, 1)));
      return row(
        { ...item, label: `${place + 1}. ${item.label}` },
        step("↑", "up", item, place === 0, moveTo(place - 1)),
        step("↓", "down", item, place === order.length - 1, moveTo(place + 1)),
      );
    }),
};
