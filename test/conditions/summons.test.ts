import { describe, expect, test } from 'vitest';
import { solve } from '../../src/engines/exact/solve.js';
import { everyLife, expectSameOdds } from '../exact/brute-force.js';
import { compiledOf } from '../support/odds.js';
import { play } from '../support/play.js';

/** `log` gains a digit at each `say`. */
const grove = (
  regime,
  {
    more = '',
    wolf = '',
    state = '',
    rules = '',
    metrics = '',
    population = 'grove: { members: { druid: { tag: 1 } } }',
  } = {},
) => `
clock: round
fates: [dead]
state: { log: { start: 0, shared: true }, tag: 0, hp: 2, ${state} }
population: { ${population} }
foes: { wolf: { tag: 2, ${wolf} }, orc: { tag: 3 } }
rules:
  say(digit): log = log * 10 + digit
  speak: say(tag)
  fall: end dead
  ${rules}
regime: ${regime}
metrics: { log: { value: log }, ${metrics} }
${more}`;
const logOf = (yaml) => play(yaml).metrics.log;
const ticks = (count, ...exposures) => `[{ for: ${count}, exposure: [${exposures.join(', ')}] }]`;
const once = (code) => `{ once: '${code}' }`;
const CALL = `{ at: 1, do: summon(wolf) }`;
const sizeOf = (group) => `say(count(true for c in ${group}))`;

describe('groups', () => {
  test('one who is summoned while a `for` works out its order has no key worked out', () => {
    const rules = "key(character c): 'say(c.tag); if c.tag == 1 { summon(wolf) }; return 0'";
    expect(logOf(grove(ticks(1, `'for c in allies by lowest key(c) { say(9) }'`), { rules }))).toBe(19);
  });

  test("one whom a member summons is an ally, and the foes' enemy, and never of the party", () => {
    const groups = ['party', 'allies', 'enemies', 'foes', 'everyone', 'wolf'].map(sizeOf).join('; ');
    const regime = `[{ for: 1, against: { orc: 1 }, exposure: ['summon(wolf, 2)', { who: party, do: '${groups}' }, { who: orc, do: '${sizeOf('enemies')}' }] }]`;
    expect(logOf(grove(regime))).toBe(1311423);
  });

  test.each([
    ['a foe', `{ who: orc, do: summon(wolf) }`, undefined],
    ['`once` code', once('summon(wolf)'), undefined],
    ['the `once` code of a lone character', once('summon(wolf)'), 'druid: '],
  ])("%s summons onto the foes' side", (_, call, population) => {
    const regime = `[{ for: 1, against: { orc: 1 }, exposure: [${call}, { who: wolf, do: '${sizeOf('foes')}; ${sizeOf('allies')}; ${sizeOf('enemies')}' }] }]`;
    expect(logOf(grove(regime, { population }))).toBe(221);
  });

  test('one rule summons onto the side of whoever runs it', () => {
    const regime = `[{ for: 1, against: { orc: 2 }, exposure: [{ who: everyone, do: summon(wolf) }, { who: wolf, do: '${sizeOf('allies')}; say(place)' }] }]`;
    expect(logOf(grove(regime))).toBe(414229);
  });

  test('they keep no run going, and their end is not the party’s', () => {
    const { metrics, fate } = play(grove(ticks(5, `{ who: wolf, do: speak }`, CALL, `{ at: 3, do: fall }`)));
    expect([metrics.log, fate]).toEqual([22, 'all_ended']);
    expect(play(grove(ticks(1, CALL, `{ who: wolf, do: fall }`))).metrics.any_ended).toBe(false);
  });
});

describe('they take the steps that begin after they come', () => {
  test.each([
    [
      'an exposure',
      ticks(1, `{ who: everyone, do: 'speak; summon(wolf)' }`, `{ who: everyone, do: speak }`),
      '',
      112,
    ],
    [
      'a loop',
      ticks(1, once('repeat 2 { for c in everyone { c.speak; if c.tag == 1 { c.summon(wolf) } } }')),
      '',
      112,
    ],
    [
      'a loop in order',
      ticks(1, once('for c in everyone by lowest c.tag { c.speak; c.summon(wolf) }')),
      '',
      1,
    ],
    [
      'a step of hooks',
      ticks(2),
      `on: { round_start: 'speak; if time == 1 { summon(wolf) }', round_end: speak }`,
      1121212,
    ],
  ])('%s', (_, regime, more, log) => expect(logOf(grove(regime, { more }))).toBe(log));

  test('even in the slot of one who has just left', () => {
    const swap = `{ who: everyone, do: 'speak; for w in wolf { w.dismiss }; summon(wolf)' }`;
    expect(logOf(grove(ticks(1, CALL, swap), { wolf: 'most: 1' }))).toBe(1);
  });
});

describe('they come fresh', () => {
  test('with starting values that can read their summoner, and then their `start` hooks', () => {
    const yaml = grove(ticks(1, `'summon(wolf, 2)'`), {
      wolf: 'hp: summoner.tag + d6',
      more: 'on: { start: say(hp) }',
    });
    expect(play(yaml, { dice: [3, 6] }).metrics.log).toBe(247);
  });

  test('a `start` hook can summon, and theirs can too', () => {
    const more = `on: { start: 'speak; if tag == 1 { summon(wolf) } else if tag == 2 { summon(orc, 2) }' }`;
    expect(logOf(grove(ticks(1, `{ who: party, do: '${sizeOf('allies')}' }`), { more }))).toBe(12334);
  });

  test('of a kind that is rolled', () => {
    const yaml = grove(ticks(1, `'summon(roll(foe))'`, `{ who: everyone, do: speak }`));
    expect([1, 2].map((face) => play(yaml, { dice: [face] }).metrics.log)).toEqual([12, 13]);
  });
});

describe('they go', () => {
  const ROLL = `{ who: everyone, do: speak }`;
  test.each([
    [
      'when the phase ends',
      `[{ for: 2, exposure: [${CALL}, ${ROLL}] }, { for: 1, exposure: [${ROLL}] }]`,
      12121,
    ],
    [
      'with the foes who were there',
      ticks(1, `{ against: { orc: 1 }, once: 'druid.summon(wolf); ${sizeOf('wolf')}' }`, ROLL),
      11,
    ],
    [
      'but not with foes who came later',
      ticks(1, CALL, `{ against: { orc: 1 }, once: 'druid.summon(wolf); ${sizeOf('wolf')}' }`, ROLL),
      212,
    ],
    [
      'at their own `dismiss`, where their code stops',
      ticks(1, CALL, `{ who: wolf, do: 'speak; dismiss; speak' }`, ROLL),
      21,
    ],
    [
      "at another's, who can still read them",
      ticks(1, CALL, once('for w in wolf { dismiss(w); w.speak; say(w.tag + 1) }'), ROLL),
      31,
    ],
    [
      'as can a foe',
      `[{ for: 1, against: { orc: 2 }, exposure: [{ who: orc, if: place == 1, do: dismiss }, ${ROLL}] }]`,
      13,
    ],
  ])('%s', (_, regime, log) => expect(logOf(grove(regime))).toBe(log));

  test('and are then `nobody` to state, to those they summoned, and to their conditions', () => {
    const regime = ticks(
      1,
      CALL,
      `{ who: wolf, do: 'druid.pet = me; druid.apply(guarded); summon(orc); dismiss' }`,
      once('if druid.pet == nobody and all(o.summoner == nobody for o in orc) { say(9) }'),
    );
    const more = 'conditions: { guarded: { while: source.hp > 0, on: { cleared: say(source.tag) } } }';
    expect(logOf(grove(regime, { state: 'pet: nobody', more }))).toBe(29);
  });

  test('when a condition that holds them is cleared', () => {
    const more = `conditions: { focused: { lasts: 2, on: { cleared: 'for w in wolf if w.summoner == me { w.dismiss }' } } }`;
    expect(logOf(grove(ticks(3, `{ at: 1, do: 'summon(wolf); apply(focused)' }`, ROLL), { more }))).toBe(
      12121,
    );
  });

  test('and their cards return to a shared deck', () => {
    const more = 'decks: { pack: { shared: true, cards: { ace: 3 } } }';
    const regime = ticks(
      1,
      CALL,
      `{ who: wolf, do: 'deal(pack); dismiss' }`,
      once('shuffle(pack); say(left(pack))'),
    );
    expect(logOf(grove(regime, { more }))).toBe(3);
  });
});

describe('`most`', () => {
  test('stops the run at one more, and is named', () => {
    expect(logOf(grove(ticks(8, 'summon(wolf)')))).toBe(0);
    expect(() => play(grove(ticks(9, 'summon(wolf)')))).toThrow(
      'more than 8 summoned `wolf` at once. Raise its `most`',
    );
  });

  test('counts both sides together, and not the ended', () => {
    expect(() => play(grove(ticks(1, 'summon(wolf)', once('summon(wolf)')), { wolf: 'most: 1' }))).toThrow(
      '`most`',
    );
    expect(
      logOf(grove(ticks(3, 'summon(wolf)', `{ who: wolf, do: 'speak; fall' }`), { wolf: 'most: 1' })),
    ).toBe(222);
  });
});

describe('metrics', () => {
  const wolves = { metrics: 'wolves: { value: count(true for w in wolf) }' };
  test('count none before any is summoned, or once they are dismissed', () => {
    expect(play(grove(ticks(1, `{ if: time > 1, do: summon(wolf) }`), wolves)).metrics.wolves).toBe(0);
    expect(play(grove(ticks(1, 'summon(wolf)', `{ who: wolf, do: dismiss }`), wolves)).metrics.wolves).toBe(
      0,
    );
  });

  test.each(['once', 'do'])('see those who have gone as they last were, until others come: %s', (key) => {
    const waves = (...counts) =>
      `[${counts.map((count) => `{ for: 1, exposure: { ${key}: 'summon(wolf, ${count})' } }`)}]`;
    expect(play(grove(waves(3, 0), wolves)).metrics.wolves).toBe(3);
    expect(play(grove(waves(3, 1), wolves)).metrics.wolves).toBe(1);
  });
});

test.each([
  [grove(ticks(1, 'dismiss')), 'A member cannot be dismissed'],
  [grove(ticks(1, 'summon(wolfe)')), '`wolf`'],
  [grove(ticks(1, `'summon(wolf, hp - 3)'`)), 'negative'],
  [grove(ticks(1, 'summoner = me')), 'cannot be changed'],
  [
    grove(ticks(1, 'call'), { rules: `call: 'summon(wolf); return 1'`, wolf: 'hp: call' }),
    'A starting value cannot summon',
  ],
  [
    grove(ticks(1, 'call'), { rules: `call: 'summon(wolf); return 1'`, metrics: 'x: { value: call }' }),
    'A metric cannot',
  ],
  [grove(ticks(1, 'summon(wolf)'), { wolf: 'most: 0' }), '`most` must be from 1'],
  ['regime: { for: 1, exposure: summon(wolf) }', 'under `foes`'],
])('what cannot be meant is refused: %#', (yaml, words) => expect(() => play(yaml)).toThrow(words));

test('a rule or a state of the same name comes first', () =>
  expect(
    logOf(
      grove(ticks(1, `'summon(4); dismiss; say(summoner)'`), {
        state: 'summoner: 6',
        rules: 'summon(n): say(n + tag)\n  dismiss: speak',
      }),
    ),
  ).toBe(516));

test('exact answers are those of brute force', () => {
  const regime = `[{ for: 2, against: { orc: 1 }, exposure: [
    { chance: 50%, who: everyone, if: 'tag != 2 and count(not w.ended for w in wolf) < 2', do: summon(wolf) },
    ${once('pick c in everyone if c.tag > 1 { if c.tag == 2 and d2 == 1 { c.dismiss } else { c.speak; c.fall } }')}] }, { for: 1 }]`;
  const [cohort] = compiledOf(
    grove(regime, { wolf: 'most: 2', metrics: 'foes: { value: count(f.dead for f in foes) }' }),
  ).cohorts;
  expectSameOdds(solve(cohort.model('exact')), cohort.model('plain'), everyLife(cohort.model('plain')));
});
