import { describe, expect, test } from 'vitest';
import { rank } from '../../src/index.js';
import { rankView } from '../../src/report/studies/rank.js';
import { fileOf, HERE } from './games.js';

// Against 10, 14 and 18 the sword deals 6, 4.5 and 3, the maul 8.25, 5.25 and 2.25, and the twig 2, 1.5 and 1.
// A point to hit gives the sword 7.5 / 20 = 0.375.
const ARMS = `
tables:
  arm:
    rows:
      sword: { aim: 0, harm: 1d8 + 3 }
      maul: { aim: -5, harm: 2d6 + 8 }
      twig: { aim: 0, harm: 1d4 }
      twin: { aim: 0, harm: 1d8 + 3 }
params: { wields: sword, armour: 10, to_hit: 5 }
state: { dealt: 0 }
on: { start: 'if d20 + to_hit + aim[wields] >= armour { dealt = harm[wields] }' }
metrics: { dealt: { value: dealt } }
`;
const ASKED = { ...HERE, options: 'wields', across: 'armour=10,14,18', worth: 'to_hit=0..9' };

test.each([
  ['exact', 9],
  ['sample', 1],
] as const)('ranks and prices the options (%s)', async (method, digits) => {
  const { options } = await rank(fileOf(ARMS), { ...ASKED, maximise: 'dealt', method });
  const near = (value) => expect.closeTo(value, digits);
  expect(options).toMatchObject({
    maul: {
      mean: near(5.25),
      rank: 1,
      best: 2,
      worst: 0,
      dominatedBy: [],
      worth: expect.closeTo(2, digits - 1),
    },
    sword: { mean: near(4.5), rank: 2, best: 1, worth: 0 },
    twin: { rank: 2, best: 1, dominatedBy: [] },
    twig: {
      mean: near(1.5),
      worst: 3,
      dominatedBy: ['sword', 'maul', 'twin'],
      worth: null,
      worthLessThan: -5,
    },
  });
});

test('minimising turns the order round, and leaves the prices', async () => {
  const { options } = await rank(fileOf(ARMS), { ...ASKED, minimise: 'dealt' });
  expect(options.twig).toMatchObject({ rank: 1, best: 3 });
  expect(options.maul).toMatchObject({ worst: 2, dominatedBy: ['twig'], worth: expect.closeTo(2, 9) });
});

test('prices start from the option that is set', async () => {
  const result = await rank(fileOf(ARMS), { ...ASKED, maximise: 'dealt', set: { wields: 'maul' } });
  // A point to hit gives the maul 15 / 20, and the sword is 0.75 behind.
  expect(result.options.sword.worth).toBeCloseTo(-1, 9);
  expect(rankView(result).lead.join(' ')).toContain('twig is never worth taking');
});

test('options with the same odds on other dice are a tie, and get the most characters', async () => {
  const game = `
params: { way: 1 }
state: { score: 0 }
on: { start: 'score = match way { 1 => d6; 2 => 7 - d6; 3 => 2 * d3 - d2 + 1; else => d2 }' }
metrics: { score: { value: score } }`;
  const asked = { ...HERE, options: 'way=1..4', maximise: 'score', method: 'sample' } as const;
  const { options } = await rank(fileOf(game), asked);
  expect(Object.values(options).map(({ best }) => best)).toEqual([1, 1, 1, 0]);
  expect(options[4].characters![1]).toBeLessThan(options[1].characters![0]);
});

test('many options keep their order apart, and a price that a flat curve hides is not given', async () => {
  const game = `
params: { odds: 50, bonus: 0 }
state: { won: false }
on: { start: 'won = d100 <= odds + bonus / 10' }
metrics: { won: { chance: won } }`;
  const asked = {
    ...HERE,
    options: 'odds=10..90:10',
    maximise: 'won',
    method: 'sample',
    characters: 2000,
  } as const;
  const { options } = await rank(fileOf(game), { ...asked, worth: 'bonus=0..9', set: { odds: 50 } });
  expect(Object.values(options).map((option) => option.rank)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, 1]);
  const level = await rank(fileOf(game.replace('odds +', 'min(odds, 50) +')), {
    ...asked,
    worth: 'bonus=0..9',
  });
  expect(level.options[70].worth).toBeNull();
  expect(rankView(await rank(fileOf(game.replace('odds +', 'max(odds, 30) +')), asked)).lead[1]).toMatch(
    /other end are \d0, \d0 and \d0/,
  );
});

test.each([
  [{ options: 'wields=sword', maximise: 'dealt' }, 'only one value'],
  [{ options: 'wields' }, 'one aim'],
  [{ options: 'armour=10,12', maximise: 'dealt', worth: 'wields' }, 'one number or percentage'],
  [{ options: 'wields', across: 'wields', maximise: 'dealt' }, 'varied twice'],
])('refuses %j', async (options, message) => {
  await expect(rank(fileOf(ARMS), { ...HERE, ...options })).rejects.toThrow(message);
});

describe('a formula of a param that differs', () => {
  const game = (population = '') => `params: { level: 1, aim: level + 2, edge: 0 }
state: { hit: false }
${population}
on: { start: hit = d20 + aim + edge >= 20 }
metrics: { hit: { chance: hit } }`;
  const veteran = game('population: { veteran: { level: 10 } }');
  const asked = { ...HERE, options: 'edge=0,2', maximise: 'hit', worth: 'aim=0..16' };

  test.each([
    [veteran, {}],
    [game(), { across: 'level=1,10' }],
  ])('is no unit to price in (%#)', async (yaml, more) => {
    await expect(rank(fileOf(yaml), { ...asked, ...more })).rejects.toThrow(
      /`aim` is worked out from `level`/,
    );
  });

  test('is one once it is set, though nothing then reads the other', async () => {
    const { options } = await rank(fileOf(veteran), { ...asked, set: { aim: 12 } });
    expect(options['2'].worth).toBeCloseTo(2, 9);
  });

  test('does not excuse a value that nothing reads as the file is written', async () => {
    const idle = veteran.replace('level + 2', '3');
    await expect(rank(fileOf(idle), { ...asked, set: { aim: 12 } })).rejects.toThrow(/level/);
  });
});

test('an option that did badly, but whose rare prize cannot be ruled out, is not said to tie for the best', async () => {
  const game = `
tables: { chest: { rows: { rich: { loot: d1000 }, fair: { loot: d20 }, lotto: { loot: 'if d100000 == 1 then 1000000 else 1' } } } }
params: { opens: rich }
state: { gold: 0 }
on: { start: 'gold = loot[opens]' }
metrics: { gold: { value: gold } }`;
  const asked = { ...HERE, options: 'opens', maximise: 'gold', characters: 600, method: 'sample' };
  expect(rankView(await rank(fileOf(game), asked)).lead.join(' ')).toMatch(
    /^rich has the highest gold: \d+\. lotto did worse in this sample, but sampling cannot rule out/,
  );
});
