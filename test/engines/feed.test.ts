import { expect, test } from 'vitest';
import { createEngine } from '../../src/engines/choose.js';
import { SimdEngine } from '../../src/engines/simd/engine.js';
import { referenceEngine } from '../../src/engines/trace/interpret.js';
import { scenarioFromText } from '../../src/format/files.js';
import { compile } from '../../src/model/compile.js';
import { Tally } from '../../src/stats/tally.js';
import { KEY } from './models.js';

const modelOf = (yaml) => compile(scenarioFromText(yaml)).cohorts[0].model('sample');

function tallied(model, engine, parts) {
  const tally = new Tally(model);
  let first = 1;
  for (const count of parts) {
    expect(tally.sample(engine, KEY, first, count)).toBeUndefined();
    first += count;
  }
  return tally.save();
}

const WANDERING = `
state: { luck: 0, gold: 0 }
fates: [lost]
regime:
  - for: 600 days
    phases:
      - { name: Out, until: luck < -20, for: 2d6 days, exposure: ['luck += 4d20 - 42; gold += d1000 * d9'] }
      - { name: Home, for: d4 days, exposure: ['if chance(5%) { end lost }'] }
metrics:
  luck: { value: luck }
  gold: { value: gold, among: luck > 0 }
  rich: { first: gold > 5000 }
  unlucky: { chance: luck < 0 }
`;

test.each(['js', 'simd'])('%s counts courses and phases as the rows have them, narrow or wide', (name) => {
  const model = modelOf(WANDERING);
  const expected = tallied(model, referenceEngine(model), [601]);
  expect(expected.phases[1].some((count) => count > 0)).toBe(true);
  expect(tallied(model, createEngine(model, name), [3, 598])).toEqual(expected);
});

test.each([
  ['afresh at each point', -1],
  ['by their changes', 2],
])('simd can count all readings %s', (_, restless) => {
  const model = modelOf(WANDERING);
  const engine = new SimdEngine(model, { restless });
  expect(tallied(model, engine, [3, 298])).toEqual(tallied(model, referenceEngine(model), [301]));
});

test('a fault leaves no counts behind for the next tally', () => {
  const model = modelOf(`
state: { gold: 5000, share: 0 }
regime: [{ for: 9 days, exposure: ['share = gold / (d500 - 1)'] }]
metrics: { gold: { value: gold }, share: { value: share } }
`);
  const engine = createEngine(model, 'simd');
  const { character } = new Tally(model).sample(engine, KEY, 1, 5000);
  expect(character).toBeGreaterThan(4);
  expect(tallied(model, engine, [character - 1])).toEqual(
    tallied(model, referenceEngine(model), [character - 1]),
  );
});
