import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bundledBookNames } from '../../src/format/files.js';
import { textOfTree, treeFromText } from '../../src/format/tree-text.js';
import { readYaml } from '../../src/format/yaml.js';

const withoutSources = (tree) =>
  JSON.parse(JSON.stringify(tree, (key, part) => (key === 'source' ? 0 : part)));

test.each(bundledBookNames())('the built tree of %s is the one that its YAML gives', (name) => {
  const source = { name, text: readFileSync(`scenarios/rules/${name}.yaml`, 'utf8') };
  const built = treeFromText(readFileSync(`dist/rules/${name}.json`, 'utf8'), source);
  expect(withoutSources(built)).toEqual(withoutSources(readYaml(source)));
  expect(built.span.source).toBe(source);
});

test('a stored tree is not used for a file that has been changed since', () => {
  const stored = textOfTree(readYaml({ name: 'book', text: 'params: { dc: 12 }' }));
  expect(treeFromText(stored, { name: 'book', text: 'params: { dc: 13 }' })).toBeUndefined();
});
