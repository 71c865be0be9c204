// How several files combine: names, `set`, `replace` and hooks.
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';

const BOOKS = {
  'base.yaml': `
params: { bonus: 1 }
kinds: { place: [home] }
state: { log: 0, taint: 1 }
fates: [dead]
rules:
  figure(n): n + bonus
  note(n): log = log * 10 + n
on:
  start: note(1)`,
  'house-rules.yaml': `
use: [./base.yaml]
set: { bonus: 2 }
kinds: { base.place: [altar] }
state: { taint: 2 }
fates: [dead]
replace:
  base.figure: original(n) * 10
on:
  start: note(taint)`,
};

function run(scenario, ...flags) {
  const { run } = project({ ...BOOKS, 'game.yaml': `use: [./house-rules.yaml, ./base.yaml]\n${scenario}` });
  const { stdout, stderr } = run('run', 'game.yaml', '--json', '--no-report', '--characters', '1', ...flags);
  return stdout ? JSON.parse(stdout).cohorts.all.metrics : stderr;
}

test('hooks run in load order, each book sees its own names first, and fates are shared', () => {
  const metrics = run('on: { start: "note(3); end dead" }\nmetrics: { log: { value: log } }');
  expect([metrics.log.estimate, metrics.dead.estimate]).toEqual([123, 1]);
});

test('a param may be a member that has the name of a state', () => {
  const scenario = `
kinds: { part: [log, limb] }
params: { which: log }
metrics: { it: { chance: which == part.log } }`;
  expect([run(scenario).it.estimate, run(scenario, '--set', 'which=limb').it.estimate]).toEqual([1, 0]);
});

test('`maximum` sees the dice of a rule that is one expression, as replaced', () => {
  const scenario = `
rules: { top(dice blow): maximum(blow) }
replace: { figure: original(n) - d4 + 2d6 }
metrics: { it: { value: top(figure(5)) } }`;
  expect(run(scenario).it.estimate).toBe((5 + 2) * 10 - 1 + 12);
});

test('settings and replacements apply in load order, with --set last', () => {
  const scenario = 'replace: { figure: original(n) + 1 }\nmetrics: { it: { value: figure(5) } }';
  expect(run(scenario).it.estimate).toBe(71);
  expect(run(`set: { bonus: 3 }\n${scenario}`).it.estimate).toBe(81);
  expect(run(`set: { bonus: 3 }\n${scenario}`, '--set', 'base.bonus=4').it.estimate).toBe(91);
});

test('a name that two books have needs its long form', () => {
  expect(run('metrics: { it: { value: taint } }')).toContain('could be `base.taint` or `house_rules.taint`');
  expect(run('metrics: { it: { value: house_rules.taint } }').it.estimate).toBe(2);
});

test("members added to another book's kind are members", () => {
  const scenario =
    'state: { n: 0 }\non: { start: "for p in place { n += 1 }" }\nmetrics: { n: { value: n } }';
  expect(run(scenario).n.estimate).toBe(2);
});
