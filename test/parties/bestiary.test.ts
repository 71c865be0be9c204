import { describe, expect, test } from 'vitest';
import { Dice, keyFor } from '../../src/engines/dice.js';
import { interpret } from '../../src/engines/trace/interpret.js';
import { project } from '../support/cli.js';
import { compiledOf, exactly } from '../support/odds.js';
import { play } from '../support/play.js';

const many = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join('\n');
const foes = (count) =>
  `foes:\n${many(count, (n) => `  f${n}: { hp: ${n + 1}, bite: ${1 + (n % 2)}d${2 + (n % 3)} + ${n % 4} }`)}`;
const BOOK = `params: { bite: 1d2, enemy: f0 }
state: { hp: 1, taken: { start: 0, shared: true } }
population: { band: { members: { hero: } } }
rules: { fight: 'for f in foes { taken += f.bite + f.hp }' }
metrics: { taken: { value: taken } }`;
const meanOf = (n) => n + 1 + ((1 + (n % 2)) * (3 + (n % 3))) / 2 + (n % 4);
const total = (count) => Array.from({ length: count }, (_, n) => meanOf(n)).reduce((a, b) => a + b);
const FIGHTS = {
  'a phase each': (count) =>
    many(count, (n) => `  - { for: 1, against: { f${n}: 1 }, exposure: { once: fight } }`),
  'an exposure each': (count) =>
    many(count, (n) => `  - { for: 1, exposure: { against: { f${n}: 1 }, once: fight } }`),
  'all in one phase': (count) =>
    `  - for: ${count}\n    exposure:\n${many(count, (n) => `      - { at: ${n + 1}, against: { f${n}: 1 }, once: fight }`)}`,
};

describe('foes that differ only in figures share their code', () => {
  const diceIn = (yaml) =>
    JSON.stringify(compiledOf(yaml).cohorts[0].model('sample').tick).match(/"roll"/g)!.length;

  test('a foe that is rolled from 300 has the code of one from 12', () => {
    const rolled = (count) =>
      `${BOOK}\n${foes(count)}\nregime: { for: 1, exposure: { against: { roll(foe): 2 }, once: fight } }`;
    expect(diceIn(rolled(300))).toBe(diceIn(rolled(12)));
    expect(exactly(rolled(12)).cohorts.band.metrics.taken.estimate).toBeCloseTo((2 * total(12)) / 12, 9);
  });

  test.each(Object.entries(FIGHTS))('so do fights: %s', (_, regime) => {
    const campaign = (count) => `${BOOK}\n${foes(count)}\nregime:\n${regime(count)}`;
    expect(diceIn(campaign(500))).toBe(diceIn(campaign(12)));
    expect(exactly(campaign(12)).cohorts.band.metrics.taken.estimate).toBeCloseTo(total(12), 9);
  });

  test('and they draw the dice that each would alone', () => {
    const against = (foe) =>
      `${BOOK}\n${foes(12)}\nregime: { for: 1, exposure: { against: { '${foe}': 3 }, once: fight } }`;
    const takenFrom = (foe) => {
      const model = compiledOf(against(foe)).cohorts[0].model('sample');
      return interpret(model, new Dice(keyFor('1', 'band'), 1)).cells[model.readings[model.metrics[0].value]];
    };
    const anyOf = (n) =>
      `match time + ${n} { ${many(11, (k) => `${k + 1} => f${k}`).replaceAll('\n', '; ')}; else => f11 }`;
    for (const n of [0, 5, 11]) expect(takenFrom(anyOf(n))).toBe(takenFrom(`f${n}`));
  });
});

test('a metric reads the figures of rolled foes after they have left, and waits for the kind that it names', () => {
  const { metrics } = exactly(`params: { bite: 0 }
foes:\n${many(10, (n) => `  f${n}: { bite: ${n} }`)}
regime: [{ for: 1, exposure: { against: { roll(foe): 2 }, do: '' } }, { for: 1 }]
metrics: { bite: { value: sum(f.bite for f in foes) }, nines: { value: count(true for f in f9) } }`).cohorts
    .all;
  expect(metrics.bite.estimate).toBeCloseTo(9, 9);
  expect(metrics.nines).toMatchObject({ estimate: 2, reached: expect.closeTo(0.1, 9) });
});

test("a rulebook's foe is checked only if it is met, or by `validate`", () => {
  const { run } = project({
    'beasts.yaml': 'state: { hp: 1 }\nfoes: { rat: { hp: 2 }, bat: { wings: 2 } }',
    'main.yaml':
      'use: ./beasts.yaml\npopulation: { pet: { like: rat } }\nregime: { for: 1 }\nmetrics: { hp: { value: hp } }',
  });
  expect(
    JSON.parse(run('run', 'main.yaml', '--method', 'exact', '--json').stdout).cohorts.pet.metrics.hp.estimate,
  ).toBe(2);
  expect(run('validate', 'main.yaml').stderr).toContain('`wings`');
});

test('two counts with no bound are gone through, sorted and picked from as any others', () => {
  const yaml = `state: { tag: 0, size: 2, log: { start: 0, shared: true } }
foes: { rat: { tag: 4 - place }, bat: { tag: 2 * place + 2 } }
rules: { speak: log = log * 10 + tag }
regime: { for: 1, against: { rat: size, bat: size }, exposure: 'for f in foes by lowest f.tag { f.speak }; pick f in foes { f.speak }' }
metrics: { log: { value: log } }`;
  expect([1, 2, 3, 4].map((face) => play(yaml, { dice: [face] }).metrics.log)).toEqual([
    23463, 23462, 23464, 23466,
  ]);
});

describe('large results', () => {
  const printed = (yaml) =>
    project({ 'a.yaml': yaml }).run('run', 'a.yaml', '--method', 'exact', '--no-report').stdout;

  test('of many cohorts show the highest and the lowest', () => {
    const text = printed(
      'state: { a: 0 }\npopulation: { pc: { each: { a: 1..300 } } }\nregime: { for: 1 }\nmetrics: { x: { value: 2 * a } }',
    );
    expect(text).toMatch(/ 300 +600\n[^]* 286 +572\n +\(270 more\)\s+15 +30\n[^]* 1 +2\n/);
  });

  test('over a large kind count as one metric, and show the commonest', () => {
    const text = printed(`tables:\n  t:\n    rows:\n${many(300, (n) => `      r${n}: ${n === 77 ? 101 : 1}`)}
state: { s: roll(t) }\nregime: { for: 1 }\nmetrics: { s: { value: s } }`);
    expect(text).toMatch(/mean\s+s\[r77\] +25.25%/);
    expect(text).toContain('Of the 300 figures of s, only the 15 largest');
  });
});

test('a sweep through many foes, which share one model, gives at each what a run of that foe does', () => {
  const { run } = project({
    'a.yaml': `${BOOK.replace('metrics: {', 'metrics: { hard: { chance: taken > 20 },')}\n${foes(12)}
regime: { for: 1, exposure: { against: { enemy: d3 }, once: fight } }`,
  });
  const json = (...args) =>
    JSON.parse(run(...args, '--method', 'sample', '--characters', '300', '--json').stdout);
  const { series } = json('sweep', 'a.yaml', '--vary', 'enemy', '--metric', 'hard');
  for (const n of [0, 7, 11]) {
    const { metrics } = json('run', 'a.yaml', '--set', `enemy=f${n}`).cohorts.band;
    for (const { metric, points } of series)
      expect(points[n]).toMatchObject({
        values: [`f${n}`],
        estimate: metrics[metric].estimate,
        interval: metrics[metric].interval,
      });
  }
  expect(series).toHaveLength(1);
});

describe('a cohort that is like a foe', () => {
  const figuresOf = (yaml, set?) =>
    Object.values(exactly(yaml, { set }).cohorts).map(({ metrics }) => metrics.x.estimate);

  test("runs for as long as that foe's param says, though the foe itself is met and never reads it", () => {
    const yaml = `
params: { stamina: 2 }
state: { x: 0 }
foes: { rat: { stamina: 3 }, bat: { stamina: 5 } }
population: { m: { each: { like: foe } }, own: { like: bat, stamina: 4 }, plain: {} }
regime: { for: stamina, against: { rat: 1 }, exposure: 'x += count(true for f in foes)' }
metrics: { x: { value: x } }`;
    expect(figuresOf(yaml)).toEqual([3, 5, 4, 2]);
    expect(figuresOf(yaml, { 'bat.stamina': 9 })).toEqual([3, 9, 4, 2]);
  });

  test('meets as many foes as that param says, and they keep their own value of it', () => {
    const yaml = `
params: { pack: 1, sting: 1 }
state: { x: 0 }
foes: { bat: { pack: 3, sting: 100 }, guard: {} }
population: { copied: { like: bat }, plain: {} }
regime: { for: 1, against: { guard: pack }, exposure: 'x = sum(10 * f.pack + f.sting for f in foes)' }
metrics: { x: { value: x } }`;
    expect(figuresOf(yaml)).toEqual([3 * 11, 11]);
  });
});
