// The scenarios that use no rulebook, against answers worked out without the engines.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exactly } from '../support/odds.js';
import { play } from '../support/play.js';

const scenario = (name: string) => readFileSync(`scenarios/${name}.yaml`, 'utf8');
const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
const faces = (sides: number) => Array.from({ length: sides }, (_, face) => face + 1);
const mean = (outcomes: number[], worth: (outcome: number) => number) =>
  sum(outcomes.map(worth)) / outcomes.length;
const pairsOf = (sides: number, join) => faces(sides).flatMap((a) => faces(sides).map((b) => join(a, b)));

test.each(['sanity', 'stress', 'starter'])('every expectation of %s holds', (name) => {
  expect(new Set(exactly(scenario(name)).expectations.map(({ verdict }) => verdict))).toEqual(
    new Set(['holds']),
  );
});

describe('sanity', () => {
  const yaml = scenario('sanity');

  test('a bout in the first session', () => {
    // Only the second horror can cost 5. Sanity is by then 50 - 2.5 / 2 on average, so 51.25% fail it.
    const { first_bout } = exactly(yaml).cohorts.ordinary.metrics;
    const { values, shares } = first_bout.distribution;
    expect(shares[values.indexOf(1)] * first_bout.reached).toBeCloseTo((1 / 2) * 0.5125 * (2 / 6), 12);
  });

  test('the chance to break, worked backwards from the last session', () => {
    // Each table gives the chance of breaking from here on, by sanity.
    const table = (chance) => [1, ...faces(99).map(chance)];
    const horror = (pass, fail, next) =>
      table((sanity) => {
        const after = (loss) => next[Math.max(0, sanity - loss)];
        return (sanity / 100) * mean(pass, after) + (1 - sanity / 100) * mean(fail, after);
      });
    let breaks = table(() => 0);
    for (let session = 12; session >= 1; session--) {
      const next = breaks;
      if (session % 4 === 0) {
        const rested = table((sanity) => mean(faces(6), (rest) => next[Math.min(99, sanity + rest)]));
        breaks = horror(
          faces(4),
          pairsOf(10, (a, b) => a + b),
          rested,
        );
      } else {
        const second = horror([1], faces(6), next);
        breaks = horror(
          [0],
          faces(4),
          table((sanity) => (second[sanity] + next[sanity]) / 2),
        );
      }
    }
    const { fragile, ordinary, steady } = exactly(yaml).cohorts;
    expect(fragile.metrics.broken.estimate).toBeCloseTo(breaks[35], 12);
    expect(ordinary.metrics.broken.estimate).toBeCloseTo(breaks[50], 12);
    expect(steady.metrics.broken.estimate).toBeCloseTo(breaks[70], 12);
  });
});

describe('stress', () => {
  const yaml = scenario('stress');

  test('retiring in the first score, on a track of four boxes', () => {
    // The careful resist only at no stress. A cost of 4 or 5 is 4 in 36, and a cost of 0 leaves another try.
    const { careful } = exactly(yaml, { set: { boxes: 4, last_trauma: 1 } }).cohorts;
    const free = 11 / 36;
    const tries = 1 + (3 / 4) * free + (2 / 4) * free ** 2 + (1 / 4) * free ** 3;
    expect(careful.fates.retired[1]).toBeCloseTo((4 / 36) * tries, 12);
  });

  test('a full track empties and leaves a trauma, and the peak is still seen', () => {
    // Two consequences that cost 5 and 4, then nineteen scores of one that costs nothing.
    const dice = [2, 1, 1, 2, 1, 6, ...faces(19).flatMap(() => [1, 6, 6, 1])];
    expect(play(yaml, { cohort: 'bold', dice })).toMatchObject({
      metrics: { traumas: 1, first_trauma: 1, worst_stress: 9, harm: 0 },
      unusedDice: [],
    });
  });

  test.each([
    ['bold', 9],
    ['careful', 6],
  ])('the chance that the %s retire, worked backwards from the last score', (cohort, stopsAt) => {
    const costs = pairsOf(6, (a, b) => 6 - Math.max(a, b));
    // Each table gives the chance of retiring from here on, by traumas and stress.
    const table = (chance) => [0, 1, 2, 3].map((traumas) => faces(9).map((box) => chance(traumas, box - 1)));
    const consequence = (next) =>
      table((traumas, stress) =>
        stress >= stopsAt
          ? next[traumas][stress]
          : mean(costs, (cost) => next[traumas][stress + cost] ?? next[traumas + 1]?.[0] ?? 1),
      );
    let retires = table(() => 0);
    for (let score = 20; score >= 1; score--) {
      const left = [
        table((traumas, stress) => mean(faces(6), (die) => retires[traumas][Math.max(0, stress - die)])),
      ];
      for (const count of faces(4)) left[count] = consequence(left[count - 1]);
      retires = table((traumas, stress) => mean(faces(4), (count) => left[count][traumas][stress]));
    }
    expect(exactly(yaml).cohorts[cohort].metrics.retired.estimate).toBeCloseTo(retires[0][0], 12);
  });
});
