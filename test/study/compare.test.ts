import { describe, expect, test } from 'vitest';
import { compareView } from '../../src/report/studies/compare.js';
import { sensitivityView } from '../../src/report/studies/sensitivity.js';
import { compare, sensitivity } from '../../src/index.js';
import { project } from '../support/cli.js';
import { sampled } from '../support/odds.js';
import { fileOf, firstScar, HERE, scarred, WATCH, WATCH_BY_LEVEL } from './games.js';

const near = (value: number) => expect.closeTo(value, 10);
const widthOf = ({ interval }) => interval[1] - interval[0];

describe('compare', () => {
  const VARIANTS = `${WATCH}variants:\n  harsh: { dc: 12 }\n  same: { dc: 11 }\n`;
  const truths = [scarred(12) - scarred(11), 0.2, firstScar(12) - firstScar(11), scarred(12) - scarred(11)];

  test('solves each variant', async () => {
    const result = await compare(fileOf(VARIANTS), HERE);
    const [harsh, same] = result.comparisons;
    expect(harsh.changed).toEqual([{ param: 'dc', before: '11', after: '12' }]);
    expect(harsh.differences.map(({ change }) => change.estimate)).toEqual(truths.map(near));
    expect(same.differences.map(({ change }) => change.estimate)).toEqual([0, 0, 0, 0]);
    expect(result.warnings).toEqual(['The variant `same` changes no param.']);
    expect(compareView(result).lead[1]).toBe('same: no change in any figure.');
  });

  test('samples the same characters, so a change is known better than either side', async () => {
    const options = { ...HERE, method: 'sample', characters: 20_000 } as const;
    const [harsh, same] = (await compare(fileOf(VARIANTS), options)).comparisons;
    harsh.differences.forEach(({ change }, place) => {
      expect(Math.abs(change.estimate! - truths[place])).toBeLessThan(widthOf(change));
    });
    const { before, after, change } = harsh.differences[1];
    expect(after.estimate).toBe(sampled(WATCH, { set: { dc: 12 } }).cohorts.all.metrics.scars.estimate);
    // Of four nights, the standard deviation is 1 on each side, and 0.436 for their difference.
    expect(widthOf(change) / widthOf(before)).toBeCloseTo(0.436, 1);
    expect(same.differences[1].change.interval).toEqual([0, 0]);
  });

  test('a precision applies to the change', async () => {
    const options = { ...HERE, method: 'sample', precision: 0.004, metric: 'scars' } as const;
    const [{ change, before }] = (await compare(fileOf(VARIANTS), options)).comparisons[0].differences;
    expect(widthOf(change)).toBeLessThanOrEqual(0.008);
    expect(widthOf(before)).toBeGreaterThan(0.008);
  });

  test.each(['exact', 'sample'] as const)(
    'matches two files by name, and says what it left out (%s)',
    async (method) => {
      const { path } = project({
        'old.yaml': WATCH,
        'new.yaml': `${WATCH.replace('value: scars', 'value: scars + 3').replace('first_scar:', 'onset:')}population: { guard: {} }`,
      });
      const result = await compare(path('old.yaml'), {
        ...HERE,
        other: path('new.yaml'),
        method,
        characters: 1_000,
      });
      const { differences } = result.comparisons[0];
      expect(differences.map(({ metric, change }) => [metric, change.estimate])).toEqual([
        ['scarred', 0],
        ['scars', null],
      ]);
      expect(result.warnings).toEqual([
        'Left out, as only old has them: `first_scar`.',
        'Left out, as only new has them: `onset`.',
      ]);
      const named = await compare(path('old.yaml'), {
        ...HERE,
        other: path('new.yaml'),
        method,
        characters: 1_000,
        metric: 'scars',
      });
      expect(named.comparisons[0].differences[0].change.estimate).toEqual(near(3));
    },
  );

  test('refuses what it cannot compare', async () => {
    await expect(compare(fileOf(WATCH), HERE)).rejects.toThrow('no `variants`');
    await expect(compare(fileOf(WATCH), { ...HERE, other: fileOf(WATCH_BY_LEVEL) })).rejects.toThrow(
      'no figure in common',
    );
  });
});

describe('sensitivity', () => {
  // The mean is 2 * (10% * 3 + 20% * 5) = 2.6.
  const TRAPS = `
params:
  rooms: { default: 2, max: 2 }
  odds: { per: 1..2, default: [10%, 20%] }
  harm: { per: 1..2, default: [3, 5], assumed: true }
  warded: false
  loot: 7
state: { wounds: 0, gold: 0 }
on:
  start: |
    gold = loot
    repeat rooms { for trap in 1..2 { if not warded and chance(odds[trap]) { wounds += harm[trap] } } }
metrics:
  wounds: { value: wounds }
  gold: { value: gold }
`;
  const expected = [
    ['warded', undefined, -2.6],
    ['odds', -0.8, 0.8],
    ['rooms', -1.3, undefined],
    ['harm', -0.6, 0.6],
    ['odds[2]', -0.5, 0.5],
    ['harm[2]', -0.4, 0.4],
    ['odds[1]', -0.3, 0.3],
    ['harm[1]', -0.2, 0.2],
  ] as const;

  test.each([
    ['exact', 10],
    ['sample', 1],
  ] as const)('ranks the params that the first metric depends on (%s)', async (method, digits) => {
    const result = await sensitivity(fileOf(TRAPS), { ...HERE, method });
    const [{ base, effects }] = result.rankings;
    expect(base.estimate).toBeCloseTo(2.6, digits);
    expect(effects.map(({ param, down, up }) => [param, down?.change.estimate, up?.change.estimate])).toEqual(
      expected.map(([param, ...changes]) => [
        param,
        ...changes.map((each) => each && expect.closeTo(each, digits)),
      ]),
    );
    expect(sensitivityView(result).sheets[0].rows.map(([name]) => name)).toEqual([
      'warded',
      'odds, all at once',
      'rooms',
      '* harm, all at once',
      ...['odds[2]', '* harm[2]', 'odds[1]', '* harm[1]'],
    ]);
  });

  test("moves a book's formula by a step from each character's own value", async () => {
    const { path } = project({
      'book.yaml': `params: { grit: 2, bonus: grit * 2 }
state: { saved: 0 }
on: { start: saved = bonus }`,
      // Its own \`grit\` is not the book's.
      'game.yaml': `use: [./book.yaml]
params: { grit: 50 }
population: { band: { members: { knight: {}, priest: { book.grit: 5 } } } }
metrics: { saved: { value: saved }, own: { value: grit } }`,
    });
    const { rankings } = await sensitivity(path('game.yaml'), { ...HERE, metric: 'saved' });
    const steps = rankings.map(({ effects }) => {
      const { down, up } = effects.find(({ param }) => param === 'book.bonus');
      return [down.estimate, up.estimate];
    });
    expect(steps).toEqual([
      [3, 5],
      [9, 11],
    ]);
  });

  test("moves a cohort's formula from what it is for that cohort, and its flags too", async () => {
    const game = `params: { level: 1, fixed: { default: 0, min: 0, max: 0 } }
state: { hit: false, aim: 0, blessed: false }
population: { veteran: { level: 10, aim: level + 2, blessed: true } }
on: { start: hit = d20 + aim + fixed + (if blessed then 2 else 0) >= 20 }
metrics: { hit: { chance: hit } }`;
    const [{ base, effects }] = (await sensitivity(fileOf(game), HERE)).rankings;
    expect(base.estimate).toEqual(near(0.75));
    expect(
      Object.fromEntries(
        effects.map(({ param, value, down, up }) => [param, [value, down?.estimate, up?.estimate]]),
      ),
    ).toEqual({
      'veteran.blessed': ['true', near(0.65), undefined],
      'veteran.level': ['10', near(0.7), near(0.8)],
      'veteran.aim': ['level + 2', near(0.7), near(0.8)],
    });
  });

  test('does not let death read as a cure', async () => {
    const deadly = `${WATCH.replace('{ scars += harm }', '{ if harm > 1 { end dead }; scars += 1 }')}fates: [dead]`;
    const [{ note }] = sensitivityView(
      await sensitivity(fileOf(deadly), { ...HERE, metric: 'scars' }),
    ).sheets;
    expect(note).toContain('0% now, but 93.75% at harm = 2');
  });

  test('ranks each metric by its own params', async () => {
    const { rankings } = await sensitivity(fileOf(TRAPS), { ...HERE, metric: ['gold', 'wounds'] });
    expect(rankings[0].effects).toMatchObject([
      { param: 'loot', swing: near(2), up: { value: '8', estimate: near(8) } },
    ]);
    expect(rankings[1].effects).toHaveLength(8);
  });

  test('finds the one entry of a long list that is read, within its bounds, without trying them all', async () => {
    const list = Array.from({ length: 200 }, () => 3).join(', ');
    const game = `params: { cost: { per: 1..200, default: [${list}], max: 3 } }
state: { paid: 0 }
on: { start: 'paid = 2 * cost[117]' }
metrics: { paid: { value: paid } }`;
    const [{ effects }] = (await sensitivity(fileOf(game), HERE)).rankings;
    expect(effects.filter(({ swing }) => swing > 0)).toMatchObject([
      { param: 'cost' },
      { param: 'cost[117]', down: { value: '2', estimate: 4 }, up: undefined },
    ]);
    expect(effects.length).toBeLessThan(20);
  });

  test('a step that the rules cannot take is reported, and the rest go on', async () => {
    const { rankings, warnings } = await sensitivity(fileOf(WATCH.replace('+= harm', '+= 6 / harm')), {
      ...HERE,
      metric: 'scars',
    });
    const harm = rankings[0].effects.find(({ param }) => param === 'harm')!;
    expect([harm.down, harm.up?.change.estimate]).toEqual([undefined, near(-6)]);
    expect(warnings).toEqual([
      expect.stringMatching(/`harm` was not tried at 0\..*zero.* of `all`.* See line \d+ of /),
    ]);
  });
});

test('two files are said to differ in their rules as well as their params, but not in layout', async () => {
  const edited = WATCH.replace('nights: 4', 'nights: 5').replace('d20 + level', 'd12 + level');
  const tidied = WATCH.replace('nights: 4', 'nights: 5').replace('d20 + level', 'd20+level');
  const [first, second] = await Promise.all(
    [edited, tidied].map((other) => compare(fileOf(WATCH), { ...HERE, other: fileOf(other) })),
  );
  expect([first, second].map(({ comparisons }) => comparisons[0].edited)).toEqual([
    ['the regime'],
    undefined,
  ]);
  expect(compareView(first).lead[1]).toContain('Besides nights 4 to 5, the files differ in the regime');
});
