// Small helpers. Text reaches the page only as text nodes, never as markup.

const $ = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const counted = (n, one, many = one + "s") => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const spaced = (name) => String(name).replace(/[-_]/g, " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const isPoint = (v) => Array.isArray(v) && v.length === 2 && v.every(Number.isInteger);
const isPath = (v) => Array.isArray(v) && v.length > 0 && v.every(isPoint);
const DOT = " \u00b7 ";

// Control characters, and the marks that reverse the direction of writing, are spelt out.
const inert = (text) =>
  String(text).replace(
    /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
    (mark) => "\\u" + mark.charCodeAt(0).toString(16).padStart(4, "0"),
  );

function fill(node, ...children) {
  const kept = children.flat(Infinity).filter((child) => child || child === 0);
  node.replaceChildren(...kept.map((child) => (child instanceof Node ? child : inert(child))));
  return node;
}

function dressed(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  return fill(node, children);
}

const h = (tag, attributes, ...children) =>
  dressed(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  dressed(document.createElementNS($("map").namespaceURI, tag), attributes, children);
const classes = (...names) => names.filter(Boolean).join(" ");

// How many items of a sorted list have a key of at most `value`.
function countUpTo(list, value, key = (item) => item) {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (key(list[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function alarm(text) {
  fill($("alarm"), text).hidden = !text;
}
