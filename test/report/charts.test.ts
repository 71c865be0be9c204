import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csvFile } from '../../src/report/charts/files.js';
import { labelsFor } from '../../src/report/charts/labels.js';
import { fatesChart } from '../../src/report/charts/shares-over-time.js';
import { outcomeOf } from '../../src/report/outcome.js';
import { changeRow } from '../../src/report/studies/changes.js';
import { sweepView } from '../../src/report/studies/sweep.js';
import type { SweepResult } from '../../src/study/results.js';
import { exactly } from '../support/odds.js';

describe('labels', () => {
  test('wrap where there is room, and otherwise keep what sets them apart', () => {
    const names = ['with', 'without'].map((word) => `veteran_channeler_of_the_${word}_jade_and_a_lantern`);
    expect(labelsFor(names, 20, 2).map((lines) => lines.join(''))).toEqual(names);
    expect(labelsFor(names, 16, 1)).toEqual([['veteran_…with_…lantern'], ['veteran_…without_…lantern']]);
  });

  test('are never alike', () => {
    const name = fc
      .array(fc.constantFrom('a_', 'long_', 'watch.', 'x', '… ', '日本語', 'é'), { maxLength: 20 })
      .map((parts) => `${parts.join('')}z`);
    fc.assert(
      fc.property(fc.uniqueArray(name, { maxLength: 12 }), fc.integer({ min: 1, max: 20 }), (names, room) => {
        expect(new Set(labelsFor(names, room, 1).map((lines) => lines.join('\n'))).size).toBe(names.length);
      }),
      { seed: 1 },
    );
  });
});

test('the fates of a cohort whose runs are all over are drawn to the end of the chart', () => {
  const result = exactly(`state: { due: 0 }
fates: [gone]
population: { brief: { due: 2 }, long: { due: 9 } }
regime: { for: 10, exposure: 'if time == due { end gone }' }`);
  const drawn = JSON.stringify(fatesChart(outcomeOf(result)).spec);
  expect(drawn).toMatch(/brief\W+(tick\W+)?9\W+(series\W+)?gone\W+(share\W+)?1\b/);
});

describe('a sweep', () => {
  /** Each cohort's figure is its size times the place of the point. */
  function chartsOf(varied: Record<string, string[]>) {
    const grid = Object.values(varied).reduce<string[][]>(
      (points, values) => points.flatMap((point) => values.map((value) => [...point, value])),
      [[]],
    );
    const series = Object.entries({ small: 1, large: 10 }).map(([cohort, size]) => ({
      ...{ cohort, metric: 'dread', isShare: false },
      points: grid.map((values, place) => ({ values, estimate: size * place, interval: null, ended: 0 })),
    }));
    return sweepView({
      varied: Object.entries(varied).map(([param, values]) => ({ param, values })),
      series,
    } as SweepResult).charts();
  }

  test('names its params and its metric in a CSV, and leaves signed figures as they are', () => {
    expect(csvFile(chartsOf({ bonus: ['-1', '+2'] })[0])).toBe(
      '\ufeffcohort,bonus,estimate,metric\nsmall,-1,0,dread\nsmall,+2,1,dread\nlarge,-1,0,dread\nlarge,+2,10,dread\n',
    );
    expect(csvFile(chartsOf({ dc: ['9'], bite: ['-1d4'] })[0])).toMatch(
      /^\ufeffbite,\w+,dc,estimate,metric\n'-1d4,small,9,0,dread\n'-1d4,large,9,0,dread\n$/,
    );
    const values = [changeRow({ estimate: -0.5, interval: [-0.75, 0.25] }, false)];
    expect(csvFile({ title: '', spec: { data: { values }, mark: 'bar' } })).toBe(
      '\ufeffestimate,low,high\n-0.5,-0.75,0.25\n',
    );
  });

  test('gives the heat maps of one metric one colour scale', () => {
    const maps = chartsOf({ dc: ['9', '10'], bonus: ['0', '1'] });
    expect(maps.map(({ spec }) => JSON.stringify(spec).includes('"domain":[0,30]'))).toEqual([true, true]);
  });
});
