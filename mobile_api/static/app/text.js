// The API counts code points, and a JavaScript string counts UTF-16 units: 𠮷 is one of those and two of these.
import { h } from "./dom.js";

function decorate(spans, start, end, wrap, plain) {
  const nodes = [];
  for (const span of spans) {
    if (span[0] < start || span[1] > end) continue;
    nodes.push(plain(start, span[0]), wrap(plain(span[0], span[1]), span));
    start = span[1];
  }
  return [...nodes, plain(start, end)];
}

/** Nodes for the code points from `start` to `end` of a text, with its ruby and its highlights. */
export function marked(text, { ruby = [], highlights = [], start = 0, end } = {}) {
  const characters = Array.from(text);
  const slice = (from, to) => characters.slice(from, to).join("");
  const annotate = (base, [, , reading]) => h("ruby", {}, base, h("rt", {}, reading));
  const withRuby = (from, to) => decorate(ruby, from, to, annotate, slice);
  return decorate(highlights, start, end ?? characters.length, (inner) => h("mark", {}, inner), withRuby);
}

/** A sentence as the API's `sentences` and `collocations` give it. */
export function example({ text, words, highlights }) {
  return marked(text, { ruby: words.flatMap((word) => word.ruby), highlights });
}

export const format = (message, values) => interpolate(message, values, true);

export const day = (moment) => new Date(moment).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
