// Random control flow, with locals used again and again: where a lane mask or a cut between functions would go wrong.
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { TIME } from '../../src/model/model.js';
import {
  cell,
  chance,
  choose,
  ending,
  expectAgreement,
  modelOf,
  op,
  repeat,
  roll,
  set,
  when,
} from './models.js';

const STATES = [3, 4, 5];
const LIST = { cell: 6, length: 3 };
const METRIC = 9;
const LOCALS = [10, 11, 12, 13, 14];

function tangle(seed) {
  const random = seedrandom(`tangle ${seed}.`);
  const below = (count) => Math.floor(random() * count);
  const any = (choices) => choices[below(choices.length)];
  let labels = 0;

  const index = (known) => op('mod', number(known, 1), LIST.length);
  const number = (known, depth) =>
    depth === 0
      ? any([{ op: 'number', value: below(9) - 2 }, cell(any(known)), cell(known.at(-1))])
      : any([
          () => number(known, 0),
          () => op(any(['+', '-', 'min', 'max']), number(known, depth - 1), number(known, depth - 1)),
          () => choose(flag(known, depth - 1), number(known, depth - 1), number(known, depth - 1)),
          () => ({ op: 'item', ...LIST, index: op('mod', number(known, depth - 1), LIST.length) }),
          () => flag(known, depth - 1),
        ])();
  const flag = (known, depth) =>
    depth === 0 || random() < 0.5
      ? op(any(['==', '!=', '<', '<=', '>', '>=']), number(known, depth), number(known, 0))
      : any([
          () => op(any(['and', 'or']), flag(known, depth - 1), flag(known, depth - 1)),
          () => ({ op: 'not', value: flag(known, depth - 1) }),
        ])();

  function statements(outer, open, depth) {
    const known = [...outer];
    const small = () => op('mod', number(known, 2), 7);
    const learning = (write) => {
      const target = any([...LOCALS, ...STATES]);
      const statement = write(target);
      known.push(target);
      return statement;
    };
    const inner = (labels = open) => statements(known, labels, depth - 1);
    const simple = [
      () => learning((target) => set(target, small())),
      () => learning((target) => roll(target, any([2, 3, 6, 7]))),
      () => learning((target) => roll(target, op('+', small(), 1), 7)),
      () => learning((target) => chance(target, small(), 6)),
      () => ({ op: 'store', ...LIST, index: index(known), value: small() }),
      () => ((target) => set(target, op(any(['+', '-']), cell(target), small())))(any(known.slice(1))),
    ];
    const nested = [
      () => when(flag(known, 2), inner(), any([[], inner()])),
      () =>
        learning((target) =>
          when(flag(known, 1), [...inner(), set(target, small())], [set(target, small()), ...inner()]),
        ),
      () => repeat(any([below(4), op('-', small(), 3)]), inner()),
      () => ((label) => ({ op: 'block', label, body: inner([...open, label]) }))(labels++),
      () =>
        when(flag(known, 1), [...inner(), ...(open.length > 0 ? [{ op: 'leave', label: any(open) }] : [])]),
      () => when(op('and', flag(known, 1), op('==', small(), 5)), ending),
    ];
    return Array.from({ length: 1 + below(4) }, () => any(depth > 0 && random() < 0.6 ? nested : simple)());
  }

  const known = [TIME, ...STATES];
  return modelOf({
    start: [...STATES.map((state) => roll(state, 6)), ...statements(known, [], 1)],
    tick: statements(known, [], 4),
    reading: [set(METRIC, op('max', cell(METRIC), number(known, 2)))],
    ticks: 6,
    states: 7,
    locals: LOCALS.length,
  });
}

test('both engines follow the interpreter through tangled code', () => {
  let varied = 0;
  for (let seed = 0; seed < 200; seed++) {
    const rows = expectAgreement(tangle(seed), { count: 37 });
    if (new Set(rows).size > 20) varied++;
  }
  expect(varied).toBeGreaterThan(120);
});
