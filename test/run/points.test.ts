import { afterAll, expect, test } from 'vitest';
import { scenarioFromText } from '../../src/format/files.js';
import { compile } from '../../src/model/compile.js';
import { ownLimitsOf } from '../../src/model/inputs.js';
import { nodeExecutor } from '../../src/node/executor.js';
import { settingsOf } from '../../src/run/options.js';
import { Points } from '../../src/run/points.js';
import { Simulator } from '../../src/run/simulator.js';
import { Sliders } from '../../src/run/sliders.js';
import { sensitivity } from '../../src/study/sensitivity.js';
import { sweep } from '../../src/study/sweep.js';

const scenario = scenarioFromText(`
params:
  dc: { default: 12, max: 30 }
  blow: 3
  twice: blow * 2
  risk: 20%
  nights: 4
  toughness: 20
  share: 2
  grim: false
state:
  hp: { start: 20, min: 0, max: toughness }
  loot: 0
population:
  band: { members: { knight: { blow: 5 }, page: {} } }
regime:
  - for: nights
    exposure: |
      if d20 < dc { hp -= twice }
      if chance(risk) { loot += 2d6 * blow / share }
      if grim { loot += 12 / (d6 - 1) }
metrics:
  hp: { value: hp }
  loot: { value: loot }
`);
const simulator = new Simulator(nodeExecutor(1));
afterAll(() => simulator.close());

const outcomeOf = async (make, method = 'sample') => {
  try {
    return JSON.stringify(await simulator.run(await make(), { characters: 300, method }));
  } catch (error) {
    return error.message;
  }
};

test.each([
  ['dc', [5, 30, 31, -4]],
  ['blow', [2, 1, 0, 700, 999_999_999, 4]],
  ['risk', ['1%', '0%', '100%', '2.5%']],
  ['nights', [2, 3]],
  ['toughness', [25, 19, 30]],
  ['share', [3, 0, 1, 4]],
  ['grim', [true]],
])('a slider for %s gives the bytes, or the error, of a run with --set', async (name, values) => {
  const sliders = new Sliders(scenario);
  sliders.compiledWith([]);
  for (const settings of values.map((value) => settingsOf({ [name]: value })))
    expect(await outcomeOf(() => sliders.compiledWith(settings))).toBe(
      await outcomeOf(() => compile(scenario, settings)),
    );
});

test('points that differ in figures share their code, unless a figure shapes it', () => {
  const points = new Points({ whole: scenario }, compile(scenario));
  points.shareFigures(() => true);
  const codeAt = (set) => points.at(settingsOf(set)).here().cohorts[0].model('sample').tick;
  const usual = codeAt({});
  for (const set of [{ dc: 17 }, { blow: 9 }, { risk: '3%' }, { toughness: 40 }, { share: 7, dc: 2 }])
    expect(codeAt(set), JSON.stringify(set)).toBe(usual);
  expect(codeAt({ dc: -3 })).toBe(codeAt({ dc: -8 }));
  expect(codeAt({ nights: 9 })).not.toBe(usual);
});

test('a point that another thread compiles is the same, and so are its errors', async () => {
  const threaded = new Simulator(nodeExecutor(3));
  const { scheduler } = threaded;
  const points = new Points({ whole: scenario }, compile(scenario));
  await scheduler.perform({ task: 'compile', input: { id: 0, settings: [], purposes: [] } });
  expect(scheduler.sharesCompiling).toBe(true);
  for (const settings of [{ blow: '1d4' }, { grim: true }, { dc: 'nobody' }].map(settingsOf))
    expect(await outcomeOf(() => points.at(settings).ready(['sample'], scheduler))).toBe(
      await outcomeOf(() => compile(scenario, settings)),
    );
  threaded.close();
});

test('a study checks the scenario as often for many points as for few', async () => {
  const checksFor = async (vary) => {
    let checks = 0;
    // The checker goes through these once each time.
    const warnings = Object.assign([], { [Symbol.iterator]: () => (checks++, [].values()) });
    await sweep({ ...scenario, warnings }, simulator, { vary, characters: 20, method: 'sample' });
    return checks;
  };
  const few = await checksFor('dc=5..7');
  expect(few).toBeGreaterThan(0);
  expect(await checksFor('dc=5..19')).toBe(few);
});

test('a percentage that is only a chance has its ranges found once for each of never, sometimes and always', () => {
  const points = new Points({ whole: scenario }, compile(scenario));
  const limitsAt = (risk) => ownLimitsOf(points.at(settingsOf({ risk })).here().cohorts[0].model('sample'));
  const [never, rare, often] = ['0%', '1%', '90%'].map(limitsAt);
  expect(often).toBe(rare);
  for (const [risk, limits] of Object.entries({ '0%': never, '90%': often }))
    expect(limits).toEqual(ownLimitsOf(compile(scenario, settingsOf({ risk })).cohorts[0].model('sample')));
  expect(never).not.toEqual(rare);
});

test('each move of a sensitivity is `run --set`, or is refused as that is', async () => {
  const game = scenarioFromText(`
kinds: { blade: [knife, sword, axe] }
params:
  wields: sword
  edge: { per: blade, default: [0, 1, 3] }
  keen: { default: 'edge[wields]', min: 1 }
  blow: 1d4
  armoured: true
state: { hp: 12, luck: d4, grit: 'if armoured then d2 else luck + d2' }
fates: [dead]
population:
  band: { members: { knight: {}, page: { hp: 9 } } }
foes:
  rat: { blow: 1d3 }
  wolf: { blow: 1d6 + 1 }
regime:
  - for: 3
    exposure:
      against: { roll(foe): 1 }
      once: for f in foes { for m in party { m.hurt(f.blow) } }
rules:
  hurt(points): |
    hp -= points + (if d6 <= keen + grit - luck then 0 else 1)
    if hp <= 0 { end dead }
metrics:
  whole: { chance: not any(m.ended for m in party) }
`);
  const options = { characters: 500, method: 'sample' };
  const { rankings, warnings } = await sensitivity(game, simulator, options);
  const moves = rankings[0].effects.flatMap(({ param, down, up }) =>
    [down, up].flatMap((move) => (move ? { param, ...move } : [])),
  );
  expect(moves.map(({ param }) => param)).toEqual(
    expect.arrayContaining(['wields', 'armoured', 'rat.blow', 'wolf.blow']),
  );
  for (const { param, value, estimate, interval } of moves) {
    const { cohorts } = await simulator.run(compile(game, settingsOf({ [param]: value })), options);
    expect({ estimate, interval }, `${param}=${value}`).toEqual(
      (({ estimate, interval }) => ({ estimate, interval }))(cohorts.band.metrics.whole),
    );
  }
  expect(warnings.filter((warning) => /`keen` must be at least 1, not 0/.test(warning))).toHaveLength(3);
});

test('the rows of a population that differ only in figures share one model, and give the bytes of their own', async () => {
  const rows = Array.from(
    { length: 9 },
    (_, row) => `  hero_${row}: { hp: ${10 + row}, blow: ${1 + (row % 3)} }`,
  );
  const gameOf = (some) =>
    compile(
      scenarioFromText(`
params: { blow: 1 }
state: { hp: 20 }
population:\n${some.join('\n')}
regime: [{ for: 4, exposure: 'if d6 > 2 { hp -= d4 + blow }' }]
metrics: { hp: { value: hp } }`),
    );
  const all = gameOf(rows);
  expect(new Set(all.cohorts.map(({ model }) => model('sample').tick)).size).toBe(1);
  for (const method of ['sample', 'exact']) {
    const together = await simulator.run(all, { characters: 200, method });
    for (const [row, text] of rows.entries()) {
      const alone = await simulator.run(gameOf([text]), { characters: 200, method });
      expect(together.cohorts[`hero_${row}`]).toEqual(alone.cohorts[`hero_${row}`]);
    }
  }
});

const armoury = scenarioFromText(`
kinds: { blade: [${Array.from({ length: 12 }, (_, n) => `b${n}`)}] }
params:
  wields: b0
  edge: { per: blade, default: [${Array.from({ length: 12 }, (_, n) => n * n * n)}] }
  blow: 1d4
state: { dealt: 0, lucky: 0, bite: 1 }
foes: { rat: { bite: 2 }, wolf: { bite: 5 } }
regime:
  - for: 3
    exposure:
      against: { roll(foe): 1 }
      do: |
        dealt += blow + sum(f.bite for f in foes)
        if chance(0.2%) { lucky += edge[wields] }
metrics: { dealt: { value: dealt }, lucky: { value: lucky } }
`);

test.each([
  ['wields', Array.from({ length: 12 }, (_, n) => `b${n}`)],
  ['blow', Array.from({ length: 12 }, (_, n) => `${1 + (n % 3)}d${4 + n}`)],
  ['wolf.bite', Array.from({ length: 12 }, (_, n) => `${3 * n}`)],
])('a sweep through many values of %s gives the intervals of `run --set`', async (name, values) => {
  const options = { characters: 300, method: 'sample' };
  const { series } = await sweep(armoury, simulator, { vary: `${name}=${values}`, ...options });
  expect(series).toHaveLength(2);
  for (const [index, value] of values.entries()) {
    const { cohorts } = await simulator.run(compile(armoury, settingsOf({ [name]: value })), options);
    for (const [at, { estimate, interval }] of Object.values(cohorts.all.metrics).entries())
      expect(series[at].points[index], value).toMatchObject({ estimate, interval });
  }
});

test.each([
  ['blow', (count) => Array.from({ length: count }, (_, n) => `1d${4 + n}`)],
  ['wolf.bite', (count) => Array.from({ length: count }, (_, n) => 3 + n)],
])(
  'a sweep of a mean through %s checks the scenario as often for 30 values as for 10',
  async (name, valuesOf) => {
    const checksFor = async (count) => {
      let checks = 0;
      const warnings = Object.assign([], { [Symbol.iterator]: () => (checks++, [].values()) });
      const asked = {
        vary: `${name}=${valuesOf(count)}`,
        metric: 'dealt',
        characters: 3000,
        method: 'sample',
      };
      await sweep({ ...armoury, warnings }, simulator, asked);
      return checks;
    };
    const few = await checksFor(10);
    expect(few).toBeGreaterThan(0);
    expect(await checksFor(30)).toBe(few);
  },
);

test.each([
  ['only its characters read', 'for: 2', 1],
  ['is also the length of a phase', 'for: reach', 3],
  ['the length of a phase is worked out from', 'for: stay', 3],
])('cohorts with their own value of a param that %s', async (_, length, programs) => {
  const game = scenarioFromText(`
params: { reach: 1, stay: reach + 1 }
state: { steps: 0, bite: 1 }
population: { a: { reach: 2 }, b: { reach: 3 }, c: { reach: 5 } }
foes: { rat: { bite: 1 } }
regime: [{ ${length}, exposure: { against: { rat: 1 }, do: 'steps += reach + 0 * stay + sum(f.bite for f in foes)' } }]
metrics: { steps: { value: steps } }`);
  const compiled = compile(game);
  expect(new Set(compiled.checked.cohorts.map(({ program }) => program.regime)).size).toBe(programs);
  const ticks = { 'for: 2': () => 2, 'for: reach': (reach) => reach, 'for: stay': (reach) => reach + 1 }[
    length
  ];
  const { cohorts } = await simulator.run(compiled, { method: 'exact' });
  expect(Object.values(cohorts).map(({ metrics }) => metrics.steps.estimate)).toEqual(
    [2, 3, 5].map((reach) => ticks(reach) * (reach + 1)),
  );
});
