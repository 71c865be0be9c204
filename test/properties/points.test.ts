import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { keyFor } from '../../src/engines/dice.js';
import { scenarioFromText } from '../../src/format/files.js';
import { Problems } from '../../src/format/problems.js';
import { settingOf } from '../../src/format/settings.js';
import { compile } from '../../src/model/compile.js';
import { ownLimitsOf, ownModelOf } from '../../src/model/inputs.js';
import { printModel } from '../../src/model/print.js';
import { compilePoint } from '../../src/run/compiling.js';
import { Points } from '../../src/run/points.js';
import { metricsOf } from '../../src/stats/run-outcome.js';
import { figureOf } from '../../src/stats/statistics.js';
import { Tally } from '../../src/stats/tally.js';
import { ENGINES, outcomeOf } from '../engines/models.js';
import { games } from '../parties/games.js';
import { compiledScenarios, hunt } from './scenarios.js';

const figure = fc.oneof(fc.integer({ min: -2, max: 14 }), fc.constantFrom(300, -300, 999_999_999));
const moves = fc.oneof(
  fc.tuple(fc.constantFrom('dc', 'cost[1]', 'cost[3]'), figure),
  fc.tuple(fc.constant('risk'), fc.constantFrom('0%', '0.25%', '40%', '100%')),
);

/** The intervals that rest on a model's limits. With few characters those often matter, and with more they seldom do. */
function intervalsOf(model) {
  return [6, 200].map((count) => {
    const tally = new Tally(model);
    if (tally.sample(ENGINES.scalar(model), keyFor('1', 'all'), 1, count)) return 'a fault';
    return metricsOf({ model, outcome: tally.outcome() }).map((metric) =>
      ['estimate', { percentile: 50 }, { percentile: 99 }].map(
        (statistic) => figureOf(metric, statistic, 'sample').interval,
      ),
    );
  });
}

test.each([false, true])('a point is compiled as its own run would be (risky: %s)', (risky) => {
  let shared = 0;
  const agree = ({ compiled: base }, settings) => {
    const points = new Points({ whole: base.scenario }, base);
    points.shareFigures(() => true);
    for (const [name, value] of settings) {
      const set = [settingOf(name, value)];
      const [found, wanted] = [() => points.at(set).here(), () => compile(base.scenario, set)].map((make) =>
        new Problems().attempt(make),
      );
      expect(!found).toBe(!wanted);
      if (!wanted) continue;
      expect(found.params).toEqual(wanted.params);
      const [[cohort], [alone]] = [found.cohorts, wanted.cohorts];
      const [model, own] = [cohort.model('sample'), alone.model('sample')];
      expect(printModel(ownModelOf(model))).toBe(printModel(own));
      expect(printModel(cohort.model('exact'))).toBe(printModel(alone.model('exact')));
      expect(cohort.influences()).toEqual(alone.influences());
      if (!model.inputs?.length) continue;
      shared++;
      expect(intervalsOf(model)).toEqual(intervalsOf(own));
      const lives = outcomeOf(own, ENGINES.scalar(own), 1, 21);
      for (const engine of ['js', 'scalar', 'simd'])
        expect(outcomeOf(model, ENGINES[engine](model), 1, 21), engine).toEqual(lives);
    }
  };
  fc.assert(
    fc.property(compiledScenarios(risky), fc.array(moves, { minLength: 3, maxLength: 3 }), agree),
    hunt(25),
  );
  expect(shared).toBeGreaterThan(8);
});

const livesOf = ({ cohorts: [{ model }] }) =>
  outcomeOf(model('sample'), ENGINES.scalar(model('sample')), 1, 21);
/** A fault's number depends on the order in which code was lowered. */
const faultsAlike = (lives) => JSON.stringify(lives, (key, part) => (key === 'site' ? undefined : part));

/** Gives how many of the moves were served by choices. */
function agreeOnChoices(base, moves: [string, string][]): number {
  const metrics = base.scenario.metrics.map(({ name }) => name.text);
  const studied = { whole: base.scenario, part: { cohorts: [base.cohorts[0].name], metrics } };
  const points = new Points(studied, base);
  const settings = moves.map(([name, value]) => [settingOf(name, value)]);
  points.foresee(settings);
  points.shareFigures(() => true);
  points.shareChoices();
  return settings.filter((set, index) => {
    const [found, wanted] = [() => points.at(set).here(), () => compilePoint(studied, set)].map((make) =>
      new Problems().attempt(make),
    );
    expect(!found, `${moves[index]}`).toBe(!wanted);
    if (wanted) {
      expect(faultsAlike(livesOf(found)), `${moves[index]}`).toBe(faultsAlike(livesOf(wanted)));
      const [ours, theirs] = [found, wanted].map(({ cohorts }) => intervalsOf(cohorts[0].model('sample')));
      expect(ours, `${moves[index]}`).toEqual(theirs);
    }
    return found?.cohorts[0].model('sample').inputs?.length && !/^-?\d+%?$/.test(moves[index][1]);
  }).length;
}

test.each([false, true])(
  'a flag or a formula that is one of some choices plays as it does alone (risky: %s)',
  (risky) => {
    const moves = Object.entries({
      hard: ['false'],
      gain: ['1d2 + 1', 'max(0, 1d2 - 1)'],
      dc: ['0', '12'],
      'cost[2]': ['1', '-1'],
    });
    let shared = 0;
    const agree = ({ compiled }) =>
      void (shared += agreeOnChoices(
        compiled,
        moves.flatMap(([name, values]) => values.map((value) => [name, value])),
      ));
    fc.assert(fc.property(compiledScenarios(risky), agree), hunt(15));
    expect(shared).toBeGreaterThan(5);
  },
);

test.each([false, true])('so it does in a party (conditions and summons: %s)', (isLively) => {
  let shared = 0;
  const agree = ({ game }) => {
    // A param that a starting value or a bound reads is seldom a choice.
    const yaml = stringify({
      ...game,
      state: { ...game.state, spare: '0', b: { start: '0', min: '0', max: '4' } },
    });
    const base = new Problems().attempt(() => compile({ ...scenarioFromText(yaml), booksOnly: true }));
    fc.pre(!!base);
    const moves = [
      ['gain', 'd2 + 1'],
      ['gain', 'd3'],
      ['dc', '0'],
      ['dc', '2'],
      ['dc', 'd2'],
    ];
    shared += agreeOnChoices(base, moves);
  };
  fc.assert(fc.property(games({ isLively }), agree), hunt(8));
  expect(shared).toBeGreaterThan(2);
});

test.each([false, true])('cohorts that share their code play as each does alone (risky: %s)', (risky) => {
  let shared = 0;
  const agree = ({ yaml }, key) => {
    const file = parse(yaml);
    const withEach = (values) =>
      new Problems().attempt(() => {
        const population = { all: { ...file.population.all, each: { [key]: values } } };
        return compile({ ...scenarioFromText(stringify({ ...file, population })), booksOnly: true });
      });
    const values = [0, 1, 2, 3, 4, 6, 9, 13, 40];
    const [together, apart] = [withEach(values), values.map((value) => withEach([value]))];
    expect(!together).toBe(apart.includes(undefined));
    for (const [index, cohort] of together?.cohorts.entries() ?? []) {
      const [model, own] = [cohort.model('sample'), apart[index].cohorts[0].model('sample')];
      expect(faultsAlike(livesOf({ cohorts: [cohort] }))).toBe(faultsAlike(livesOf(apart[index])));
      expect(ownLimitsOf(model)).toEqual(ownLimitsOf(own));
      expect(intervalsOf(model)).toEqual(intervalsOf(own));
      expect([...cohort.influences()]).toEqual(
        expect.arrayContaining([...apart[index].cohorts[0].influences()]),
      );
      if (model.inputs?.length) shared++;
    }
  };
  fc.assert(fc.property(compiledScenarios(risky), fc.constantFrom('dc', 'days', 'cost[1]'), agree), hunt(20));
  expect(shared).toBeGreaterThan(8);
});
