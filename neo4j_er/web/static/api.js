// Calls to the server. The paths are relative, so each carries the token.

import { number } from "./dom.js";

async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server does not answer. Is `neo4j-er review` still running?");
  });
  if (response.ok) return response.json();
  const isOurs = response.headers.get("content-type") === "application/json";
  const message = isOurs ? (await response.json()).error : await response.text();
  throw Object.assign(new Error(message), { status: response.status });
}

export function get(name, parameters = {}) {
  return call(`${name}?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))}`);
}

export function post(name, body) {
  const headers = { "content-type": "application/json" };
  return call(name, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Fetches the counts, and shows those that the header has. */
export async function stats() {
  const counts = await get("stats");
  document.getElementById("waiting").textContent = number(counts.pending);
  document.getElementById("tenant").textContent = counts.tenant;
  document.title = `${counts.tenant} · neo4j-er`;
  return counts;
}
