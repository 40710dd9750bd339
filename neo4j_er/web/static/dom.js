// Builds elements. A string is always a text node: nothing in the page parses markup.

// How many characters of a context are shown on each side of the name.
const AROUND = 110;

function fill(element, parts) {
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node || typeof part === "string") element.append(part);
    else if (part) for (const [name, value] of Object.entries(part)) set(element, name, value);
  }
  return element;
}

function set(element, name, value) {
  if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
  else if (name === "style") Object.assign(element.style, value);
  else if (value || value === 0 || value === "") element.setAttribute(name, value);
}

/** h("p.note", {title: "attributes"}, "text", child, [more]). Other falsy parts are left out. */
export function h(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  return fill(document.createElement(tag), [{ class: classes.join(" ") || null }, parts]);
}

export const svg = (tag, ...parts) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), parts);

export function put(element, ...parts) {
  element.replaceChildren();
  return fill(element, parts);
}

/** Stored text, isolated so that its direction cannot reorder what stands around it. */
export const text = (value) => h("bdi", typeof value === "string" ? value : JSON.stringify(value));
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun, plural = `${noun}s`) =>
  `${number(count)} ${count === 1 ? noun : plural}`;
export const percent = (value) =>
  value > 0.99 ? ">99%" : value < 0.01 ? "<1%" : `${Math.round(value * 100)}%`;
export const day = (time) => time.slice(0, 10);
export const moment = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const predicate = (name) => name.toLowerCase().replaceAll("_", " ");
export const typeTag = (type) => type && h("span.tag", text(type));
export const empty = (words) => h("p.empty", words);
export const button = (label, onclick, kind = "small") => h(`button.${kind}`, { onclick }, label);
export const card = (title, ...parts) => h("section.card", h("h2", title), parts);

export function address(view, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return `#${view}${query && "?"}${query}`;
}

export const entityLink = (id, name) => h("a", { href: address("entity", { id }), title: name }, text(name));

export function sourceLink({ source, url }) {
  if (!/^https?:\/\//i.test(url ?? "")) return h("bdi", { title: source }, source);
  return h("a", { href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, text(source), " ↗");
}

export function meter(share) {
  return h("span.meter", h("span", { style: { width: `${100 * share}%` } }));
}

/** A mention's context around its name, which is marked. */
export function quote({ name, context, description }) {
  const words = context ?? description ?? name;
  const at = words.indexOf(name);
  const opening = (part, length) =>
    part.length > length ? `${part.slice(0, length).toWellFormed()}…` : part;
  if (at < 0) return h("p", { dir: "auto" }, h("mark", text(name)), " · ", opening(words, 2 * AROUND));
  const before = at > AROUND ? `…${words.slice(at - AROUND, at).toWellFormed()}` : words.slice(0, at);
  return h("p", { dir: "auto" }, before, h("mark", name), opening(words.slice(at + name.length), AROUND));
}

/** An entity's aliases, keys and properties, as rows of a label and its values. */
export function attributes(entity) {
  const rows = [
    ["also called", entity.aliases],
    ...Object.entries(entity.keys),
    ...Object.entries(entity.properties).map(([name, value]) => [name, [value].flat()]),
  ];
  return rows.filter(([, values]) => values.length);
}

/** Says something. A problem stays until it is dismissed. */
export function tell(parts, problem = false) {
  const list = document.getElementById("messages");
  const message = h(problem ? "div.message.problem" : "div.message", h("span", parts));
  message.append(h("button.close", { "aria-label": "Dismiss", onclick: () => message.remove() }, "×"));
  list.querySelector(".message:not(.problem)")?.remove();
  list.append(message);
  if (list.children.length > 3) list.firstChild.remove();
  if (!problem) setTimeout(() => message.remove(), 4000);
}

export const complain = (error) => tell(error.message, true);

/** A modal dialog. With an action, it is a question, and the action runs on "yes". */
export function dialog(title, body, label, action) {
  const run = () => {
    box.close();
    action().catch(complain);
  };
  const box = h(
    "dialog",
    { onclose: () => box.remove() },
    h("h1", { tabindex: -1, autofocus: "" }, title),
    body,
    h(
      "footer",
      button(action ? "Cancel" : "Close", () => box.close(), "plain"),
      action && button(label, run, "primary"),
    ),
  );
  document.body.append(box);
  box.showModal();
}
