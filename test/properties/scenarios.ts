// Random scenarios over the whole format, as YAML.
import fc from 'fast-check';
import { stringify } from 'yaml';
import { compileGenerated } from '../support/generated.js';
import { Choices, knowing, Writer, type Context } from './code.js';

/** Each may call those before it. `calls` are the forms that it adds, and `args` those of its arguments. */
const RULES = [
  {
    signature: 'boost(x, y = a + 1)',
    args: { n: ['x', 'y'], target: ['x'] },
    bodies: ['<n>', 'if <f> { return <n> }; <s>; return <n>'],
    calls: { 'deep n': ['boost(<n>)', 'boost(y = <n>, x = <n>)'] },
  },
  {
    signature: 'tries(colour which, flag keen = false, percentage luck = 10%)',
    args: { k: ['which'], f: ['keen'], p: ['luck'] },
    bodies: ['<f>', '<s>; return <f>', 'repeat <few> { if <f> { return true } }; return false'],
    calls: { 'deep f': ['tries(<k>)', 'tries(<k>, <f>, <p>)'] },
  },
  {
    signature: 'suffer(dice harm, pool cards)',
    args: {
      n: ['harm', 'harm', 'highest(cards)'],
      hand: ['cards', 'cards'],
      'deep s': ['if <f> { return }'],
    },
    bodies: ['<s>; <s>', 'c += harm + count(cards, 2); <s>'],
    calls: { 'deep s': ['suffer(<dice>, <hand>)', 'suffer(d2 + <n>, <dice>)'] },
  },
];

const METRICS = [
  { value: '<n>' },
  { chance: '<f>' },
  { value: 'a' },
  { peak: '<n>' },
  { lowest: '<n>' },
  { first: '<f>' },
  { first: 'b > 1' },
  { ticks: '<f>' },
  { count: 'boost' },
  { count: 'suffer' },
  { peak: 'b', watch: 'always' },
  { lowest: '<n>', watch: 'always' },
  { first: '<f>', watch: 'always' },
];

const QUALIFIERS = [
  {},
  {},
  { among: '<f>' },
  { at: '1' },
  { when: '<f>' },
  { by: 'b' },
  { by: 'b at end' },
  { by: 'hue', among: '<f>' },
];

const SPANS = [
  { for: '2' },
  { for: '3 days' },
  { for: '1' },
  { for: 'd3' },
  { for: '<few>' },
  { for: '4', until: '<f>' },
  { until: 'time >= 3 or <f>' },
];

const TIMINGS = [{}, {}, { chance: '<p>' }, { if: '<f>' }, { times: '<few>', if: '<f>', chance: '40%' }];

function scenarioFrom(list: number[], risky: boolean) {
  const choices = new Choices(list);
  const writer = new Writer(choices);
  let context: Context = { depth: 2, rolls: true, risky, known: {} };
  const pure: Context = { ...context, depth: 1, rolls: false };
  const filled = (forms, within = context) =>
    Object.fromEntries(Object.entries<string>(forms).map(([key, form]) => [key, writer.fill(form, within)]));
  const some = (most: number, make) => Array.from({ length: choices.below(most + 1) }, make);
  const maybe = (make) => (choices.oneIn(3) ? make() : {});

  const metrics = [0, ...some(2, () => 0)].map((_, place) => [
    `m${place}`,
    filled({ ...choices.one(METRICS), ...choices.one(QUALIFIERS) }, pure),
  ]);
  const rules = {};
  const contexts = RULES.map(({ signature, args, bodies, calls }) => {
    const inside = knowing(context, args);
    rules[signature] = writer.fill(choices.one(bodies), inside);
    context = knowing(context, calls);
    return inside;
  });
  const replacement = () => ({ replace: filled({ boost: 'original(<n>, y) + <n>' }, contexts[0]) });
  const action = () => filled({ do: '<s>', ...choices.one(TIMINGS) });
  const casts = choices.oneIn(3);

  const phase = () => {
    const span = choices.one(SPANS);
    const timing = () => (span.for === '3 days' ? choices.one([{}, { every: 2 }, { at: [1, 3] }]) : {});
    return {
      ...filled(span, { ...pure, rolls: true }),
      exposure: [0, ...some(1, () => 0)].map(() => ({ ...action(), ...timing() })),
      ...(casts && maybe(() => ({ casting: choices.one(['none', 'wild']) }))),
    };
  };
  const cycle = () => ({
    ...filled(choices.one([{ repeat: '2' }, { for: '5' }, { repeat: '3', until: '<f>' }]), pure),
    phases: [{ ...phase(), for: choices.one(['3 days', 'd2 + 2']) }, ...some(1, phase)],
  });
  const pattern = () => ({
    ...filled({ times: '<few>' }),
    priority: [0, 1].map(() =>
      filled(
        choices.one([
          { if: '<f>', do: '<s>' },
          { chance: '<p>', do: '<s>' },
        ]),
      ),
    ),
  });

  return stringify(
    {
      kinds: { colour: ['red', 'green', 'blue'] },
      tables: { mood: { roll: '2d3', rows: { calm: '2-3', grim: '4', mad: '5+' } } },
      params: { dc: 11, hard: true, risk: '25%', gain: '1d2', cost: { per: '1..3', default: [1, 0, 4] } },
      state: {
        a: choices.one([0, { start: 1, min: -3, max: 4 }, { start: 'b', min: 0 }]),
        b: choices.one([{ start: 0, min: 0, max: 3 }, 1, { start: 2, max: 'c + 3' }]),
        c: 0,
        days: 5,
        kept: 2,
        lit: false,
        hue: 'green',
        odds: '20%',
        track: { per: 'colour', ...choices.one([{}, { start: [1, 2, 3], min: 0, max: 3 }]) },
        slot: { per: '1..3' },
        seen: { per: ['colour', '1..2'], start: false },
      },
      fates: ['gone', 'won'],
      rules,
      ...maybe(replacement),
      on: filled({
        start: '<s>',
        ...maybe(() => ({ day_start: '<s>' })),
        ...maybe(() => ({ day_end: '<s>' })),
      }),
      population: {
        all: {
          ...choices.one([
            {},
            { b: 'd3' },
            { c: '1d2', lit: 'chance(50%)' },
            { kept: { always: 'a / 2 + b' } },
          ]),
          ...(casts && { casting: 'tame' }),
          ...maybe(replacement),
        },
      },
      regime: choices.oneIn(8)
        ? []
        : [0, ...some(1, () => 0)].map(() => (choices.oneIn(4) ? cycle() : phase())),
      ...(casts && { casting: { tame: pattern(), wild: pattern() } }),
      metrics: Object.fromEntries(metrics),
    },
    { collectionStyle: 'flow', lineWidth: 200 },
  );
}

/** `risky` ones use huge numbers and do what can fail. Those that fail before they run are passed over. */
export function compiledScenarios(risky: boolean) {
  return fc.array(fc.nat(9999), { maxLength: 700, size: 'max' }).map((list) => {
    const yaml = scenarioFrom(list, risky);
    return {
      [fc.toStringMethod]: () => `\n${yaml}`,
      yaml,
      get compiled() {
        return compileGenerated(yaml);
      },
    };
  });
}

/** PROPERTY_SEED and PROPERTY_RUNS give a longer hunt than the suite has time for. */
export function hunt(runs: number) {
  return { seed: Number(process.env.PROPERTY_SEED ?? 1), numRuns: Number(process.env.PROPERTY_RUNS ?? runs) };
}
