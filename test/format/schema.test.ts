import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const schema = JSON.parse(readFileSync('dist/schema.json', 'utf8'));
const accepts = new Ajv({ extendRefs: 'fail' }).compile(schema);

test.each(globSync('scenarios/**/*.yaml').sort())('the JSON Schema accepts %s', (path) => {
  accepts(parse(readFileSync(path, 'utf8'), { merge: true }));
  expect(accepts.errors).toBeNull();
});

test.each([
  'metrcs: {}',
  'params: { dc: { min: 1 } }',
  'state: { taint: { assumed: yes } }',
  'regime: [{ repeat: 2, phases: [{ for: 1, exposure: [{ if: a }] }] }]',
  'metrics: { m: { peak: a, watch: often } }',
])('the JSON Schema rejects %s', (yaml) => expect(accepts(parse(yaml))).toBe(false));

test('every key has a description for editors to show', () => {
  const keys = [];
  JSON.stringify(schema, (name, value) => {
    if (name === 'properties') keys.push(...Object.entries(value));
    return value;
  });
  const described = ({ description, $ref }) =>
    description ?? schema.definitions[$ref?.split('/').pop()]?.description;
  expect(keys.length).toBeGreaterThan(60);
  expect(keys.filter(([, key]) => !described(key))).toEqual([]);
});
