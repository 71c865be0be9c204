import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

test.each(globSync(['README.md', 'docs/*.md']).sort())('the files that %s links to are there', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#\s]+)/g)].map(([, path]) => path);
  expect(targets.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
});
