// The host's requests, and why one failed, in the host's language.
import { request } from "./server.js";
import { language, say } from "./words.js";

/** The server's answer. A refusal is thrown, with its `code` and `problems`. `options` are a game's. */
export async function ask(path, data, options = []) {
  const failed = () => Promise.reject(new Error(say("no-server")));
  const answer = await request(`${path}?language=${language}`, data).catch(failed);
  if (answer.type !== "refusal") return answer;
  throw Object.assign(new Error(explain(answer, options)), { code: answer.code, problems: answer.problems });
}

function explain({ code, cause, message, options: atFault = [] }, options) {
  if (cause) return say(cause);
  const labels = options.filter(({ name }) => atFault.includes(name)).map(({ label }) => label);
  const words = labels.length ? say("bad-options", { options: labels.join("; ") }) : say(`refusal.${code}`);
  // The library explains a bad set-up in English only.
  return code === "bad-table" && language === "en" ? `${words} (${message})` : (words ?? message);
}
