import { expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, flagOf } = atTheTable(['dying']);

test.each([
  [{ con: 18 }, -4, -18],
  [{ con: 18, toughness: true }, -5, -19],
  [{ con: 6 }, 0, -8],
  [{ con: 10 }, 0, -10],
  [{ con: 18, 'ability_damage[con]': 4 }, -2, -14],
])('%j is awake down to %i and dead at %i', (who, awake, dead) => {
  expect(flagOf('disabled', { who: { ...who, hp: awake } })).toBe(true);
  expect(flagOf('conscious', { who: { ...who, hp: awake - 1 } })).toBe(false);
  expect(after(`damage(${10 - dead - 1})`, { who }).fate).toBeUndefined();
  expect(after(`damage(${10 - dead})`, { who }).fate).toBe('dead');
});

test('each round a bare 19 stabilises, or 1 hp is lost', () => {
  const who = { hp: -1, con: 18, base_fort: 10 };
  const state = after(['', '', '', ''], { who, dice: [18, 1, 19] }, { clock: 'round' });
  expect(state).toMatchObject({ hp: -3, stable: true });
});

test('nobody bleeds at 0', () => {
  expect(after('bleed_out', { who: { hp: 0 } })).toMatchObject({ hp: 0, stable: false });
});

test('bleeding out from -1 is nine rolls at 10%', () => {
  expectOdds(odds('bleed_out', {}, { who: { hp: -1 } }), { dead: 0.9 ** 9 });
});

test('the bleeding is settled before the night heals', () => {
  expect(after(['damage(18)'], { who: { level: 9 }, dice: [5, 5] }).fate).toBe('dead');
  expect(after(['damage(18)'], { who: { level: 2 }, dice: [5, 20] })).toMatchObject({ hp: -7, stable: true });
});

test('first aid is Heal DC 15, and any healing works', () => {
  const who = { hp: -5 };
  expect(after('first_aid(4)', { who, dice: [11] })).toMatchObject({ hp: -5, stable: true });
  expect(after('first_aid(4)', { who, dice: [10] }).stable).toBe(false);
  expect(after('heal_hp(1); bleed_out', { who })).toMatchObject({ hp: -4, stable: true });
});

test('fresh damage starts the bleeding again', () => {
  expect(after('damage(1); bleed', { who: { hp: -5, stable: true }, dice: [3] })).toMatchObject({
    hp: -7,
    stable: false,
  });
});

test('losing Con can leave a character past the threshold', () => {
  const who = { con: 14, hp: -12, stable: true };
  expect(after('damage_ability(con, 1)', { who }).fate).toBe('dead');
  expect(after('lower_ability(con, 1)', { who }).fate).toBe('dead');
  expect(after('damage_ability(str, 1)', { who }).fate).toBeUndefined();
});
