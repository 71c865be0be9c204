import { expect, test } from 'vitest';
import { LIMITS } from '../../src/format/limits.js';
import { cell, choose, ending, expectAgreement, modelOf, op, roll, set, when } from './models.js';

const [TOTAL, DIE] = [3, 4];
const count = (amount) => set(TOTAL, op('+', cell(TOTAL), amount));
const DEPTH = 2 * LIMITS.modelDepth;

function expectVaried(model) {
  expect(new Set(expectAgreement(model, { count: 9 })).size).toBe(9);
}

test('a model of the largest size', () => {
  const locals = LIMITS.modelSize / 10;
  const tick = Array.from({ length: locals }, (_, place) => [
    roll(7 + place, 20),
    when(op('>', cell(7 + place), 15), [count(place)]),
  ]).flat();
  expectVaried(modelOf({ tick, ticks: 1, locals }));
});

test('blocks of the greatest depth, left and ended from deep inside', () => {
  let tick = [count(1_000_000)];
  for (let label = DEPTH / 2; label > 0; label--) {
    const exits = [
      when(op('==', cell(DIE), 1), ending),
      when(op('<', cell(DIE), 5), [{ op: 'leave', label: Math.ceil(label / 2) }]),
    ];
    tick = [
      {
        op: 'block',
        label,
        body: [roll(DIE, 1000), ...exits, when(op('>', cell(DIE), 5), tick), count(label)],
      },
    ];
  }
  expectVaried(modelOf({ tick, ticks: 4 }));
});

test('an expression of the greatest depth', () => {
  let value = cell(DIE);
  for (let face = 1; face <= DEPTH; face++) value = choose(op('==', cell(DIE), face), face * face, value);
  expectVaried(modelOf({ tick: [roll(DIE, 1000), count(value)], ticks: 3 }));
});

test('characters with the highest numbers', () => {
  const rows = expectAgreement(modelOf({ start: [roll(DIE, 1_000_000)] }), {
    first: LIMITS.characters - 100,
  });
  expect(new Set(rows).size).toBeGreaterThan(99);
});
