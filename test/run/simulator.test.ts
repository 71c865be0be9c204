import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { scenarioFromText } from '../../dist/format/files.js';
import { compile } from '../../dist/model/compile.js';
import { run } from '../../dist/index.js';
import { settingsOf } from '../../dist/run/options.js';
import { nodeExecutor } from '../../dist/node/executor.js';
import { estimates } from '../../dist/run/estimates.js';
import { Simulator } from '../../dist/run/simulator.js';
import { Dice, keyFor } from '../../src/engines/dice.js';
import { project, ROOT } from '../support/cli.js';

const compiled = (yaml: string, set?: string[]) => compile(scenarioFromText(yaml), settingsOf(set));
const WALK = `
  characters: 50000
  state: { gold: 0, luck: 0 }
  fates: [dead]
  population: { poor: { luck: d3 }, rich: { luck: d3, gold: 500 } }
  regime: [{ for: 50, exposure: ['gold += d100 - 50 + luck; if chance(1%) { end dead }'] }]
  metrics: { gold: { value: gold, by: luck }, broke: { first: gold < 0 } }
`;
const D20 = `
  state: { roll: 0 }
  on: { start: roll = d20 }
  metrics: { roll: { value: roll }, hit: { chance: roll > 10 } }
`;
const [alone, three] = [new Simulator(nodeExecutor(1)), new Simulator(nodeExecutor(3))];
afterAll(() => three.close());

it('gives the same bytes on any number of threads, with either engine', async () => {
  const expected = JSON.stringify(await alone.run(compiled(WALK), { engine: 'js' }));
  expect(JSON.stringify(await three.run(compiled(WALK), { engine: 'simd' }))).toBe(expected);
  expect(JSON.stringify(await three.run(compiled(WALK), { seed: 2 }))).not.toBe(expected);
});

it('gives the same figures without the courses', async () => {
  const [full, light] = await Promise.all(
    [false, true].map((light) => three.run(compiled(WALK), { light, characters: 3000 })),
  );
  expect(light.cohorts.poor.metrics.gold).toEqual({ ...full.cohorts.poor.metrics.gold, course: undefined });
  expect(light.cohorts.poor.ended).toBe(full.cohorts.poor.ended);
});

it('reports progress up to the whole, and stops when cancelled', async () => {
  const seen: number[] = [];
  await three.run(compiled(WALK), { onProgress: ({ done, total }) => seen.push(done / total) });
  expect(seen).toEqual(seen.toSorted((a, b) => a - b));
  expect([seen.length > 2, seen.at(-1)]).toEqual([true, 1]);
  for (const simulator of [alone, three]) {
    const stop = new AbortController();
    const options = { characters: 1e9, signal: stop.signal, onProgress: () => stop.abort() };
    await expect(simulator.run(compiled(WALK), options)).rejects.toMatchObject({ name: 'AbortError' });
    expect((await simulator.run(compiled(D20), { characters: 10 })).characters).toBe(10);
  }
});

it.each([1, 2])('stops an exact solve that is cancelled, on %d threads', async (threads) => {
  const simulator = new Simulator(nodeExecutor(threads));
  const long = compiled(
    D20.replace('on: { start: roll = d20 }', 'regime: [{ for: 100, exposure: roll += d100000 }]'),
  );
  // Left to run, it would be refused as too large.
  const options = { method: 'exact', signal: AbortSignal.timeout(300) } as const;
  await expect(simulator.run(long, options)).rejects.toMatchObject({ name: 'TimeoutError' });
  const next = await simulator.run(compiled(D20), { method: 'exact', signal: new AbortController().signal });
  expect(next.cohorts.all.metrics.roll.estimate).toBeCloseTo(10.5, 12);
  simulator.close();
});

it.each(['sample', 'exact'] as const)(
  'sharpens rough estimates into the result of a run (%s)',
  async (method) => {
    const scenario = compiled(method === 'sample' ? WALK : D20);
    // A run that ends at once shows nothing rough, so the clock makes every round seem slow.
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 50));
    onTestFinished(() => clock.mockRestore());
    const seen = [];
    for await (const estimate of estimates(three, scenario, { method })) seen.push(estimate);
    expect(seen.map(({ isRough }) => isRough).join()).toMatch(/^(true,)+false$/);
    expect(seen.at(-1).result).toEqual(await alone.run(scenario, { method }));
  },
);

it('samples with `js` where there is no WebAssembly', () => {
  const { path } = project({ 'a.yaml': D20.replace(/^ +/gm, '') });
  const command = [
    join(ROOT, 'dist/cli/main.js'),
    'run',
    path('a.yaml'),
    '--json',
    '--no-report',
    '--characters',
    '500',
  ];
  const runWith = (flags, ...more) =>
    spawnSync(process.execPath, [...flags, ...command, ...more], { encoding: 'utf8' });
  expect(JSON.parse(runWith(['--jitless']).stdout)).toEqual(JSON.parse(runWith([]).stdout));
  expect(runWith(['--jitless'], '--engine', 'simd').stderr).toContain('needs WebAssembly');
});

describe('a rule that fails', () => {
  const faulty = `
    params: { sides: 4 }
    state: { share: 0 }
    on: { start: share = 10 / (d(sides) - 1) }
    regime: [{ for: 1000 }]
    metrics: { share: { value: share } }
  `;

  it('is reported for the lowest-numbered character, with the command that shows it', async () => {
    let character = 1;
    while (new Dice(keyFor('my seed', 'all'), character).roll(2000) > 1) character++;
    const command = `attrition trace scenario.yaml --cohort all --character ${character} --seed "my seed" --set sides=2000`;
    for (const simulator of [alone, three]) {
      const error = await simulator
        .run(compiled(faulty, ['sides=2000']), { seed: 'my seed' })
        .catch((e) => e);
      expect(error.name).toBe('InputError');
      expect(error.message).toMatch(/^scenario.yaml:4:/);
      expect(error.message).toContain(command);
    }
  });

  it('is reported with its chance when solving', async () => {
    await expect(alone.run(compiled(faulty), { method: 'exact' })).rejects.toThrow('a chance of 25%');
  });
});

it('refuses a `by` with too many groups, however many characters were asked for', async () => {
  const crowded = compiled(`
    state: { gold: 0 }
    population: { pc: { gold: d9000 } }
    metrics: { gold: { value: gold, by: gold } }
  `);
  await expect(alone.run(crowded, { characters: 1e9 })).rejects.toThrow(/yaml:4:.*more than 5,?000/);
  await expect(alone.run(crowded, { method: 'exact' })).rejects.toThrow(/more than 5,?000/);
});

it('solves under `auto` what is small, and samples what is not', async () => {
  const solved = await alone.run(compiled(D20), { method: 'auto' });
  expect([solved.method, solved.cohorts.all.metrics.roll.estimate]).toEqual([
    'exact',
    expect.closeTo(10.5, 12),
  ]);
  const vast = compiled(D20.replace('d20', 'd1000000000'));
  expect((await alone.run(vast, { method: 'auto', characters: 100 })).method).toBe('sample');
  await expect(alone.run(vast, { method: 'exact' })).rejects.toThrow('too large to solve exactly');
});

describe('a precision', () => {
  it.each([
    // A d20's deviation is 5.77, and a coin's is 0.5.
    [0.05, ((1.96 * 5.77) / 0.05) ** 2],
    ['0.25%' as const, ((1.96 * 5.77) / (0.0025 * 10.5)) ** 2],
  ])('of %s takes about as many characters as it must', async (precision, needed) => {
    const result = await alone.run(compiled(D20), { precision });
    expect(result.characters / needed).toBeGreaterThan(0.98);
    expect(result.characters / needed).toBeLessThan(1.2);
    expect(result).toEqual(await three.run(compiled(D20), { characters: result.characters }));
  });

  it('that the characters allowed cannot reach is said to be missed', async () => {
    const { characters, warnings } = await alone.run(compiled(D20), { precision: 0.001, characters: 30_000 });
    expect([characters, warnings]).toEqual([
      30_000,
      [expect.stringContaining('`all.roll` is still less precise')],
    ]);
  });
});

it('runs a file in one call, and refuses bad options', async () => {
  const path = project({
    'a.yaml': `params: { sides: 6 }\n${D20.replace(/^ +/gm, '').replace('d20', 'd(sides)')}`,
  }).path('a.yaml');
  const result = await run(path, { set: { sides: 8 }, method: 'exact' });
  expect(result.cohorts.all.metrics.roll.estimate).toBe(4.5);
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  await run(path, { method: 'exact', colour: 5 } as never);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/`colour`.*ignored/), 'AttritionWarning']]);
  for (const options of [
    { sett: { sides: 8 } },
    { characters: 0 },
    { characters: 1.5 },
    { threads: 0 },
    { precision: -1 },
    { method: 'x' },
    { engine: 'x' },
  ]) {
    await expect(run(path, options as never)).rejects.toMatchObject({ name: 'InputError' });
  }
});
