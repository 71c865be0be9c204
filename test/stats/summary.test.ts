import { describe, expect, it } from 'vitest';
import { exactly, sampled } from '../support/odds.js';

const rolling = (dice: string, rest: string) => `state: { roll: 0 }\non: { start: roll = ${dice} }\n${rest}`;

describe('a result', () => {
  it('takes as a quantile the smallest value whose cumulative share reaches it, despite rounding', () => {
    const { roll } = exactly(rolling('d100', 'metrics: { roll: { value: roll } }')).cohorts.all.metrics;
    expect(roll.quantiles).toEqual({
      p1: 1,
      p5: 5,
      p10: 10,
      p25: 25,
      p50: 50,
      p75: 75,
      p90: 90,
      p95: 95,
      p99: 99,
    });
    expect(roll.interval).toEqual([roll.estimate, roll.estimate]);
  });

  it('follows fates, firsts and means over time', () => {
    const { all } = exactly(`
      state: { days: 0 }
      fates: [dead]
      regime: [{ for: 2, exposure: ['if d2 == 1 { end dead }; days += 1'] }]
      metrics: { days: { value: days }, second: { first: days == 2 } }
    `).cohorts;
    expect(all).toMatchObject({ ended: 0.75, ticks: [0, 1, 2], fates: { dead: [0, 0.5, 0.75] } });
    expect(all.metrics.days.course!.estimate).toEqual([0, 0.5, 0.75]);
    expect(all.metrics.second).toMatchObject({ estimate: 2, reached: 0.25 });
    expect(all.metrics.dead).toMatchObject({ kind: 'chance', fate: true, estimate: 0.75 });
  });

  it('warns of what nobody reached or counts toward, and gives it no figure', () => {
    const metrics = 'metrics: { never: { first: roll > 6 }, nobody: { value: roll, among: roll > 6 } }';
    const result = sampled(rolling('d6', metrics));
    expect(result.warnings).toEqual([
      'No character reached `never`.',
      'No character counts toward `nobody`.',
    ]);
    expect(result.cohorts.all.metrics.never).toMatchObject({ estimate: null, interval: null, reached: 0 });
  });

  it('says so when a distribution has too many values to keep apart', () => {
    const result = sampled(rolling('d1000000', 'metrics: { roll: { value: roll } }'), { characters: 60_000 });
    // A million values make 31,251 bins of 32, and 60,000 rolls fill some 38,000 bins of 16.
    expect(result.cohorts.all.metrics.roll.distribution!.width).toBe(32);
    expect(result.warnings).toEqual([expect.stringContaining('rounded down, by under 32')]);
  });

  it('breaks a metric down by a starting value', () => {
    const { by } = exactly(`
      state: { con: 0, hp: 0 }
      population: { pc: { con: 'max(2, d4)', hp: con + d2 } }
      metrics: { hp: { value: hp, by: con } }
    `).cohorts.pc.metrics.hp;
    expect(by).toMatchObject({
      name: 'con',
      groups: [
        { value: 2, share: 0.5, estimate: 3.5 },
        { value: 3, share: 0.25, estimate: 4.5 },
        { value: 4, share: 0.25, estimate: 5.5 },
      ],
    });
  });

  it('names the params and assumptions that matter, and no others', () => {
    const result = sampled(`
      params: { sides: { default: 6, assumed: true }, idle: { default: 3, assumed: true } }
      state: { roll: 0, other: 0 }
      on: { start: roll = d(sides); other = idle }
      metrics: { constructor: { value: roll }, __proto__: { value: roll } }
    `);
    expect(result.params.map(({ matters }) => matters)).toEqual([true, false]);
    expect(result.assumed.map(({ name }) => name)).toEqual(['sides']);
    expect(Object.keys(result.cohorts.all.metrics)).toEqual(['constructor', '__proto__']);
  });
});

describe('verdicts on a d20', () => {
  const lines = [
    ['hit < 35%', 'holds', 'holds'],
    ['hit > 35%', 'fails', 'fails'],
    ['hit <= 30%', 'holds', 'undecided'],
    ['hit < 30%', 'fails', 'undecided'],
    ['hit between 25% and 35%', 'holds', 'holds'],
    ['hit between 10% and 20%', 'fails', 'fails'],
    ['hit > crit', 'holds', 'holds'],
    ['roll < high', 'holds', 'holds'],
    ['roll >= 10.5', 'holds', 'undecided'],
    ['roll.sd between 5.5 and 6', 'holds', 'holds'],
    ['roll.sd > 6', 'fails', 'fails'],
    ['roll.p33 between 7 and 7', 'holds', 'holds'],
    ['roll.p33 < 7', 'fails', 'fails'],
    ['roll.median <= 10', 'holds', 'undecided'],
    ['high.reached < 31.5%', 'holds', 'holds'],
    ['crit <= 0', 'fails', 'fails'],
    ['nobody < 5', 'fails', 'undecided'],
  ];
  const scenario = (expected: string[]) =>
    rolling(
      'd20',
      `metrics:
        hit: { chance: roll > 14 }
        crit: { chance: roll == 20 }
        roll: { value: roll }
        high: { value: roll, among: roll > 14 }
        nobody: { value: roll, among: roll > 20 }\nexpect: ${JSON.stringify(expected)}`,
    );
  const all = scenario(lines.map(([line]) => line));

  it('are right when exact, and when sampled are right or undecided', () => {
    const [exact, sample] = [exactly(all), sampled(all, { characters: 50_000 })].map(
      (each) => each.expectations,
    );
    expect(lines.map(([line], place) => [line, exact[place].verdict, sample[place].verdict])).toEqual(lines);
  });

  it('say about how many characters would settle them', () => {
    const close = scenario(['hit < 33%']);
    const [{ verdict, charactersNeeded }] = sampled(close, { characters: 500 }).expectations;
    expect(verdict).toBe('undecided');
    expect(sampled(close, { characters: 4 * charactersNeeded! }).expectations[0].verdict).toBe('holds');
    expect(charactersNeeded).toBeLessThan(100_000);
  });
});
