import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problems } from '../../src/format/problems.js';
import { settingOf } from '../../src/format/settings.js';
import { compile } from '../../src/model/compile.js';
import { ownModelOf } from '../../src/model/inputs.js';
import { printModel } from '../../src/model/print.js';
import { Points } from '../../src/run/points.js';
import { ENGINES, outcomeOf } from '../engines/models.js';
import { compiledScenarios, hunt } from './scenarios.js';

const figure = fc.oneof(fc.integer({ min: -2, max: 14 }), fc.constantFrom(300, -300, 999_999_999));
const moves = fc.oneof(
  fc.tuple(fc.constantFrom('dc', 'cost[1]', 'cost[3]'), figure),
  fc.tuple(fc.constant('risk'), fc.constantFrom('0%', '0.25%', '40%', '100%')),
);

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
