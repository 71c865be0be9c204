import { expect, test } from 'vitest';
import { atTheTable } from './at-the-table.js';

const { after, numberOf } = atTheTable(['wounds']);
const pools = (who, set = {}) =>
  ['wound_points', 'mortality_points'].map((pool) => numberOf(pool, { who, set }));

test.each([
  ['fine_size', 2, 1],
  ['diminutive_size', 4, 2],
  ['tiny_size', 8, 4],
  ['small_size', 12, 6],
  ['medium_size', 16, 8],
  ['large_size', 24, 12],
  ['huge_size', 32, 16],
  ['gargantuan_size', 64, 32],
  ['colossal_size', 96, 48],
])('a %s creature with Con +8 has %i and %i', (body_size, wounds, mortality) => {
  expect(pools({ con: 26, body_size })).toEqual([wounds, mortality]);
});

test('pools round down, and hold at least 1', () => {
  expect(pools({ con: 16, body_size: 'small_size' })).toEqual([4, 2]);
  expect(pools({ con: 10 })).toEqual([1, 1]);
  expect(pools({ con: 6 })).toEqual([1, 1]);
});

test('a param switches to the score', () => {
  expect(pools({ con: 14 }, { wounds_from_score: true })).toEqual([28, 14]);
});

test('the undead have wound points alone', () => {
  expect(pools({ con: 18, creature_type: 'corporeal_undead' })).toEqual([12, 0]);
  expect(pools({ wis: 13, creature_type: 'incorporeal_undead' })).toEqual([26, 0]);
  expect(pools({ wis: 13, creature_type: 'natural_undead', body_size: 'large_size' })).toEqual([39, 0]);
  expect(after('damage(12)', { who: { con: 18, creature_type: 'corporeal_undead' } }).fate).toBe('dead');
});

test('damage takes wounds, then mortality, and kills at none', () => {
  const who = { con: 18 };
  expect(pools({ ...who, wound_damage: 5 })).toEqual([3, 4]);
  expect(pools({ ...who, wound_damage: 11 })).toEqual([0, 1]);
  expect(after('damage(5); damage(6)', { who })).toMatchObject({ fate: undefined, wound_damage: 11, hp: 10 });
  expect(after('damage(5); damage(7)', { who }).fate).toBe('dead');
});

test('rest mends them as it would hit points', () => {
  expect(after(['damage(7)', ''], { who: { con: 18, level: 3 } }).wound_damage).toBe(1);
  expect(after(['damage(2)'], { who: { con: 18, level: 3 } }).wound_damage).toBe(0);
});

test('a construct is destroyed at 0 hp', () => {
  const who = { creature_type: 'construct' };
  expect(after('damage(9)', { who })).toMatchObject({ hp: 1, fate: undefined });
  expect(after('damage(10)', { who }).fate).toBe('dead');
});

test('a cohort can keep its hit points', () => {
  expect(after('damage(19)', { who: { uses_wounds: false } })).toMatchObject({ hp: -9, fate: undefined });
});
