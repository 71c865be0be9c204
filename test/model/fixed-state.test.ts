import { expect, test } from 'vitest';
import { scenarioFromText } from '../../src/format/files.js';
import { compile } from '../../src/model/compile.js';
import { odds } from '../conditions/support.js';

/** `r20` takes 2^20 steps when it is written out. */
const DOUBLINGS = Array.from({ length: 20 }, (_, n) => `  r${n + 1}: r${n}; r${n}`).join('\n');
const withFeat = (more) => `
state: { has_feat: false, x: 0 }
rules:
  r0: x += 1
${DOUBLINGS}
regime: [{ for: 1, exposure: 'x += d2; if has_feat { r20 }' }]
metrics: { x: { value: x } }
${more}`;

test('rules that state switches off for a whole run do not count toward the limit on size', () => {
  expect(odds(withFeat('')).x).toBe(1.5);
  for (const more of ['population: { all: { has_feat: true } }', 'on: { start: has_feat = d2 == 1 }'])
    expect(() => compile(scenarioFromText(withFeat(more)))).toThrow('over 200,000 steps');
});

test.each([
  ['a hook', 'on: { start: keen = true }'],
  ['a rule that a cohort replaces', 'population: { all: { replace: { train: keen = true } } }'],
  ["another state's starting value", 'population: { all: { spare: inspired } }'],
  [
    'a casting pattern',
    'casting: { plan: { priority: [{ do: keen = true }] } }\npopulation: { all: { casting: plan } }',
  ],
  [
    "a condition's hook",
    'conditions: { roused: { on: { applied: keen = true } } }\non: { start: apply(roused) }',
  ],
  ['an `always` formula', 'population: { all: { keen: { always: time > 0 } } }'],
])('state is not taken to be fixed where %s changes it', (_, more) => {
  const yaml = `
state: { keen: false, spare: 0, x: 0 }
rules:
  train: spare += 1
  inspired: keen = true; return 1
regime: [{ for: 1, exposure: train }, { for: 1, exposure: 'if keen { x = 7 }' }]
metrics: { x: { value: x } }
${more}`;
  expect(odds(yaml).x).toBe(7);
});

test('each character has their own fixed value, among foes that share their code too', () => {
  const yaml = `
state: { armoured: false, x: 0, size: { start: 9, max: 9 } }
population: { band: { members: { knight: { armoured: true }, page: {} } } }
foes: { rat: {}, crab: { armoured: true }, wolf: { size: 2 } }
regime:
  - for: 1
    exposure:
      against: { roll(foe): 1 }
      once: for m in party { m.x = (if m.armoured then 100 else 0) + sum((if f.armoured then 30 else 0) + f.size for f in foes) }
metrics: { x: { value: x } }`;
  const ofFoes = (9 + 39 + 2) / 3;
  expect(odds(yaml)).toMatchObject({
    'band.knight.x': expect.closeTo(100 + ofFoes, 9),
    'band.page.x': expect.closeTo(ofFoes, 9),
  });
});
