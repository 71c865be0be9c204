// The books that replace damage, death and the d20 must agree, in whichever order a scenario lists them.
import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const BOOKS = ['midnight', 'wounds', 'dying', 'resurrection', 'deadly_hits', 'wild_naturals'];

describe.each([[BOOKS], [BOOKS.toReversed()]])('%j', (books) => {
  const { after, odds } = atTheTable(books);
  const who = { uses_wounds: false };

  test('whoever bleeds to death may be raised, and bleeds no more', () => {
    expect(after(['damage(19)'], { who, dice: [5, 8] })).toMatchObject({
      fate: undefined,
      deaths: 1,
      hp: 10,
    });
    expectOdds(odds('damage(19); bleed_out', {}, { who }), { dead: 0.9 * 0.35 });
  });

  test('one blow kills once, though it is fatal, massive and an instant kill', () => {
    // Each 20 asks for a second die.
    const dice = [20, 5, 20, 5, 15, 8];
    expect(after('suffer_strike(0, 10, 30)', { who, dice })).toMatchObject({ fate: undefined, deaths: 1 });
  });

  test('wounds are subject to massive damage and Harm, and the raised have none', () => {
    const giant = { con: 20, body_size: 'colossal_size' };
    expect(after('damage(50)', { who: giant, dice: [9, 8] })).toMatchObject({ deaths: 1, wound_damage: 0 });
    expect(after('suffer_harm(30)', { who: { con: 20 }, dice: [2, 3] }).wound_damage).toBe(12);
  });

  test('a channeler who burns the last Con may be raised, but the dissolved may not', () => {
    expect(after('cast(10)', { who, dice: [8] })).toMatchObject({ deaths: 1, 'ability_damage[con]': 0 });
    expect(after([''], { who: { taint: 1 } })).toMatchObject({ fate: 'dissolved', deaths: 0 });
  });

  test('a wild 20 reaches the gods and the shadow born, but not the bare stabilising die', () => {
    expect(after('perish', { who: { deaths: 5 }, dice: [20, 3] }).fate).toBeUndefined();
    expect(after('expose(40)', { who: { shadow_born: true }, dice: [20, 3] }).taint).toBe(0);
    expect(after('bleed', { who: { ...who, hp: -1 }, dice: [20] }).stable).toBe(true);
  });
});
