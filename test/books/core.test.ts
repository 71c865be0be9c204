import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf, flagOf } = atTheTable(['core']);

describe('abilities', () => {
  test.each([
    [1, -5],
    [9, -1],
    [10, 0],
    [11, 0],
    [18, 4],
  ])('a score of %i gives %i', (score, modifier) => expect(numberOf(`modifier(${score})`)).toBe(modifier));

  test('each score is its own, less its damage, and never below 0', () => {
    const who = { str: 11, dex: 12, con: 13, int: 14, wis: 15, cha: 16, 'ability_damage[int]': 20 };
    const scores = ['str', 'dex', 'con', 'int', 'wis', 'cha'].map((which) =>
      numberOf(`score(${which})`, { who }),
    );
    expect(scores).toEqual([11, 12, 13, 0, 15, 16]);
  });

  test.each([
    ['fort', 'con'],
    ['reflex', 'dex'],
    ['will', 'wis'],
  ])('%s follows the current %s', (save, ability) => {
    expect(
      numberOf(save, { who: { [`base_${save}`]: 3, [ability]: 18, [`ability_damage[${ability}]`]: 3 } }),
    ).toBe(5);
  });

  test.each([
    [1, 2, 0],
    [6, 5, 2],
    [20, 12, 6],
  ])('at level %i a good save is %i and a poor one %i', (level, good, poor) => {
    expect([numberOf('good_save', { who: { level } }), numberOf('poor_save', { who: { level } })]).toEqual([
      good,
      poor,
    ]);
  });

  test('ageing costs 1, 2, then 3, and then no more', () => {
    const scores = [1, 2, 3, 4].map((steps) => after(`repeat ${steps} { grow_older }`));
    expect(scores.map(({ str, dex, con, int }) => [str, dex, con, int])).toEqual([
      [9, 9, 9, 10],
      [7, 7, 7, 10],
      [4, 4, 4, 10],
      [4, 4, 4, 10],
    ]);
    expect(after('grow_older', { who: { con: 1 } }).fate).toBe('dead');
  });
});

describe('the d20', () => {
  test.each([
    ['save(3, 15)', 12, true],
    ['save(3, 15)', 11, false],
    ['save(0, 99)', 20, true],
    ['save(99, 0)', 1, false],
    ['attack(3, 15)', 12, true],
    ['attack(3, 15)', 11, false],
    ['attack(0, 99)', 20, true],
    ['attack(99, 0)', 1, false],
    ['check(3, 15)', 12, true],
    ['check(0, 21)', 20, false],
    ['check(9, 10)', 1, true],
    ['dispel_check(7, 5)', 9, true],
    ['dispel_check(7, 5)', 8, false],
    ['dispel_check(15, 5)', 5, false],
  ])('%s on a %i is %s', (code, die, success) => expect(flagOf(code, { dice: [die] })).toBe(success));

  test.each([
    ['3, 15', 9, -3],
    ['0, 30', 20, 0],
    ['5, 10', 20, 15],
    ['30, 10', 1, -1],
    ['0, 15', 1, -14],
  ])('save_margin(%s) on a %i is %i', (given, die, margin) => {
    expect(after(`hp = save_margin(${given})`, { dice: [die] })).toMatchObject({ hp: margin, natural: die });
  });

  test('a new save_margin changes saves, and a new save changes neither checks nor attacks', () => {
    expect(after('if save(0, 99) { hp = 1 }', {}, { replace: { 'core.save_margin': '0' } }).hp).toBe(1);
    const rolls = 'if check(0, 10) or attack(0, 10) { hp = 1 }';
    expect(after(rolls, { dice: [2, 2] }, { replace: { 'core.save': 'true' } }).hp).toBe(10);
  });

  test("the character's conditions leave other creatures' rolls alone", () => {
    const replace = { save_adjustment: '-5', check_adjustment: '-5', attack_adjustment: '-5' };
    const own = 'if save(0, 10) or check(0, 10) or attack(0, 10) { hp = 1 }';
    expect(after(own, { dice: [14, 14, 14] }, { replace }).hp).toBe(10);
    const theirs = 'if rival_save(0, 10) and rival_check(0, 10) { suffer_strike(0, 10, 1d6) }';
    expect(after(theirs, { dice: [10, 10, 10, 4] }, { replace }).hp).toBe(6);
  });

  test.each([
    ['0, 0', 1 / 2],
    // Two d20s differ by -2 or more in 190 + 20 + 19 + 18 of 400 ways, and the higher bonus takes the tie.
    ['2, 0', 247 / 400],
    ['0, 2', 153 / 400],
  ])('opposed_check(%s)', (bonuses, won) => {
    expectOdds(odds(`if opposed_check(${bonuses}) { hp = 1 }`, { won: { chance: 'hp == 1' } }), { won });
  });
});

describe('weapons', () => {
  const SWORD = 'strike(5, 15, 1d8 + 2, threat = 19, multiplier = 3)';

  test.each([
    ['a miss', [9], 0],
    ['a hit', [18, 4], 6],
    ['a threat not confirmed', [19, 9, 4], 6],
    ['a critical', [19, 10, 1, 2, 3], 12],
  ])('%s', (_, dice, points) => expect(numberOf(SWORD, { dice })).toBe(points));

  test('a die in the threat range must still hit, and a hit deals at least 1', () => {
    expect(numberOf('strike(0, 25, 1d8, threat = 15)', { dice: [19] })).toBe(0);
    expect(numberOf('strike(0, 5, 1d4 - 3)', { dice: [10, 1] })).toBe(1);
  });

  test('mean damage is the chance to hit, with the criticals on top', () => {
    expectOdds(odds(`hp = ${SWORD}`, { dealt: { value: 'hp' } }), { dealt: 6.5 * (0.55 + 0.1 * 0.55 * 2) });
  });
});

describe('harm and rest', () => {
  test.each([
    [-3, 10, undefined],
    [19, -9, undefined],
    [20, -10, 'dead'],
  ])('%i damage leaves %i hp', (points, hp, fate) =>
    expect(after(`damage(${points})`)).toMatchObject({ hp, fate }),
  );

  test('0 hp is disabled, and less is out cold', () => {
    const states = [1, 0, -1].map((hp) =>
      ['disabled', 'conscious', 'able_to_cast'].map((rule) => flagOf(rule, { who: { hp } })),
    );
    expect(states).toEqual([
      [false, true, true],
      [true, true, true],
      [false, false, false],
    ]);
  });

  test('Con 0 kills, and another score at 0 leaves the character helpless', () => {
    expect(after('damage_ability(con, 9)').fate).toBeUndefined();
    expect(after('damage_ability(con, 10)').fate).toBe('dead');
    expect(after('damage_ability(str, 12); if helpless { hp = 1 }')).toMatchObject({
      hp: 1,
      fate: undefined,
    });
    expect(flagOf('helpless', { who: { 'ability_damage[cha]': 9 } })).toBe(false);
  });

  test('each night heals `level` hp and a point of each ability, up to full', () => {
    const hurt = 'damage(7); damage_ability(str, 1); damage_ability(wis, 3)';
    const who = { level: 3 };
    expect(after([hurt, ''], { who })).toMatchObject({
      hp: 9,
      'ability_damage[str]': 0,
      'ability_damage[wis]': 1,
    });
    expect(after([hurt, '', ''], { who }).hp).toBe(10);
  });
});

describe('typed bonuses', () => {
  test.each([
    ['morale 2, morale 3, morale 1', 3],
    ['morale 2, luck 1', 3],
    ['dodge 1, dodge 1, circumstance 2, circumstance 2, racial 1, racial 1, untyped 1, untyped 1', 10],
    ['morale -1, morale -3, morale -2', -3],
    ['morale 4, morale -1', 3],
  ])('%s come to %i', (bonuses, total) => {
    const code = bonuses.split(', ').map((bonus) => `add_bonus(${bonus.replace(' ', '_bonus, ')})`);
    expect(after(code.join('; ')).total_bonus).toBe(total);
  });

  test('cleared bonuses no longer mask new ones', () => {
    const code =
      'add_bonus(luck_bonus, 5); add_bonus(luck_bonus, -4); clear_bonuses; add_bonus(luck_bonus, 3); add_bonus(luck_bonus, -1)';
    expect(after(code).total_bonus).toBe(2);
  });
});
