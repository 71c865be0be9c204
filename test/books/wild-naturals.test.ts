import { expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf } = atTheTable(['wild_naturals']);

test.each([
  ['2, 25', [20, 19], 7],
  ['2, 40', [20, 19], -8],
  ['2, 40', [20, 20], 0],
  ['2, 40', [20, 1], -8],
  ['25, 10', [1, 2], 5],
  ['25, 10', [1, 1], -1],
  ['2, 10', [1, 20], -18],
  ['2, 10', [19], 11],
])('save_margin(%s) on %j is %i', (given, dice, margin) => {
  expect(numberOf(`save_margin(${given})`, { dice })).toBe(margin);
});

test.each(['save', 'check', 'attack'])('the odds of a %s', (roll) => {
  const passes = (bonus, dc) =>
    odds(`if ${roll}(${bonus}, ${dc}) { hp = 1 }`, { won: { chance: 'hp == 1' } });
  expectOdds(passes(0, 11), { won: 1 / 2 });
  expectOdds(passes(0, 30), { won: 1 / 20 });
  expectOdds(passes(0, 31), { won: 1 / 400 });
  expectOdds(passes(19, 10), { won: 19 / 20 });
  expectOdds(passes(20, 10), { won: 399 / 400 });
});

test('`natural` is the first die', () => {
  expect(after('save(0, 10)', { dice: [1, 7] }).natural).toBe(1);
});
