import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf, flagOf } = atTheTable(['deadly_hits']);
const who = { max_hp: 100, base_fort: 3 };

test('a keen rapier with Improved Critical threatens on 15, not 12', () => {
  const both = 'threat_range(18, keen = true, improved_critical = true)';
  expect(numberOf(both)).toBe(15);
  expect(numberOf(both, { set: { threat_ranges_stack: true } })).toBe(12);
  expect(numberOf('threat_range(18)')).toBe(18);
  expect(numberOf('threat_range(20, keen = true)')).toBe(19);
});

test('50 damage at once asks a Fortitude save at DC 15', () => {
  expect(after('damage(49); damage(49)', { who })).toMatchObject({ hp: 2, fate: undefined });
  expect(after('damage(50)', { who, dice: [12] })).toMatchObject({ hp: 50, fate: undefined });
  expect(after('damage(50)', { who, dice: [11] }).fate).toBe('dead');
});

describe('instant kills', () => {
  const BLOW = 'suffer_strike(5, 15, 1d8, threat = 18)';

  test.each([
    ['a save that reaches the damage', [20, 20, 10, 6, 7, 10], undefined],
    ['a save that does not', [20, 20, 10, 6, 7, 9], 'dead'],
    ['a third roll that misses', [20, 20, 9, 6, 7], undefined],
    ['a first die in the threat range', [19, 20, 6, 7], undefined],
    ['a second die in the threat range', [20, 19, 6, 7], undefined],
  ])('%s', (_, dice, fate) => expect(after(BLOW, { who, dice })).toMatchObject({ hp: 87, fate }));

  test('the danger ends with the blow', () => {
    expect(after(`${BLOW}; ${BLOW}`, { who, dice: [20, 20, 10, 6, 7, 10, 12, 5] }).hp).toBe(82);
  });

  test('the odds, with the save and without', () => {
    const blow = 'suffer_strike(5, 15, 7)';
    expectOdds(odds(blow, {}, { who }), { dead: (0.55 * 0.5) / 400 });
    expectOdds(odds(blow, {}, { who, set: { instant_kill_save: false } }), { dead: 0.55 / 400 });
  });

  test('foes die by the same rules', () => {
    const swing = 'slays_outright(strike(5, 15, 7), 3)';
    expect(flagOf(swing, { dice: [20, 20, 10, 10] })).toBe(true);
    expect(flagOf(swing, { dice: [20, 20, 10, 11] })).toBe(false);
    expect(flagOf(swing, { dice: [15] })).toBe(false);
    expect(flagOf('slays_outright(50, 3)', { dice: [11] })).toBe(true);
  });
});

describe('Harm', () => {
  const harmed = (hp, dice, set = {}) => after('suffer_harm(19)', { who: { ...who, hp }, dice, set });

  test('leaves 1d4 hp, or on a save takes half less 1d4', () => {
    expect(harmed(41, [15, 3]).hp).toBe(3);
    expect(harmed(41, [16, 3]).hp).toBe(41 - (20 - 3));
    expect(harmed(41, [3], { harm_allows_save: false }).hp).toBe(3);
  });

  test('never heals', () => expect(harmed(2, [2, 4]).hp).toBe(2));

  test('can be massive damage', () => expect(harmed(60, [2, 4, 2]).fate).toBe('dead'));
});
