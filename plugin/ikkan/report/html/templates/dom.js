// Building elements. A string only ever becomes a text node or an attribute's value, never markup.

const SVG = "http://www.w3.org/2000/svg";
const STATES = {
  error: "Error",
  broken: "Broken",
  warning: "Warning",
  known: "Known",
  kept: "Kept",
  suggested: "Suggested",
};

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child instanceof Node || (child && child !== true)));
  return element;
}

const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);
const byId = (id) => document.getElementById(id);

const number = (value) => value.toLocaleString("en");
const exactly = (value) => value.toLocaleString("en", { maximumSignificantDigits: 6 });
const roughly = (value) => exactly(value < 10 ? +value.toPrecision(2) : Math.round(value));
// Never rounded to none or to all.
const percent = (share) => `${share > 0.99 ? Math.floor(share * 1000) / 10 : roughly(share * 100)}%`;
const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;
const sum = (values) => values.reduce((total, value) => total + value, 0);
const largest = (values) => values.reduce((most, value) => Math.max(most, value), 0);
const distinct = (values) => [...new Set(values)];
const ascending = (one, other) => (one < other ? -1 : one > other ? 1 : 0);
const by =
  (...keys) =>
  (one, other) =>
    keys.reduce((order, key) => order || ascending(key(one), key(other)), 0);

// So that a screen reader changes its voice, and kanji take their Japanese shapes.
const language = (text) => (/[\u3041-\u30ff]/.test(text) && !/[a-z]+ [a-z]+ [a-z]+/.test(text) ? "ja" : undefined);

function icon(state) {
  const name = state === "error" ? "broken" : state;
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

function badge(state, text = STATES[state]) {
  return html("span", { class: `badge ${state === "error" ? "broken" : state}` }, icon(state), text);
}

// Plain text, unless the address is one that opens a page.
function link(address, text, label) {
  const opensPage = address && /^(https?:\/\/|[^:]*$)/i.test(address);
  return opensPage ? html("a", { href: address, target: "_blank", rel: "noopener", "aria-label": label }, text) : text;
}

// Never cut, as any part of it may be what tells two pages apart. It breaks after a folder if it can.
function pathName(path, address) {
  const folders = path.match(/[^/]*\/+(?=[^/])/g) ?? [];
  const broken = folders.map((folder) => [folder, html("wbr")]);
  const parts = [html("span", { class: "folders" }, broken), path.slice(folders.join("").length)];
  return html("span", { class: "path" }, html("bdi", null, link(address, parts)));
}

function announce(text) {
  byId("status").textContent = text;
}

function table(heads, rows) {
  const head = html(
    "tr",
    null,
    heads.map(([text, kind]) => html("th", { class: kind, scope: "col" }, text)),
  );
  return html("table", { class: "sheet" }, html("thead", null, head), html("tbody", null, rows));
}
