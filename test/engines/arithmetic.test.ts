import { describe, expect, test } from 'vitest';
import {
  cell,
  chance,
  choose,
  expectAgreement,
  HIGHEST,
  LOWEST,
  modelOf,
  op,
  roll,
  set,
  when,
} from './models.js';

const [LEFT, RIGHT, RESULT, DIE] = [3, 4, 5, 6];
const EDGES = [
  LOWEST,
  LOWEST + 1,
  -65_536,
  -46_341,
  -7,
  -2,
  -1,
  0,
  1,
  2,
  3,
  46_341,
  65_535,
  2 ** 24 + 1,
  HIGHEST,
];
const EXACTLY = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.floor(a / b),
  mod: (a, b) => ((a % b) + b) % b,
  min: Math.min,
  max: Math.max,
};

/** Puts one of the pairs in LEFT and RIGHT, so that no engine can know which. */
function oneOf(pairs) {
  return [
    roll(DIE, pairs.length),
    ...pairs.map(([left, right], place) =>
      when(op('==', cell(DIE), place + 1), [set(LEFT, left), set(RIGHT, right)]),
    ),
  ];
}

describe.each(Object.keys(EXACTLY))('%s', (operator) => {
  const pairs = EDGES.flatMap((a) => EDGES.map((b) => [a, b])).filter(
    ([, b]) => b !== 0 || !['/', 'mod'].includes(operator),
  );
  const fits = ([a, b]) => EXACTLY[operator](a, b) === (EXACTLY[operator](a, b) | 0);
  const modelFor = (some, more) =>
    modelOf({ tick: [...oneOf(some), set(RESULT, op(operator, cell(LEFT), cell(RIGHT), more))], ticks: 30 });

  test.each([{}, { fault: 4 }])('is right at the edges of 32 bits, given %o', (more) => {
    for (const row of expectAgreement(modelFor(pairs.filter(fits), more))) {
      const [, , left, right, result] = row.split(',').map(Number);
      expect(result).toBe(EXACTLY[operator](left, right) + 0);
    }
  });

  const tooLarge = pairs.filter((pair) => !fits(pair));
  if (tooLarge.length === 0) return;
  test('stops the run at every result that does not fit', () => {
    for (const pair of tooLarge)
      expect(expectAgreement(modelFor([pair], { fault: 4 }), { count: 1 })).toEqual({
        character: 1,
        site: 4,
      });
  });
});

const RANGES = [
  [0, 0],
  [0, 120],
  [-40, 300],
  [-900, -3],
  [0, 32_767],
  [0, 70_000],
  [-(2 ** 22) + 1, 2 ** 22 - 1],
  [0, HIGHEST],
  [LOWEST, HIGHEST],
];

test.each(RANGES)(
  'what is known of a number from %d to %d changes no quotient, remainder or product',
  (low, high) => {
    const span = Math.min(high - low + 1, 40);
    const near = [
      roll(DIE, span),
      chance(LEFT, 1, 2),
      set(
        LEFT,
        choose(cell(LEFT), op('+', low, op('-', cell(DIE), 1)), op('-', high, op('-', cell(DIE), 1))),
      ),
    ];
    const divisors = [1, 2, 3, 5, 7, 10, 64, 100, 365, 10_000, 1_000_000, HIGHEST, -3, -8];
    const calculations = divisors.flatMap((divisor) => {
      const operators =
        Math.max(-low, high) * Math.abs(divisor) <= HIGHEST ? ['/', 'mod', '*'] : ['/', 'mod'];
      const loosely = divisor > 0 ? [1, divisor] : [divisor, -1];
      return operators.flatMap((operator) => [
        op(operator, cell(LEFT), divisor, {
          ranges: [
            [low, high],
            [divisor, divisor],
          ],
        }),
        op(operator, cell(LEFT), op('max', divisor, divisor), { ranges: [[low, high], loosely] }),
      ]);
    });
    const tick = [...near, ...calculations.map((each, place) => set(DIE + 1 + place, each))];
    expect(expectAgreement(modelOf({ tick, ticks: 4, states: 4 + calculations.length }))).toHaveLength(101);
  },
);
