import { expect, test, vi } from 'vitest';
import { ModuleBuilder } from '../../src/engines/wasm/assembly.js';
import { SimdEngine } from '../../src/engines/simd/engine.js';
import {
  cell,
  chance,
  ending,
  expectAgreement,
  FINELY,
  modelOf,
  op,
  repeat,
  roll,
  set,
  when,
} from './models.js';

const add = (to, amount) => set(to, op('+', cell(to), amount));
const leave = (label) => ({ op: 'leave', label });
/** Up to 300 rounds, until a die shows 1. */
const until = (label, die, sides, body) => ({
  op: 'block',
  label,
  body: [repeat(300, [...body, roll(die, sides), when(op('==', cell(die), 1), [leave(label)])])],
});

// A rare raid of several fights, each of several rounds, in any of which the character may end or flee them all.
const round = [
  roll(7, 40),
  add(3, cell(7)),
  when(op('==', cell(7), 1), ending),
  when(op('==', cell(7), 2), [leave(1)]),
];
const raid = {
  op: 'block',
  label: 1,
  body: [until(2, 8, 3, [add(4, 1), until(3, 9, 4, round), add(5, cell(3))])],
};
const model = modelOf({
  tick: [chance(10, 1, 6), when(cell(10), [raid], [add(6, 1)]), add(6, cell(4))],
  ticks: 9,
});

test('lanes that are packed, within others that are, end as they would alone', () => {
  expectAgreement(model, { count: 700 });
});

test('those loops are packed only where the sizes ask for it', () => {
  const functionsWith = (packing) => {
    const adding = vi.spyOn(ModuleBuilder.prototype, 'add');
    new SimdEngine(model, { ...FINELY, packing });
    const copiers = adding.mock.calls.filter(([locals, , name]) => locals.parameters === 2 && !name).length;
    adding.mockRestore();
    return copiers;
  };
  // Two functions copy the lanes of each loop.
  expect(functionsWith(0) - functionsWith(1000)).toBe(4);
});

test('a loop of fixed length comes to its end, though all its lanes have ended in it', () => {
  const body = [roll(7, 2), when(op('==', cell(7), 1), ending), roll(8, 6), roll(9, 6), add(3, cell(8))];
  const lives = expectAgreement(modelOf({ tick: [repeat(40, body)], ticks: 1 }), { count: 9 });
  expect(lives.every((life) => life.startsWith('1,1,'))).toBe(true);
});
