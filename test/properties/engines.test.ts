import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createEngine } from '../../src/engines/choose.js';
import { Dice, keyFor } from '../../src/engines/dice.js';
import { pointOffset, rowLength, ROW_TICK } from '../../src/engines/engine.js';
import { interpret, referenceEngine } from '../../src/engines/trace/interpret.js';
import { tellStory } from '../../src/engines/trace/story.js';
import { storyText } from '../../src/engines/trace/text.js';
import { brokenRanges } from '../../src/model/verify.js';
import { ENGINES } from '../engines/models.js';
import { compiledScenarios, hunt } from './scenarios.js';

const CHARACTERS = 21;
const key = keyFor('properties', 'all');

/** Each character's row, less the points after its last tick; or its fault. */
function lives(model, engine, first = 1) {
  const count = CHARACTERS - first + 1;
  const rows = count > 0 ? engine.run(key, first, count) : new Int32Array();
  const cut = (found) =>
    Array.from({ length: found.length / rowLength(model) }, (_, place) => {
      const row = found.subarray(place * rowLength(model));
      const points = model.points.filter((tick) => tick <= row[ROW_TICK]).length;
      return Array.from(row.subarray(0, pointOffset(model, points)));
    });
  if (rows instanceof Int32Array) return cut(rows);
  const before = rows.character > first ? cut(engine.run(key, first, rows.character - first)) : [];
  return [...before, { ...rows }, ...lives(model, engine, rows.character + 1)];
}

function expectPromisesKept(model, character: number) {
  interpret(model, new Dice(key, character), (statement, evaluate) => {
    const [broken] = brokenRanges(model, statement, evaluate);
    if (broken) throw new Error(broken);
  });
}

describe.each([
  ['tame', false],
  ['risky', true],
])('%s random scenarios', (_, risky) => {
  test('every model and every engine gives each character the same life', () => {
    let faults = 0;
    const agree = ({ compiled }) => {
      const [cohort] = compiled.cohorts;
      const [plain, story, sample] = ['plain', 'story', 'sample'].map((purpose) => cohort.model(purpose));
      const expected = lives(plain, referenceEngine(plain));
      expect(lives(story, referenceEngine(story)), 'the story').toEqual(expected);
      expect(lives(sample, referenceEngine(sample)), 'the optimised model').toEqual(expected);
      expect(lives(sample, createEngine(sample, 'js')), 'js').toEqual(expected);
      for (const name of ['scalar', 'scalar, cut small', 'simd', 'simd, cut small', 'simd, all gathered'])
        expect(lives(sample, ENGINES[name](sample)), name).toEqual(expected);

      for (const model of [sample, cohort.model('exact')]) {
        for (const character of [1, 2, 3]) expectPromisesKept(model, character);
      }

      const told = tellStory(compiled, cohort, { seed: 'properties', character: 1 });
      expect(told.fault).toBe(compiled.sites[expected[0].site]?.message);
      if (!told.fault) expect(told.ticks).toHaveLength(expected[0][ROW_TICK] + 1);
      expect(storyText(told)).not.toMatch(/undefined|NaN/);
      if (expected.some((life) => 'site' in life)) faults++;
    };
    fc.assert(fc.property(compiledScenarios(risky), agree), hunt(60));
    if (risky) expect(faults).toBeGreaterThan(3);
  });
});
