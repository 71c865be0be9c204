// Files as each released format wrote them. Never regenerate these: add a folder for a new format.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';

function stored() {
  const folder = project();
  cpSync('test/stored/format-1', folder.folder, { recursive: true });
  return folder;
}

test('stored shards merge to the result that was stored with them', () => {
  const { run, read } = stored();
  const { stdout } = run('merge', 'shard-1.json', 'shard-2.json', '--json', '--no-report');
  expect(JSON.parse(stdout)).toMatchObject({ cohorts: JSON.parse(read('result.json')).cohorts });
});

test('a stored result is drawn', () => {
  const { run, read } = stored();
  expect(run('report', 'result.json', '--out', 'page.html').status).toBe(0);
  expect(read('page.html')).toContain('<svg');
});

test('a stored baseline still guards its scenario', () => {
  const { run } = stored();
  expect(run('check', 'marsh.yaml', '--no-report').status).toBe(0);
  expect(run('check', 'marsh.yaml', '--no-report', '--set', 'dc=13').stdout).toMatch(/dc.*12.*13/);
});
