// Models written by hand, to reach shapes that the compiler makes seldom or never.
import { expect } from 'vitest';
import { keyFor } from '../../src/engines/dice.js';
import { pointOffset, ROW_TICK, rowLength } from '../../src/engines/engine.js';
import { createJsEngine } from '../../src/engines/js/engine.js';
import { ScalarEngine } from '../../src/engines/scalar/engine.js';
import { SimdEngine } from '../../src/engines/simd/engine.js';
import { referenceEngine } from '../../src/engines/trace/interpret.js';
import { FATE, OVER, TIME } from '../../src/model/model.js';

export const LOWEST = -(2 ** 31);
export const HIGHEST = 2 ** 31 - 1;
export const KEY = keyFor('1', 'all');

const wrap = (value) => (typeof value === 'number' ? { op: 'number', value } : value);
export const cell = (cell) => ({ op: 'cell', cell });
export const op = (op, left, right, more = {}) => ({ op, left: wrap(left), right: wrap(right), ...more });
export const choose = (condition, yes, no) => ({ op: 'choose', condition, yes: wrap(yes), no: wrap(no) });
export const set = (cell, value) => ({ op: 'set', cell, value: wrap(value) });
export const roll = (cell, sides, most = sides) => ({ op: 'roll', cell, sides: wrap(sides), most });
export const chance = (cell, hits, outOf) => ({ op: 'chance', cell, hits: wrap(hits), outOf: wrap(outOf) });
export const when = (condition, yes, no = []) => ({ op: 'if', condition, yes, no });
export const repeat = (count, body) => ({ op: 'repeat', count: wrap(count), body });
export const ending = [set(FATE, 1), set(OVER, 1), { op: 'end' }];

/** Cells 3 to `2 + states` are state, which starts at 0 and is read at every tick; the rest are locals. */
export function modelOf({ start = [], tick = [], reading = [], ticks = 0, states = 4, locals = 4 }) {
  const readings = Array.from({ length: states }, (_, place) => 3 + place);
  const cells = (length, role) =>
    Array.from({ length }, () => ({ name: role, role, range: [LOWEST, HIGHEST] }));
  return {
    cells: [...cells(3, 'regime'), ...cells(states, 'state'), ...cells(locals, 'local')],
    start: [
      ...[TIME, FATE, ...readings].map((each) => set(each, 0)),
      set(OVER, ticks === 0 ? 1 : 0),
      ...start,
    ],
    tick: [set(TIME, op('+', cell(TIME), 1)), ...tick, set(OVER, op('>=', cell(TIME), ticks))],
    reading,
    readings,
    charted: states,
    points: Array.from({ length: ticks + 1 }, (_, time) => time).filter(
      (time) => time % 3 !== 1 || time === ticks,
    ),
    metrics: [],
    fates: ['lost'],
  };
}

const CUT_SMALL = { whole: 0, piece: 30, branch: 8 };
/** Every side of a branch is a region with a work list. */
export const FINELY = {
  passing: 0,
  entering: 0,
  uniform: 0,
  expression: 3,
  kernel: 10,
  packing: 0,
  call: 0,
  visit: 0,
  listing: -9000,
};

export const ENGINES = {
  js: (model) => createJsEngine(model),
  simd: (model) => new SimdEngine(model),
  'js, cut small': (model) => createJsEngine(model, CUT_SMALL),
  scalar: (model) => new ScalarEngine(model),
  'scalar, cut small': (model) => new ScalarEngine(model, CUT_SMALL),
  'simd, cut small': (model) => new SimdEngine(model, { ...FINELY, sparse: 0, ending: 2 }),
  'simd, all gathered': (model) => new SimdEngine(model, { ...FINELY, sparse: 5, packing: 1000 }),
  'simd, all fused': (model) => new SimdEngine(model, { ...FINELY, kernel: 900, listing: 9000, ending: -1 }),
  'simd, ends fused': (model) => new SimdEngine(model, { ...FINELY, kernel: 900, visit: 60, listing: -20 }),
  'simd, all masked': (model) =>
    new SimdEngine(model, {
      passing: 900,
      entering: 900,
      uniform: 900,
      expression: 900,
      kernel: 900,
      packing: 0,
    }),
};

/** The fault, or each row without the points that are past its last tick. */
export function outcomeOf(model, engine, first, count) {
  const rows = engine.run(KEY, first, count);
  if (!(rows instanceof Int32Array)) return rows;
  return Array.from({ length: count }, (_, place) => {
    const row = rows.subarray(place * rowLength(model));
    const reached = model.points.filter((time) => time <= row[ROW_TICK]).length;
    return row.subarray(0, pointOffset(model, reached)).join();
  });
}

/** Gives what the reference interpreter found. */
export function expectAgreement(model, { first = 1, count = 101 } = {}) {
  const expected = outcomeOf(model, referenceEngine(model), first, count);
  for (const [name, create] of Object.entries(ENGINES)) {
    const engine = create(model);
    // What an earlier block left behind must not matter.
    engine.run(KEY, 5000, 7);
    expect(outcomeOf(model, engine, first, count), name).toEqual(expected);
  }
  return expected;
}
