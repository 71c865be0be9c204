import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dice, keyFor } from '../../src/engines/dice.js';
import { rowLength, ROW_READINGS } from '../../src/engines/engine.js';
import { solve } from '../../src/engines/exact/solve.js';
import { interpret, referenceEngine } from '../../src/engines/trace/interpret.js';
import { tellStory } from '../../src/engines/trace/story.js';
import { storyText } from '../../src/engines/trace/text.js';
import { localName } from '../../src/language/keys.js';
import { brokenRanges } from '../../src/model/verify.js';
import { ENGINES } from '../engines/models.js';
import { everyLife, expectSameOdds } from '../exact/brute-force.js';
import { hunt } from '../properties/scenarios.js';
import { compileGenerated } from '../support/generated.js';
import { games } from './games.js';
import { referee } from './referee.js';

const PARTIES = 9;
const key = keyFor('parties', 'band');

function readings(model, engine) {
  const rows = engine.run(key, 1, PARTIES);
  return Array.from({ length: PARTIES }, (_, place) => {
    const at = (reading: number) => rows[place * rowLength(model) + ROW_READINGS + reading];
    const plans = model.metrics.filter(({ hidden }) => !hidden);
    return Object.fromEntries(
      plans.map(({ name, member, value, counted }) => [
        localName({ name, member }),
        counted === undefined || at(counted) ? at(value) : null,
      ]),
    );
  });
}

/** Those that write out to more than a model may hold are passed over. */
function compiledFrom(yaml: string) {
  try {
    return compileGenerated(yaml);
  } catch (error) {
    fc.pre(!/has over [\d,]+ steps/.test(error.message));
    throw error;
  }
}

const SORTS = [
  ['a party', games()],
  ['a party with conditions, summoning and hands', games({ isLively: true })],
];

test.each(SORTS)('every model and engine plays %s as a referee does', (_, sort) => {
  let [ended, wiped] = [0, 0];
  const agree = ({ game, yaml }) => {
    const compiled = compiledFrom(yaml);
    const [cohort] = compiled.cohorts;
    const expected = Array.from({ length: PARTIES }, (_, place) => referee(game, new Dice(key, place + 1)));
    for (const purpose of ['plain', 'story', 'sample']) {
      const model = cohort.model(purpose);
      expect(readings(model, referenceEngine(model)), purpose).toEqual(expected);
    }
    const sample = cohort.model('sample');
    for (const engine of ['js', 'scalar', 'simd', 'simd, all gathered'])
      expect(readings(sample, ENGINES[engine](sample)), engine).toEqual(expected);
    interpret(sample, new Dice(key, 1), (statement, evaluate) =>
      expect(brokenRanges(sample, statement, evaluate)).toEqual([]),
    );
    expect(storyText(tellStory(compiled, cohort, { seed: 'parties', character: 1 }))).not.toMatch(
      /undefined|NaN/,
    );
    if (expected.some((party) => party.any_ended)) ended++;
    if (expected.some((party) => party['lead.gone'] && party['porter[1].gone'])) wiped++;
  };
  fc.assert(fc.property(sort, agree), hunt(20));
  expect(ended).toBeGreaterThan(3);
  expect(wiped).toBeGreaterThan(0);
});

test.each(SORTS)('the exact engine agrees with every way that %s can go', (_, sort) => {
  let tried = 0;
  const agree = ({ yaml }) => {
    const [cohort] = compiledFrom(yaml).cohorts;
    const lives = everyLife(cohort.model('plain'), 300);
    const solution = lives && solve(cohort.model('exact'), { work: 5_000_000, room: 5_000_000 });
    if (!solution || solution.outcome === 'too large') return;
    expectSameOdds(solution, cohort.model('plain'), lives);
    tried++;
  };
  fc.assert(fc.property(sort, agree), hunt(20));
  expect(tried).toBeGreaterThan(2);
});
