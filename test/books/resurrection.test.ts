import { expect, test } from 'vitest';
import { atTheTable, expectOdds } from './at-the-table.js';

const { after, odds, numberOf } = atTheTable(['resurrection']);

test.each([
  [{}, 0],
  [{ deaths: 2 }, 8],
  [{ patron: 'death_god' }, -4],
  [{ patron: 'ally_of_death_god' }, -2],
  [{ priest_faith: 'same_faith', priest_cha_bonus: 3 }, -5],
  [{ priest_faith: 'allied_faith', priest_cha_bonus: 3 }, -3],
  [{ priest_faith: 'neutral_faith', priest_cha_bonus: 3 }, 4],
  [{ priest_faith: 'opposed_faith', priest_cha_bonus: 3 }, 8],
  [{ piety: 'pious' }, -2],
  [{ piety: 'impious' }, 4],
  [{ services_done: 'several_services' }, -2],
  [{ services_done: 'numerous_services' }, -4],
  [{ offence_given: 'wronged' }, 4],
  [{ offence_given: 'grievously_wronged' }, 8],
  [{ piety: 'atheist', priest_cha_bonus: 3 }, 12],
  [{ piety: 'atheist', priest_faith: 'opposed_faith' }, 16],
])('%j moves DC 8 by %i', (who, modifier) => expect(numberOf('raise_dc', { who })).toBe(8 + modifier));

test('the raised go on whole, and the check adds Diplomacy and Cha', () => {
  const death = 'damage_ability(str, 3); damage(30)';
  const who = { diplomacy: 2, cha: 12 };
  expect(after(death, { who, dice: [5] })).toMatchObject({
    fate: undefined,
    deaths: 1,
    hp: 10,
    'ability_damage[str]': 0,
  });
  expect(after(death, { who, dice: [4] })).toMatchObject({ fate: 'dead', deaths: 1 });
});

test('each death is harder, and no natural 20 helps', () => {
  expectOdds(odds('repeat 3 { perish }', {}), { dead: 1 - 0.65 * 0.45 * 0.25 });
  expect(after('perish', { who: { deaths: 4 }, dice: [20] }).fate).toBe('dead');
});

test('an enemy faith has no chance, nor a body with no Con left', () => {
  expect(after('perish', { who: { priest_faith: 'enemy_faith', diplomacy: 50 } }).fate).toBe('dead');
  expect(after('lower_ability(con, 10)', { who: { diplomacy: 50 } }).fate).toBe('dead');
});
