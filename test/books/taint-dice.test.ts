import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds, times } from './at-the-table.js';

describe('madness dice', () => {
  const { after, odds, numberOf, flagOf } = atTheTable(['madness_dice']);

  test('the check takes the lowest of one d20 more than the madness', () => {
    expect(after('trauma(15)', { who: { madness: 2 }, dice: [19, 15, 20] }).madness).toBe(2);
    expect(after('trauma(15)', { who: { madness: 2 }, dice: [19, 14, 20] }).madness).toBe(3);
    const found = odds(
      'trauma(15)',
      { held: { chance: 'madness == 3' } },
      { who: { madness: 3, base_will: 8 } },
    );
    expectOdds(found, { held: 0.7 ** 4 });
  });

  test('no result is automatic', () => {
    expect(after('trauma(21)', { dice: [20] }).madness).toBe(1);
    expect(after('trauma(10)', { who: { base_will: 9 }, dice: [1] }).madness).toBe(0);
  });

  test('a pool may be of any size', () => {
    expect(after('trauma(15)', { who: { madness: 300 }, dice: times(301, 15) }).madness).toBe(300);
  });

  test.each([
    [15, 'no_breakdown'],
    [14, 'one_action_lost'],
    [11, 'one_action_lost'],
    [10, 'two_actions_lost'],
    [6, 'two_actions_lost'],
    [5, 'left_helpless'],
  ])('a %i against DC 15 is %s', (die, result) => {
    expect(after('trauma(15)', { dice: [die] })).toMatchObject({
      last_breakdown: result,
      [`breakdowns[${result}]`]: 1,
    });
  });

  test.each([
    ['friend_killed', 'low_stress', 10],
    ['gruesome_death', 'mild_stress', 15],
    ['murder', 'moderate_stress', 20],
    ['vast_destruction', 'high_stress', 25],
    ['cosmic_horror', 'extreme_stress', 30],
  ])('%s and a trigger under %s are DC %i', (ordeal, stress, dc) => {
    const who = { base_will: dc - 10 };
    expect([10, 9].map((die) => after(`undergo(${ordeal})`, { who, dice: [die] }).madness)).toEqual([0, 1]);
    const triggered = (die) =>
      flagOf(`trigger_derangement(${stress})`, { who: { ...who, madness: 2 }, dice: [die] });
    expect([10, 9].map(triggered)).toEqual([false, true]);
  });

  test('one die is too few for a derangement', () => {
    expect(flagOf('trigger_derangement(extreme_stress)', { who: { madness: 1 } })).toBe(false);
  });

  test('derangements are worth 2, 4 and 6 dice, and must fit', () => {
    const code = 'take_derangement(fugue); take_derangement(paranoia); take_derangement(phobia)';
    expect(after(code, { who: { madness: 12 } }).derangement_value).toBe(12);
    expect(after(code, { who: { madness: 9 } })).toMatchObject({
      derangement_value: 8,
      'deranged[paranoia]': false,
    });
  });

  test('left to chance, they follow the dice up and down', () => {
    const metrics = { value: { value: 'derangement_value' }, paranoid: { chance: 'deranged[paranoia]' } };
    // Ten mild ones and six moderate ones fit in 5 dice, and a moderate one fits only as the first.
    expectOdds(odds('settle_derangements', metrics, { who: { madness: 5 } }), { value: 4, paranoid: 1 / 16 });
    const code = 'take_derangement(paranoia); madness = 3; settle_derangements';
    expectOdds(odds(code, metrics, { who: { madness: 4 } }), { value: 2, paranoid: 0 });
  });

  test('the dice cap the rank of FX', () => {
    expect(numberOf('fx_rank_cap', { who: { madness: 3 } })).toBe(3);
    expect(numberOf('fx_rank_cap', { who: { madness: 3 }, set: { fx_ranks_per_die: 5 } })).toBe(15);
  });

  test.each([
    ['therapy', 7],
    ['quiet_rest', 30],
  ])('%s removes a die in %i days, and any trauma check starts it over', (rule, days) => {
    const who = { madness: 1 };
    const nearly = `repeat ${days - 1} { ${rule} }`;
    expect(after(`${nearly}; ${rule}`, { who }).madness).toBe(0);
    expect(after(`${nearly}; trauma(10); ${nearly}`, { who, dice: [20, 20] }).madness).toBe(1);
  });

  test('in a harsher game, rest alone does nothing', () => {
    expect(
      after('repeat 90 { quiet_rest }', { who: { madness: 1 }, set: { quiet_rest_cures: false } }).madness,
    ).toBe(1);
  });
});

describe('mutation dice', () => {
  const { after, odds, numberOf } = atTheTable(['mutation_dice']);

  test('a mutagen is a Fortitude check with no automatic results', () => {
    const mean = (code, who) => odds(code, { dice: { value: 'mutation' } }, { who });
    expectOdds(mean('mutagen(mild_mutagen_dc)', { base_fort: 2, con: 14 }), { dice: 0.25 });
    expectOdds(mean('mutagen(mild_mutagen_dc)', { base_fort: 9 }), { dice: 0 });
    expectOdds(mean('mutagen(intense_mutagen_dc)', { base_fort: 9 }), { dice: 1 });
  });

  test('drawbacks are worth the dice, and changes of looks make one mutation', () => {
    const who = { mutation: 5, disfigurement: 3 };
    expect(numberOf('mutation_drawback_value', { who })).toBe(5);
    expect(numberOf('separate_mutations', { who })).toBe(3);
    expect(after('repeat 4 { disfigure }', { who }).disfigurement).toBe(5);
  });

  test('dice go one for one, or never but with the body', () => {
    const who = { mutation: 5, disfigurement: 4 };
    const set = { mutation_curable: false };
    expect(after('regrowth(2)', { who })).toMatchObject({ mutation: 3, disfigurement: 3 });
    expect(after('regrowth(9)', { who }).mutation).toBe(0);
    expect(after('regrowth(2)', { who, set }).mutation).toBe(5);
    expect(after('new_body', { who, set }).mutation).toBe(0);
  });
});

describe('corruption dice', () => {
  const { after, odds, numberOf, flagOf } = atTheTable(['corruption_dice']);

  test('an evil deed adds a die and a noble one removes one, with no credit in advance', () => {
    expect(after('noble_deed; repeat 3 { evil_deed }; noble_deed')).toMatchObject({
      corruption: 2,
      evil_deeds: 3,
      noble_deeds: 2,
    });
  });

  test('the first die swaps holy FX for unholy, and each is a point of drawback', () => {
    expect(flagOf('holy_fx_allowed and not unholy_fx_allowed')).toBe(true);
    expect(flagOf('unholy_fx_allowed and not holy_fx_allowed', { who: { corruption: 1 } })).toBe(true);
    expect(numberOf('corruption_drawback_value', { who: { corruption: 4 } })).toBe(4);
  });

  test('each die makes the next deed likelier', () => {
    const found = odds('repeat 2 { temptation }', { dice: { value: 'corruption' } });
    expectOdds(found, { dice: 0.1 + 0.9 * 0.1 + 0.1 * 0.2 });
  });

  test('corruption holds back a noble deed, unless a hero point is spent', () => {
    const who = { corruption: 3 };
    expect(after('chance_to_atone', { who, dice: [31] }).corruption).toBe(2);
    expect(after('chance_to_atone', { who, dice: [30] }).corruption).toBe(3);
    expect(after('chance_to_atone', { who: { ...who, hero_points: 1 }, dice: [30] })).toMatchObject({
      corruption: 2,
      hero_points: 0,
    });
  });
});
