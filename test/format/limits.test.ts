import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/format/limits.js';
import { project } from '../support/cli.js';
import { OVERSIZED, RUN_IN_SMALL_HEAP } from './oversized.js';

test.each(OVERSIZED)('past the limit on %s, the command refuses within a 512 MB heap', (_, files, words) => {
  const { status, stderr } = project(files).spawn(process.execPath, RUN_IN_SMALL_HEAP);
  expect(stderr.split('\n')[0]).toMatch(words);
  expect(stderr.length).toBeLessThan(20_000);
  expect(status).toBe(2);
});

test('docs/limits.md has a row for each limit', () => {
  const rows = readFileSync('docs/limits.md', 'utf8').matchAll(/\| ([\d,]+) +\|$/gm);
  const stated = [...rows].map(([, figure]) => Number(figure.replaceAll(',', '')));
  expect(stated.sort()).toEqual(Object.values(LIMITS).sort());
});
