import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf } = atTheTable(['purity_taint'], { 'core.source': ['altar', 'idol'] });
const TAINT = 'points[tainted]';
const ALTAR = 'linger(tainted, altar)';
const taintAfter = (script, scene?) => after(script, scene)[TAINT];

describe('gaining points', () => {
  test.each([
    ['linger(tainted, altar)', 10 - 2],
    ['linger(tainted, altar, extra_dc = 4)', 14 - 2],
    ['keep_company(tainted, idol, 9, cha_bonus = 3)', 10 + 4 + 3 - 5],
    ['targeted(tainted, 18)', 18 - 5],
    ['cast(tainted, 4)', 10 + 4 - 3 - 5],
    ['cast(tainted, 4, caster_level = 1)', 10 + 4 - 1 - 5],
    ['drained(16)', 16 - 2],
  ])('%s is resisted on a %i, with Fortitude +2 and Will +5', (code, needed) => {
    const who = { level: 3, base_fort: 2, base_will: 5 };
    expect(taintAfter(code, { who, dice: [needed] })).toBe(0);
    expect(after(code, { who, dice: [needed - 1] })).toMatchObject({ [TAINT]: 1, 'points[pure]': 0 });
  });

  test('each day in a row adds 5, and a day away starts over', () => {
    expect(taintAfter([ALTAR, ALTAR, ALTAR], { dice: [10, 15, 19] })).toBe(1);
    expect(taintAfter([ALTAR, ALTAR, '', ALTAR, ALTAR], { dice: [10, 15, 10, 15] })).toBe(0);
    expectOdds(odds([ALTAR, ALTAR], { taint: { value: TAINT } }), { taint: 1 - 0.55 * 0.3 });
  });

  test('a source has one save a day, and its own run of days for each force', () => {
    const days = [`${ALTAR}; ${ALTAR}`, `${ALTAR}; linger(tainted, idol); linger(pure, altar)`];
    expect(after(days, { dice: [10, 15, 10, 10] })).toMatchObject({ [TAINT]: 0, 'points[pure]': 0 });
  });

  test('one failure spends a source, even when an absorber took the point', () => {
    expect(taintAfter([ALTAR, ALTAR, '', ALTAR], { dice: [2] })).toBe(1);
    expect(taintAfter([`carry_absorber(tainted); ${ALTAR}`, ALTAR], { dice: [2] })).toBe(0);
  });

  test('lead stops an object only if it is airtight, and never a creature', () => {
    expect(taintAfter(`case_in_lead(altar); ${ALTAR}`)).toBe(0);
    expect(taintAfter(`case_in_lead(altar, airtight = false); ${ALTAR}`, { dice: [2] })).toBe(1);
    expect(taintAfter('case_in_lead(idol); keep_company(tainted, idol, 2)', { dice: [2] })).toBe(1);
  });
});

describe('absorbers', () => {
  test('one takes five points of its own force, for 100 gp', () => {
    const code = 'carry_absorber(tainted); targeted(pure, 15); repeat 6 { targeted(tainted, 15) }';
    expect(after(code, { dice: Array(7).fill(2) })).toMatchObject({
      [TAINT]: 1,
      'points[pure]': 1,
      gold_spent: 100,
    });
  });

  test('spares cost gold and add nothing', () => {
    expect(after('carry_absorber(pure); carry_absorber(pure, pieces = 3)')).toMatchObject({
      'absorber_charges[pure]': 5,
      gold_spent: 400,
    });
  });

  test('an invitation gets past the absorber and burns it out', () => {
    expect(after('carry_absorber(pure); carry_absorber(tainted); invite(tainted)')).toMatchObject({
      [TAINT]: 1,
      'absorber_charges[tainted]': 0,
      'absorber_charges[pure]': 5,
    });
  });
});

describe('cleansing', () => {
  const who = { [TAINT]: 20 };

  test.each([
    ['atonement', 9, 0],
    ['heal', 17, 1],
    ['remove_curse', 19, 1],
    ['remove_disease', 19, 1],
    ['restoration', 18, 1],
    ['greater_restoration', 9, 0],
  ])('%s at caster level 11 takes 20 to %i, and stops at %i', (spell, left, floor) => {
    const code = `cleanse(tainted, ${spell}, 11)`;
    expect(taintAfter(code, { who })).toBe(left);
    expect(taintAfter(code, { who: { [TAINT]: 1 } })).toBe(floor);
    expect(taintAfter(code)).toBe(0);
  });

  test("the caster's own score is a floor, which never raises anyone", () => {
    expect(taintAfter('cleanse(tainted, atonement, 20, caster_points = 6)', { who })).toBe(6);
    expect(taintAfter('cleanse(tainted, atonement, 20, caster_points = 30)', { who })).toBe(20);
  });

  test('each spell works once a day', () => {
    const curse = 'cleanse(tainted, remove_curse, 5)';
    expect(taintAfter([`${curse}; ${curse}; cleanse(tainted, remove_disease, 5)`, curse], { who })).toBe(17);
  });

  test('an exposure earlier that day stops it, even from a spent source', () => {
    const curse = 'cleanse(tainted, remove_curse, 5)';
    expect(taintAfter([ALTAR, `${ALTAR}; ${curse}`], { who, dice: [2] })).toBe(21);
    expect(taintAfter([ALTAR, `${curse}; ${ALTAR}`], { who, dice: [2] })).toBe(20);
    expect(taintAfter(`linger(pure, altar); targeted(tainted, 5); ${curse}`, { who, dice: [9, 9] })).toBe(19);
  });

  test('an atonement costs a quest and 500 XP', () => {
    expect(after('cleanse(tainted, atonement, 9)', { who })).toMatchObject({
      xp_spent: 500,
      atonement_quests: 1,
    });
  });

  test('retreats and rituals reach 0 and go no lower', () => {
    expect(taintAfter('repeat 3 { retreat(tainted) }', { who })).toBe(17);
    expect(taintAfter('repeat 21 { retreat(tainted) }', { who })).toBe(0);
    expect(after('phyle_ritual(tainted, 25, gold = 300, xp = 40)', { who })).toMatchObject({
      [TAINT]: 0,
      gold_spent: 300,
      xp_spent: 40,
    });
  });
});

test('the modifier is the score over the level, and adds to spell DCs of that force', () => {
  const who = { level: 4, [TAINT]: 11 };
  expect(numberOf('force_spell_dc(tainted, 15)', { who })).toBe(17);
  expect(numberOf('force_spell_dc(pure, 15)', { who })).toBe(15);
});
