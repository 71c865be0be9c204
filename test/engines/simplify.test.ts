import fc from 'fast-check';
import { expect, test } from 'vitest';
import { simplify } from '../../src/engines/simd/simplify/simplify.js';
import { referenceEngine } from '../../src/engines/trace/interpret.js';
import { eachExpression, eachStatement } from '../../src/model/walk.js';
import { compiledScenarios, hunt } from '../properties/scenarios.js';
import { cell, expectAgreement, HIGHEST, modelOf, op, outcomeOf, repeat, roll, set, when } from './models.js';

const [WHO, FIGURE, FLAG, COUNTER] = [7, 8, 9, 10];
const ROW = { cell: 11, length: 4 };
const at = (index) => ({ op: 'item', ...ROW, index });
const store = (index, value) => ({ op: 'store', ...ROW, index, value });

/** One of four acts, and has a cell in a row. */
function turnOf(...statements) {
  const model = modelOf({
    start: [0, 1, 2, 3].map((place) => roll(ROW.cell + place, 100)),
    tick: [roll(FIGURE, 4), set(WHO, op('-', cell(FIGURE), 1)), ...statements],
    ticks: 3,
    locals: 8,
  });
  model.cells[WHO].range = [0, 3];
  model.cells[FLAG].range = [0, 1];
  for (const each of model.cells.slice(ROW.cell)) each.role = 'state';
  return model;
}

/** How many of each kind of node a tick has once it is simplified. The engines must still agree. */
function countsIn(model) {
  expectAgreement(model);
  const counts = {};
  const count = ({ op }) => (counts[op] = (counts[op] ?? 0) + 1);
  const { tick } = simplify(model);
  eachStatement(tick, count);
  eachExpression(tick, count);
  return counts;
}

test('what follows from who is acting is one lookup, through any branches', () => {
  const counts = countsIn(
    turnOf(
      when(op('<', cell(WHO), 2), [set(FIGURE, op('*', cell(WHO), 7))], [set(FIGURE, 3)]),
      when(op('==', cell(FIGURE), 3), [set(FIGURE, op('+', cell(FIGURE), cell(WHO)))]),
      set(3, op('+', cell(3), cell(FIGURE))),
    ),
  );
  expect([counts.lookup, counts.if]).toEqual([1, undefined]);
});

test('a test is made once, until the row that it reads is written', () => {
  const isUp = op('>', at(cell(WHO)), 50);
  const twice = (...between) => turnOf(when(isUp, [roll(3, 6), ...between, when(isUp, [roll(4, 6)])]));
  expect(countsIn(twice()).if).toBe(1);
  expect(countsIn(twice(set(ROW.cell + 1, cell(3)))).if).toBe(2);
  expect(countsIn(twice(store(op('mod', cell(3), 4), cell(3)))).if).toBe(2);
});

test('an item that is only read straight back is never stored', () => {
  const counts = countsIn(turnOf(roll(FIGURE, 100), store(cell(WHO), cell(FIGURE)), set(3, at(cell(WHO)))));
  expect([counts.store, counts.item]).toEqual([undefined, undefined]);
});

test('a short search of a row becomes logic on its cells', () => {
  const isLow = op('<', at(cell(COUNTER)), 20);
  const round = [when(isLow, [set(FLAG, 1)]), set(COUNTER, op('+', cell(COUNTER), 1))];
  const counts = countsIn(turnOf(set(FLAG, 0), set(COUNTER, 0), repeat(4, round), set(3, cell(FLAG))));
  expect([counts.or, counts.if, counts.item, counts.repeat]).toEqual([3, undefined, undefined, undefined]);
});

test('a sum that can fail is kept, though nothing needs its value', () => {
  const fails = op('>', op('+', at(cell(WHO)), HIGHEST - 99, { fault: 5 }), 0);
  const model = turnOf(set(3, op('and', fails, { op: 'number', value: 0 })));
  expect(expectAgreement(model, { count: 500 }).site).toBe(5);
});

test.each([false, true])('random scenarios, risky: %s, give the same lives once simplified', (risky) => {
  const lives = (model) => outcomeOf(model, referenceEngine(model), 1, 12);
  const agree = ({ compiled }) => {
    const model = compiled.cohorts[0].model('sample');
    expect(lives(simplify(model))).toEqual(lives(model));
  };
  fc.assert(fc.property(compiledScenarios(risky), agree), hunt(60));
});
