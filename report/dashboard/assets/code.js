// MLIR, highlighted and compared.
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

/** Each op that is called `guilty` is marked. */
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

/** It can be scrolled by keyboard. */
function textBlock(...children) {
  return h("pre", { tabindex: "0" }, children);
}

function programBlock(text, guilty) {
  return textBlock(highlight(text, guilty));
}

/** Beyond so many lines in all, finding the differences would hang the page. */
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
