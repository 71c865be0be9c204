// A user's program, compiled against the installed package's types.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { InputError, report, run, sweep, trace, validate, type Result } from 'attrition';

const { result, html } = await report('vale.yaml', { characters: 20_000, threads: 2 });
const again: Result = await run('vale.yaml', { characters: 20_000, threads: 1 });
assert.deepEqual(again, result);
assert.match(html, /<svg/);
assert.deepEqual(validate('vale.yaml'), []);
assert.ok(trace('vale.yaml', { cohort: 'fighter', character: 3 }));

writeFileSync(
  'save.yaml',
  'use: [core]\nparams: { dc: 11 }\nfates: [hit]\non:\n  start: if not save(0, dc) { end hit }\n',
);
const exact = await run('save.yaml', { method: 'exact', set: { dc: 16 } });
assert.ok(Math.abs((exact.cohorts.all.metrics.hit.estimate ?? 0) - 0.75) < 1e-12);
assert.equal((await sweep('save.yaml', { vary: 'dc=10..12' })).format, 1);

await assert.rejects(run('vale.yaml', { set: { vale_cd: 1 } }), InputError);
// @ts-expect-error The types must be real ones, not `any`.
await assert.rejects(run('vale.yaml', { characters: 'many' }), InputError);
