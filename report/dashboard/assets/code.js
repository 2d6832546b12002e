// Blocks of MLIR with syntax highlighting, and diffs between them.
/* global Diff, h */
/* exported textBlock, programBlock, diffBlock */
"use strict";

const mlirTokens = new RegExp([
  /(?<faint>\/\/.*)/,
  /(?<value>[%@^#!][\w$.#-]+)/,
  /(?<op>\b[a-z_]+(?:\.\w+)+)/,
  /(?<type>\b(?:tensor|memref|vector)<[^<>]*>?|\b(?:index|[su]?i\d+|b?f\d+)\b)/,
  /(?<literal>"[^"\n]*"|\b\d[\w.+-]*)/,
].map((part) => part.source).join("|"), "g");

/** Splits MLIR `text` into highlighted spans, and marks each op whose name is `guilty`. */
function highlight(text, guilty) {
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(mlirTokens)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name]);
    parts.push(text.slice(end, match.index),
      match[0] === guilty ? h("mark", {}, match[0]) : h("span", { class: kind }, match[0]));
    end = match.index + match[0].length;
  }
  return [parts, text.slice(end)];
}

/** A <pre> block. The tabindex lets keyboard users focus and scroll it. */
function textBlock(...children) {
  return h("pre", { tabindex: "0" }, children);
}

function programBlock(text, guilty) {
  return textBlock(highlight(text, guilty));
}

/** With more lines than this in both texts together, computing the diff would hang the page. */
const mostDiffedLines = 6000;

function diffBlock(before, after) {
  if (`${before}${after}`.split("\n").length > mostDiffedLines) {
    return [h("p", { class: "faint" }, "These are too long to compare here. Before, and after:"),
      textBlock(before), textBlock(after)];
  }
  const tones = { "+": "added", "-": "removed" };
  const { hunks } = Diff.structuredPatch("", "", before, after, "", "", { context: 3 });
  return h("pre", { class: "diff", tabindex: "0" }, hunks.map((hunk) => [
    h("span", { class: "faint" }, `@@ -${hunk.oldStart} +${hunk.newStart} @@`),
    hunk.lines.map((line) => h("span", { class: tones[line[0]] }, highlight(line))),
  ]));
}
