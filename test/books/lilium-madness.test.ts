import { expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf } = atTheTable(['lilium_madness']);

test.each([
  [[18], 0, 0],
  [[17, 1], 1, 0],
  [[14, 1], 1, 0],
  [[13, 50], 0, 1],
  [[9, 50], 0, 1],
  [[8, 50, 50], 0, 2],
  [[3, 1, 2, 3], 0, 3],
])('against DC 18, the dice %j give %i episodes and %i disorders', (dice, episodes, disorders) => {
  expect(after('shock(18)', { dice })).toMatchObject({ episodes, disorders });
});

test('a natural 1 that would have passed is an episode of 1d10 + 4 rounds', () => {
  expect(after('shock(10)', { who: { base_will: 30 }, dice: [1, 7] })).toMatchObject({
    episodes: 1,
    episode_rounds: 11,
  });
});

test('the disorders come up as often as the source says', () => {
  const percent = {
    personality: 10,
    anxiety_disorder: 15,
    psychospecies: 5,
    mood_disorder: 5,
    impulse_control: 5,
    eating_disorder: 5,
    psychosexual: 5,
    other_disorder: 5,
    sleep_disorder: 10,
    substance_abuse: 10,
    somatoform: 5,
    dissociative: 5,
    psychotic: 15,
  };
  const forms = Object.keys(percent);
  const metrics = Object.fromEntries(forms.map((form) => [form, { value: `disorders_of[${form}]` }]));
  expectOdds(
    odds('gain_disorder', metrics),
    Object.fromEntries(forms.map((form) => [form, percent[form] / 100])),
  );
});

test('only an alien mind is a shock, at 10 + half its Hit Dice + Cha', () => {
  expect(numberOf('contact_dc(9, 3)')).toBe(17);
  expect(after('mental_contact(ooze_mind, 9, 3)', { dice: [16, 1] }).episodes).toBe(1);
  expect(after('mental_contact(ordinary_mind, 9, 3)').episodes).toBe(0);
});

test('scenes run from DC 10 to 15, and revelations from 20 to 30', () => {
  const shaken = { shaken: { chance: 'episodes + disorders > 0' } };
  expectOdds(odds('grisly_scene', shaken), { shaken: (12.5 - 1) / 20 });
  expectOdds(odds('revelation', shaken, { who: { base_will: 12 } }), { shaken: (25 - 12 - 1) / 20 });
});

test('magic cures a disorder, and counselling only makes it bearable', () => {
  expect(after('gain_disorder; repeat 2 { restore_sanity }', { dice: [60, 1] })).toMatchObject({
    disorders: 0,
    'disorders_of[sleep_disorder]': 0,
  });
  expect(after('counselling(7)', { who: { disorders: 3 } })).toMatchObject({
    disorders: 3,
    years_counselled: 7,
  });
  expect(numberOf('disorders_lived_with', { who: { disorders: 3, years_counselled: 7 } })).toBe(2);
});
