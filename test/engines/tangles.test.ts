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

const SEEDS = Number(process.env.PROPERTY_RUNS ?? 60);
const STATES = [3, 4, 5];
const LISTS = [
  { cell: 6, length: 5 },
  { cell: 7, length: 3 },
];
const METRIC = 11;
const LOCALS = [12, 13, 14, 15, 16];
/** State that is no outcome. With most seeds it follows from the time alone, and so is the same in every lane. */
const HIDDEN = [17, 18];

function tangle(seed) {
  const random = seedrandom(`tangle ${seed}.`);
  const below = (count) => Math.floor(random() * count);
  const any = (choices) => choices[below(choices.length)];
  let labels = 0;

  const place = (known, depth, list = any(LISTS)) => ({
    ...list,
    index: op('mod', number(known, depth), list.length),
  });
  const number = (known, depth) =>
    depth === 0
      ? any([{ op: 'number', value: below(9) - 2 }, cell(any(known)), cell(known.at(-1)), cell(any(HIDDEN))])
      : any([
          () => number(known, 0),
          () => op(any(['+', '-', 'min', 'max']), number(known, depth - 1), number(known, depth - 1)),
          () => choose(flag(known, depth - 1), number(known, depth - 1), number(known, depth - 1)),
          () => ({ op: 'item', ...place(known, depth - 1) }),
          () => ({ op: 'lookup', values: [4, -3, 0, 9, 1], index: op('mod', number(known, depth - 1), 5) }),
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
      () => ({ op: 'store', ...place(known, 1), value: small() }),
      () => set(LISTS[0].cell + below(LISTS[0].length), small()),
      () => learning((target) => set(target, op('mod', op('+', cell(TIME), cell(any(HIDDEN))), 4))),
      () =>
        ((target) => set(target, op(any(['+', '-']), cell(target), small())))(
          any(known.filter((each) => each !== TIME && each <= LOCALS.at(-1))),
        ),
    ];
    const nested = [
      () => [
        roll(LOCALS[0], 4),
        repeat(cell(LOCALS[0]), [when(flag(known, 1), inner(), any([[], inner()]))]),
      ],
      () => when(op('<', op('mod', cell(any([TIME, ...HIDDEN])), 3), 2), inner(), any([[], inner()])),
      () => {
        const counter = LOCALS.at(-1) + HIDDEN.length + depth;
        const body = [
          ...statements([...known, counter], open, depth - 1),
          set(counter, op('+', cell(counter), 1)),
        ];
        return [set(counter, 0), repeat(any([3, small()]), body)];
      },
      () => when(flag(known, 2), inner(), any([[], inner()])),
      () =>
        learning((target) =>
          when(flag(known, 1), [...inner(), set(target, small())], [set(target, small()), ...inner()]),
        ),
      () => repeat(any([below(4), op('-', small(), 3)]), inner()),
      () => {
        const label = labels++;
        const body = [when(flag(known, 1), [{ op: 'leave', label }]), ...inner([...open, label])];
        const loop = { op: 'loop', body, limit: 1 + below(3), overrun: any([[], inner()]) };
        return { op: 'block', label, body: any([[loop], [loop, ...inner()]]) };
      },
      () => ((label) => ({ op: 'block', label, body: inner([...open, label]) }))(labels++),
      () =>
        when(flag(known, 1), [...inner(), ...(open.length > 0 ? [{ op: 'leave', label: any(open) }] : [])]),
      () => {
        const label = labels++;
        const find = () => when(flag(known, 1), [roll(LOCALS[1], 6), ...inner([]), { op: 'leave', label }]);
        return { op: 'block', label, body: [repeat(small(), [find(), ...inner([...open, label])])] };
      },
      () => when(op('and', flag(known, 1), op('==', small(), 5)), ending),
    ];
    return Array.from({ length: 1 + below(4) }, () =>
      any(depth > 0 && random() < 0.6 ? nested : simple)(),
    ).flat();
  }

  const known = [TIME, ...STATES];
  const step = (hidden) => set(hidden, op('mod', op('+', cell(hidden), cell(TIME)), 5));
  const model = modelOf({
    start: [
      ...HIDDEN.map((hidden) => set(hidden, 1)),
      ...STATES.map((state) => roll(state, 6)),
      ...statements(known, [], 1),
    ],
    tick: [
      ...statements(known, [], 4),
      step(HIDDEN[0]),
      when(flag(any([known, [TIME]]), 0), [step(HIDDEN[1])]),
    ],
    reading: [set(METRIC, op('max', cell(METRIC), number(known, 2)))],
    ticks: 6,
    states: 9,
    locals: LOCALS.length + HIDDEN.length + 4,
  });
  for (const hidden of HIDDEN) model.cells[hidden].role = 'state';
  // A value with a small range is followed entry by entry.
  if (seed % 2 === 1) {
    for (const hidden of HIDDEN) model.cells[hidden].range = [0, 4];
    for (const each of model.cells.slice(LISTS[0].cell, METRIC)) each.range = [0, 6];
    model.cells[TIME].range = [0, 6];
  }
  return model;
}

test('the engines follow the interpreter through tangled code', () => {
  let varied = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const rows = expectAgreement(tangle(seed), { count: 37 });
    if (new Set(rows).size > 20) varied++;
  }
  expect(varied).toBeGreaterThan(0.6 * SEEDS);
});
