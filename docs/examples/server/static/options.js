// The lobby's controls for a game's optional rules.
import { all, caption, make } from "./dom.js";
import { say } from "./words.js";

/** The control for an option, which keeps its value in `rules`. */
export function optionField({ name, label, help, usual, choices, parts }, rules) {
  const now = rules[name] ?? usual;
  const control = (tag, properties, read, ...children) => {
    const onchange = ({ target }) => (rules[name] = read(target));
    return make(tag, { name, onchange, ...properties }, ...children);
  };
  const row = (...items) => make("label", { className: "row" }, ...items);
  const list = (...items) => make("details", {}, make("summary", {}, caption(label, help)), ...items);
  if (parts.length) return list(...records(parts, (rules[name] = [...now])));
  if (Array.isArray(usual)) {
    const read = () => all(`#rules [name=${name}]:checked`).map((box) => box.value);
    const box = ({ value, label }) =>
      row(label, control("input", { type: "checkbox", value, checked: now.includes(value) }, read));
    return list(...choices.map(box));
  }
  let input;
  if (typeof usual === "boolean") {
    input = control("input", { type: "checkbox", checked: now }, (box) => box.checked);
  } else if (choices.length) {
    const offered = usual === null ? [{ value: null, label: say("none") }, ...choices] : choices;
    const options = offered.map(({ value, label }) => new Option(label, value, false, value === now));
    input = control("select", {}, (menu) => offered[menu.selectedIndex].value, ...options);
  } else if (typeof usual === "string") {
    input = control("input", { type: "text", value: now }, (box) => box.value);
  } else {
    const read = (box) => (box.value ? box.valueAsNumber : usual);
    input = control("input", { type: "number", min: 0, value: now }, read);
  }
  return row(caption(label, help), input);
}

/** A list that the host adds records to, each with a control for every one of its parts. */
function records(parts, values) {
  const button = (word, onclick) => make("button", { type: "button", onclick }, say(word));
  const card = (record) => {
    const fields = parts.map((part) => optionField({ ...part, help: "" }, record));
    const remove = ({ target }) => {
      values.splice(values.indexOf(record), 1);
      target.parentNode.remove();
    };
    return make("div", { className: "card rows" }, ...fields, button("remove", remove));
  };
  const add = ({ target }) => {
    values.push(Object.fromEntries(parts.map(({ name, usual }) => [name, usual])));
    target.before(card(values.at(-1)));
  };
  return [...values.map(card), button("add", add)];
}
