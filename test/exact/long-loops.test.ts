import { expect, test } from 'vitest';
import { solve } from '../../src/engines/exact/solve.js';
import { compiledOf, exactly, sampled } from '../support/odds.js';
import { everyLife, expectSameOdds } from './brute-force.js';

const walk = (code) => `
state: { x: 2, rounds: 0, length: 0 }
fates: [ruined]
rules: { step: 'x += 2 * d2 - 3' }
regime: [{ for: 1, exposure: '${code}' }]
metrics: { x: { value: x }, rounds: { value: rounds } }`;

test.each([
  ['runs to its count', 'repeat 11 { step; x = clamp(x, 0, 4) }'],
  ['is left by a break or an end', 'repeat 12 { step; if x == 0 { end ruined }; if x == 5 { break } }'],
  ['counts its rounds', 'repeat 12 { step; rounds += 1; if x == 0 { break } }'],
  ['has a count that was rolled', 'length = 3 * d4; repeat length { step; x = max(x, 0) }'],
  ['stands in another', 'repeat 2 { x += 1; repeat 6 { step; x = min(x, 4); if x == 0 { break } } }'],
  ['is a `while`', 'while x > 0 and rounds < 12 { step; rounds += 1 }'],
])('a loop that %s has the odds of brute force', (_, code) => {
  // Padding keeps the loop from being written out round by round.
  const padded = walk(code).replace("'x += 2 * d2 - 3'", `'x += 2 * d2 - 3${'; x = x + 0'.repeat(30)}'`);
  const [cohort] = compiledOf(padded).cohorts;
  expectSameOdds(solve(cohort.model('exact')), cohort.model('plain'), everyLife(cohort.model('plain')));
});

test("a gambler's ruin of thousands of rounds has its textbook odds", () => {
  const yaml = walk('x = 7; while x > 0 and x < 20 { step }');
  expect(exactly(yaml).cohorts.all.metrics.x.estimate).toBeCloseTo((20 * 7) / 20, 11);
});

test('a whole duel by the combat book, with rolled initiative, is solved', () => {
  const yaml = `
use: [combat]
population: { pc: { max_hp: 30, base_ac: 15, to_hit: 5, weapon: 1d8 + 3, dex: 14 } }
foes: { orc: { max_hp: 25, base_ac: 13, to_hit: 4, weapon: 1d12 + 2 } }
regime: { for: 1, exposure: { against: { orc: 1 }, once: whole_fight } }
metrics: { hp: { value: hp } }`;
  const { estimate, sd } = sampled(yaml, { characters: 200_000 }).cohorts.pc.metrics.hp;
  const error = Math.abs(exactly(yaml).cohorts.pc.metrics.hp.estimate - estimate);
  expect(error).toBeLessThan((4 * sd) / Math.sqrt(200_000));
});
