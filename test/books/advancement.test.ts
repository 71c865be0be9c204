import { describe, expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf, flagOf } = atTheTable(['advancement']);

describe('hit points', () => {
  test.each([
    [4, 2],
    [6, 2],
    [8, 3],
    [10, 3],
    [12, 4],
  ])('a d%i gives %i or more, evenly', (die, least) => {
    const found = odds(`hp = hit_die_roll(${die})`, {
      mean: { value: 'hp' },
      least: { chance: `hp <= ${least}` },
    });
    expectOdds(found, { mean: (least + die) / 2, least: 1 / (die - least + 1) });
  });

  test('level 1 is the whole die, and Con counts at every level', () => {
    expect(numberOf('career_hp(10)', { who: { con: 14 } })).toBe(12);
    const who = { level: 5, con: 14, max_hp: 'career_hp(10)' };
    expectOdds(odds('heal_hp(0)', { hp: { value: 'hp' } }, { who }), { hp: 12 + 4 * 8.5 });
  });

  test('a level gives at least 1', () => {
    expect(after('advance(4)', { who: { con: 3, hp: 5 }, dice: [1] })).toMatchObject({
      level: 2,
      max_hp: 11,
      hp: 6,
    });
  });
});

describe('languages', () => {
  test.each([
    ['true', 2, 2, 2],
    ['false', 4, 2, 2],
    ['true, read = false', 1, 2, 1],
    ['false, speak = false', 2, 1, 2],
  ])('learn_language(%s) costs %i', (given, cost, languages_spoken, languages_read) => {
    const learn = (skill_points) => after(`learn_language(${given})`, { who: { skill_points } });
    expect(learn(cost)).toMatchObject({ skill_points: 0, languages_spoken, languages_read });
    expect(learn(cost - 1)).toMatchObject({ skill_points: cost - 1, languages_spoken: 1, languages_read: 1 });
  });

  test('all but barbarians start able to read what they speak', () => {
    expect(numberOf('languages_read', { who: { languages_spoken: 3 } })).toBe(3);
    expect(numberOf('languages_read', { who: { languages_spoken: 3, barbarian: true } })).toBe(0);
  });
});

describe('weapons', () => {
  const GROUPS = {
    axes: ['battle_axe', 'great_axe', 'halberd', 'hand_axe', 'throwing_axe', 'two_handed_waraxe'],
    hammers_and_picks: ['greatclub', 'heavy_pick', 'light_hammer', 'light_pick', 'warhammer'],
    large_swords: ['falchion', 'great_sword', 'two_handed_bastard_sword'],
  };

  test.each(Object.entries(GROUPS))('one feat teaches all the %s, and nothing else', (group, weapons) => {
    const tests = Object.values(GROUPS)
      .flat()
      .map((weapon) => `${weapons.includes(weapon) ? '' : 'not '}proficient_with(${weapon})`);
    const code = `learn_group(${group}); learn_group(${group}); if ${tests.join(' and ')} { hp = 1 }`;
    expect(after(code, { who: { free_feats: 2 } })).toMatchObject({ hp: 1, free_feats: 1 });
  });

  test('a martial class has every group', () => {
    expect(flagOf('proficient_with(halberd) and knows_group[flails]', { who: { martial_class: true } })).toBe(
      true,
    );
  });

  test('a dire flail needs flails first, and bolas need nothing', () => {
    const knows = (code, weapon, free_feats) =>
      after(`${code}; learn_exotic(${weapon})`, { who: { free_feats } })[`knows_exotic[${weapon}]`];
    expect(knows('learn_group(axes)', 'dire_flail', 2)).toBe(false);
    expect(knows('learn_group(flails)', 'dire_flail', 1)).toBe(false);
    expect(knows('learn_group(flails)', 'dire_flail', 2)).toBe(true);
    expect(knows('learn_group(axes)', 'bolas', 2)).toBe(true);
  });

  test('a bow feat covers the composite form, and not the other length', () => {
    const state = after('take_bow_feat(composite_longbow); take_bow_feat(shortbow)', {
      who: { free_feats: 1 },
    });
    expect(state).toMatchObject({
      'bow_feats[longbow]': 1,
      'bow_feats[composite_longbow]': 1,
      'bow_feats[shortbow]': 0,
    });
  });
});
