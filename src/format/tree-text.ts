// A file's tree as JSON. The bundled books are stored so, since reading their YAML takes longer than a small run.
import type { Source, Span, Text } from './source.js';
import type { Tree } from './tree.js';

type StoredText = [start: number, end: number, text: string, runs?: Text['runs']];

/** A text, or else a tree's span and its items or entries. One with neither is empty. */
type StoredTree =
  | StoredText
  | { start: number; end: number; items?: StoredTree[]; entries?: { key: StoredText; value: StoredTree }[] };

interface Stored {
  /** The file that the tree was read from. */
  text: string;
  tree: StoredTree;
}

function storedText({ text, span, runs }: Text): StoredText {
  return runs ? [span.start, span.end, text, runs] : [span.start, span.end, text];
}

function stored(tree: Tree): StoredTree {
  const { start, end } = tree.span;
  if (tree.form === 'text') return storedText(tree.text);
  if (tree.form === 'empty') return { start, end };
  if (tree.form === 'list') return { start, end, items: tree.items.map(stored) };
  const entries = tree.entries.map(({ key, value }) => ({ key: storedText(key), value: stored(value) }));
  return { start, end, entries };
}

export function textOfTree(tree: Tree): string {
  return JSON.stringify({ text: tree.span.source.text, tree: stored(tree) } satisfies Stored);
}

/** Nothing, if the source has changed since. */
export function treeFromText(json: string, source: Source): Tree | undefined {
  const textFrom = (parts: StoredText): Text => {
    const span: Span = { source, start: parts[0], end: parts[1] };
    return parts[3] ? { text: parts[2], span, runs: parts[3] } : { text: parts[2], span };
  };
  const treeFrom = (node: StoredTree): Tree => {
    if (Array.isArray(node)) {
      const text = textFrom(node);
      return { form: 'text', text, span: text.span };
    }
    const span: Span = { source, start: node.start, end: node.end };
    if (node.items) return { form: 'list', items: node.items.map(treeFrom), span };
    const entries = node.entries?.map(({ key, value }) => ({ key: textFrom(key), value: treeFrom(value) }));
    return entries ? { form: 'map', entries, span } : { form: 'empty', span };
  };
  const { text, tree }: Stored = JSON.parse(json);
  return text === source.text ? treeFrom(tree) : undefined;
}
