// The games that this browser keeps. Two sites on one host keep theirs apart.
const PREFIX = `civicgames ${new URL(".", location).pathname} `;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("");
export const forget = (id) => localStorage.removeItem(PREFIX + id);

/** Keep a game. It throws if the browser has no room. */
export function keep(id, { record, game, names, over }) {
  localStorage[PREFIX + id] = JSON.stringify({ record, game, names, over, time: Date.now() });
}

export function load(id) {
  try {
    return { id, ...JSON.parse(localStorage[PREFIX + id]) };
  } catch {
    return null;
  }
}

/** Every game, the one that was played last first. */
export function list() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const saves = keys.map((key) => load(key.slice(PREFIX.length))).filter(Boolean);
  return saves.sort((one, other) => other.time - one.time);
}

/** Call back with the id of each game that another tab changes. */
export function watch(onChange) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && onChange(key.slice(PREFIX.length)));
}
