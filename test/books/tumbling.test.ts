import { expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds } = atTheTable(['tumbling']);
// Tumble is +10 and Balance +4. The foe has Reflex +3, and hits on a 10.
const who = { dex: 14, tumble_ranks: 8, balance_ranks: 2 };
const PAST = 'tumble(3, 5, 15, 1d6)';
const THROUGH = 'tumble(3, 5, 15, 1d6, through = true)';

test.each([
  ['past, unanswered', PAST, [5, 11], [false, false, false, 10]],
  ['past, matched by the save', PAST, [5, 12, 10, 4], [true, false, false, 6]],
  ['past, below DC 15', PAST, [4, 10, 4], [true, false, false, 6]],
  ['through, unanswered', THROUGH, [15, 11], [false, false, false, 10]],
  ['through, matched at +10 but missed', THROUGH, [15, 12, 9], [true, false, false, 10]],
  ['through, hit and upright', THROUGH, [15, 12, 10, 4, 10], [true, true, false, 6]],
  ['through, hit and floored', THROUGH, [15, 12, 10, 4, 9], [true, true, true, 6]],
  ['through, below DC 25', THROUGH, [14, 9], [true, true, false, 10]],
])('%s', (_, code, dice, outcome) => {
  const { provoked, stopped, prone, hp } = after(code, { who, dice });
  expect([provoked, stopped, prone, hp]).toEqual(outcome);
});

test('the odds of provoking, with the save and without', () => {
  const metrics = { provoked: { chance: 'provoked' } };
  // Rolls of 1 to 4 fail. Against totals of 15 to 23 the foe saves on 9, 8, ... 1 faces, and above on a 20 alone.
  expectOdds(odds(PAST, metrics, { who }), { provoked: (4 * 20 + 45 + 7) / 400 });
  expectOdds(odds(PAST, metrics, { who, set: { tumble_is_opposed: false } }), { provoked: 4 / 20 });
});
