import type { Scenario } from '../format/document.js';
import { whoMetFault } from '../format/hints.js';
import { InputError } from '../format/problems.js';
import { baseName } from '../format/project.js';
import { settingOf } from '../format/settings.js';
import { lineAndColumn } from '../format/source.js';
import type { Reference } from '../language/expectations.js';
import { sameMember } from '../language/keys.js';
import type { CompiledScenario, DescribedParam } from '../model/compiled-scenario.js';
import { lowerAll } from '../model/compile.js';
import type { ScenarioOptions } from '../run/options.js';
import type { Simulator } from '../run/simulator.js';
import { contrast } from './contrast.js';
import { allMeasures, measureOf, readMeasures } from './measures.js';
import { movableParams } from './movable.js';
import type { ParamEffect, Sensitivities, SensitivityResult } from './results.js';
import { Runner } from './runner.js';
import { entriesOf, stepOf } from './steps.js';
import { influencesOf, Variations } from './variations.js';
import { shownParam } from './vary.js';
import { concernsAny, MOST_FIGURES_LISTED, writtenFigures } from './figures.js';

export interface SensitivityOptions extends ScenarioOptions {
  /** What to explain: `fighter.corrupted`, or `corrupted` for every cohort. By default the scenario's first metric. */
  metric?: string | string[];
}

/** There are two runs for each param, and a ranking needs less precision than a figure for the book. */
const MOST_CHARACTERS_UNASKED = 100_000;
const DIRECTIONS = { down: -1, up: 1 } as const;
const WAYS = ['down', 'up'] as const;
type Way = (typeof WAYS)[number];
/** A list with more entries than this is tried in parts first, since a run seldom reads much of a long one. */
const MOST_ENTRIES_UNSIFTED = 16;
const PARTS = 4;
/** In statements. A larger model has hundreds of moves that change nothing, and finding the ranges of each would take minutes. */
const LARGEST_WITH_OWN_LIMITS = 10_000;

function firstMeasure(compiled: CompiledScenario): Reference[] {
  const all = allMeasures(compiled);
  return all.filter(
    ({ metric, member, statistic }) =>
      metric === all[0].metric && sameMember(member, all[0].member) && statistic === 'estimate',
  );
}

function swingOf({ down, up }: ParamEffect): number {
  const changes = [0, down?.change.estimate ?? 0, up?.change.estimate ?? 0];
  return Math.max(...changes) - Math.min(...changes);
}

/** The settings that move these params one way. */
function settingsFor(params: DescribedParam[], way: Way): [name: string, value: string][] {
  return params.flatMap((param): [string, string][] => {
    const value = stepOf(param, DIRECTIONS[way]);
    return value === undefined ? [] : [[param.name, value]];
  });
}

/** The designer did not choose a step's value, so rules that cannot take it do not stop the study. */
async function unlessRefused<T>(work: () => Promise<T>): Promise<T | InputError> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** For a fault at run time, it also gives the user's own line and who met it. */
function reasonFor({ problems: [{ message, span, hint }] }: InputError): string {
  if (!span || typeof hint !== 'object' || hint.kind !== 'fault') return message;
  const own = hint.from ?? span;
  return `${message} ${whoMetFault(hint)} See line ${lineAndColumn(own).line} of ${baseName(own.source.name)}.`;
}

/** Moves each param and each figure that a metric depends on, and each entry of a list, one step down and up, and ranks them. The method is `auto` by default. */
export async function sensitivity(
  scenario: Scenario,
  simulator: Simulator,
  options: SensitivityOptions = {},
): Promise<SensitivityResult> {
  const variations = new Variations(scenario, options.set);
  const { compiled } = variations;
  const asked = readMeasures(options.metric ?? [], compiled);
  const references = asked.length > 0 ? asked : firstMeasure(compiled);
  variations.narrowTo(references);
  const narrowed = lowerAll(variations.narrowed);
  const unasked = Math.min(compiled.scenario.characters, MOST_CHARACTERS_UNASKED);
  const characters = options.characters ?? (options.precision ? undefined : unasked);
  const influences = references.map((reference) => influencesOf([narrowed], [reference]));
  const { figures, areTooMany } = writtenFigures(
    compiled,
    references.map(({ cohort }) => cohort),
  );
  const unset = figures.filter((figure) => !compiled.params.some(({ name }) => name === figure.name));
  for (const [index, reference] of references.entries())
    for (const figure of unset)
      if (concernsAny(compiled, figure, [reference])) influences[index].add(figure.name);
  const matters = ({ name }: DescribedParam): boolean => influences.some((names) => names.has(name));
  const params = movableParams(compiled, unset).filter(matters);

  const runner = new Runner(simulator, compiled, references, { ...options, characters });
  if (areTooMany)
    runner.warnings.add(
      `Over ${MOST_FIGURES_LISTED} figures are written for the cohorts and foes, so not all were tried. To try one, give it with \`--set\`.`,
    );
  runner.plan(1);
  const steps = params
    .flatMap((whole) => [whole, ...entriesOf(whole).filter(matters)])
    .flatMap((param) => WAYS.flatMap((way) => settingsFor([param], way)));
  const base = variations.expect(
    params,
    steps.map(([name, value]) => [settingOf(name, value)]),
  );
  const bases = await runner.measure(base, references);
  const rankings = references.map((reference, index): Sensitivities => ({
    ...measureOf(reference, compiled),
    base: bases[index].outcome,
    effects: [],
  }));
  const indexesFor = ({ name }: DescribedParam): number[] =>
    [...references.keys()].filter((index) => influences[index].has(name));
  const sharesLimits = narrowed.cohorts.some(({ extent }) => extent.statements > LARGEST_WITH_OWN_LIMITS);
  const move = (whole: DescribedParam, settings: [string, string][]): ReturnType<typeof contrast> => {
    const where = `With ${settings.map(([name, value]) => `${name} = ${value}`).join(', ')}`;
    const varied = variations.varied(
      settings.map(([name, value]) => settingOf(name, value)),
      where,
    );
    return contrast(
      runner,
      [base, varied],
      indexesFor(whole).map((index) => references[index]),
      { sharesLimits },
    );
  };

  /** Leaves out each part of a long list that changes nothing at all when it is moved. */
  const sifted = async (whole: DescribedParam, entries: DescribedParam[]): Promise<DescribedParam[]> => {
    if (entries.length <= MOST_ENTRIES_UNSIFTED) return entries;
    const size = Math.ceil(entries.length / PARTS);
    const parts = Array.from({ length: PARTS }, (_, part) => entries.slice(part * size, (part + 1) * size));
    const kept = await runner.scheduler.map(parts, async (part) => {
      for (const settings of WAYS.map((way) => settingsFor(part, way)).filter(({ length }) => length > 0)) {
        runner.plan(1);
        const sides = await unlessRefused(() => move(whole, settings));
        if (sides instanceof InputError || sides.some(({ change }) => change.estimate !== 0))
          return sifted(whole, part);
      }
      return [];
    });
    return kept.flat();
  };
  const entries = await runner.scheduler.map(params, (whole) =>
    sifted(whole, entriesOf(whole).filter(matters)),
  );

  const moves = params.flatMap((whole, at) =>
    [whole, ...entries[at]].flatMap((param) => {
      const { name, assumed } = param;
      const value = (param === whole && whole.formula) || param.value;
      const label =
        shownParam(name, compiled) + (param === whole && entries[at].length > 0 ? ', all at once' : '');
      const effects = indexesFor(whole).map((index): ParamEffect => {
        const reach = variations.reaches.of([whole.name], references[index]);
        const effect = {
          param: name,
          label,
          value,
          assumed,
          ...reach,
          swing: 0,
          down: undefined,
          up: undefined,
        };
        rankings[index].effects.push(effect);
        return effect;
      });
      return WAYS.flatMap((way) =>
        settingsFor([param], way).map((setting) => ({ whole, way, setting, effects })),
      );
    }),
  );
  runner.plan(moves.length);
  await runner.scheduler.map(moves, async ({ whole, way, setting: [name, value], effects }) => {
    const sides = await unlessRefused(() => move(whole, [[name, value]]));
    if (sides instanceof InputError)
      return void runner.warnings.add(`\`${name}\` was not tried at ${value}. ${reasonFor(sides)}`);
    sides.forEach(({ after, change }, at) => {
      effects[at][way] = { value, ...after, change };
      effects[at].swing = swingOf(effects[at]);
    });
  });
  // That a figure is read does not show that this metric depends on it.
  const isIdle = ({ param, swing }: ParamEffect): boolean =>
    swing === 0 && unset.some(({ name }) => name === param);
  const wasMoved = ({ down, up }: ParamEffect): boolean => !!(down ?? up);
  for (const ranking of rankings)
    ranking.effects = ranking.effects
      .filter((effect) => wasMoved(effect) && !isIdle(effect))
      .sort((a, b) => b.swing - a.swing);
  const summary = runner.summary('sensitivity', influencesOf([narrowed], references));
  return { ...summary, ...variations.remarks([], references, summary.warnings), rankings };
}
