import { expect, test } from 'vitest';
import { TIME } from '../../src/model/model.js';
import {
  cell,
  choose,
  ending,
  ENGINES,
  expectAgreement,
  HIGHEST,
  KEY,
  modelOf,
  op,
  outcomeOf,
  roll,
  set,
  when,
} from './models.js';

const [DIE, RESULT] = [3, 4];
const isOne = op('==', cell(DIE), 1);
const fault = (site) => ({ op: 'fault', site });

test('the fault given is that of the lowest-numbered character, though another fails sooner', () => {
  const model = modelOf({
    start: [roll(DIE, 10)],
    tick: [
      when(op('and', isOne, op('==', cell(TIME), 5)), [fault(1)]),
      when(op('==', cell(DIE), 2), [fault(2)]),
    ],
    ticks: 5,
  });
  const sites = [1, 101, 201, 301, 401, 501, 601, 701].map((first) => expectAgreement(model, { first }).site);
  expect(new Set(sites)).toEqual(new Set([1, 2]));
});

test('a reading may fault', () => {
  const model = modelOf({
    tick: [roll(DIE, 50), when(isOne, ending)],
    reading: [when(isOne, [fault(7)])],
    ticks: 5,
  });
  expect(expectAgreement(model).site).toBe(7);
});

test.each(Object.keys(ENGINES))('%s runs on after a fault', (name) => {
  const model = modelOf({ tick: [roll(DIE, 100), when(isOne, [fault(0)])], ticks: 2 });
  const engine = ENGINES[name](model);
  const { character } = engine.run(KEY, 1, 1000);
  expect(character).toBeGreaterThan(1);
  expect(outcomeOf(model, engine, 1, character - 1)).toEqual(
    expectAgreement(model, { count: character - 1 }),
  );
});

const lessOne = op('-', cell(DIE), 1);
const HAZARDS = {
  'a zero divisor': op('/', 60, lessOne),
  'a zero modulus': op('mod', 60, lessOne),
  'an overflow': op('+', HIGHEST - 1, op('-', 3, cell(DIE)), { fault: 0 }),
  'a wild index': {
    op: 'item',
    cell: 5,
    length: 2,
    index: choose(isOne, -100_000_000, op('-', cell(DIE), 2)),
  },
};

test.each(Object.keys(HAZARDS))('%s does no harm in code that a character does not reach', (name) => {
  const hazard = HAZARDS[name];
  const guards = [
    [when(isOne, [], [set(RESULT, hazard)])],
    [set(RESULT, choose(isOne, 0, hazard))],
    [set(RESULT, op('or', isOne, op('>', hazard, 0)))],
    [set(RESULT, op('and', { op: 'not', value: isOne }, op('>', hazard, 0)))],
    [when(isOne, ending), set(RESULT, hazard)],
    [{ op: 'block', label: 0, body: [when(isOne, [{ op: 'leave', label: 0 }]), set(RESULT, hazard)] }],
  ];
  for (const guard of guards)
    expect(expectAgreement(modelOf({ tick: [roll(DIE, 3), ...guard], ticks: 3 }))).toHaveLength(101);
});
