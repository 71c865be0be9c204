import { afterAll, expect, test } from 'vitest';
import { scenarioFromText } from '../../src/format/files.js';
import { compile } from '../../src/model/compile.js';
import { nodeExecutor } from '../../src/node/executor.js';
import { settingsOf } from '../../src/run/options.js';
import { Points } from '../../src/run/points.js';
import { Simulator } from '../../src/run/simulator.js';
import { Sliders } from '../../src/run/sliders.js';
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
