import { distinctFoes, notModelledIn } from '../model/not-modelled.js';
import { definitionOf, definitionText } from '../format/definition.js';
import type { MetricEntry, Scenario } from '../format/document.js';
import { refuse } from '../format/problems.js';
import type { Reference } from '../language/expectations.js';
import { isMetric, localName } from '../language/keys.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { labelsOf } from '../model/labels.js';
import { compilePoint } from '../run/compiling.js';
import { settingsOf, type ScenarioOptions, type Settings } from '../run/options.js';
import type { Simulator } from '../run/simulator.js';
import { termName } from '../stats/statistics.js';
import { contrast, NO_CHANGE } from './contrast.js';
import { editsBetween } from './edits.js';
import { refuseLedgerName } from './ledger-names.js';
import { allMeasures, usualMeasures, measureOf, readMeasures } from './measures.js';
import type { CompareResult, Difference, VariantChanges } from './results.js';
import { Runner } from './runner.js';
import { influencesOf, refuseUnmoved, Variations } from './variations.js';
import { shownParam } from './vary.js';
import { ranked, readWithout } from './without.js';

export interface CompareOptions extends ScenarioOptions {
  /** Another scenario. Without one, the scenario's `variants` are compared with it. */
  other?: Scenario;
  /** In place of variants: rules to leave out, one at a time. `cast_spell(fireball)` leaves out only that use of one. */
  without?: string | string[];
  /** What to compare: `fighter.taint`, or `taint` for every cohort. By default every mean and share. */
  metric?: string | string[];
}

interface Rival {
  name: string;
  compiled: CompiledScenario;
}

function variantsOf(variations: Variations): Rival[] {
  const { variants } = variations.compiled.scenario;
  if (variants.length === 0) {
    refuse(
      'This scenario has no `variants` to compare it with.',
      undefined,
      'Add some, as in `variants: { harsh: { vale_dc: 15 } }`, name a second file, or name a rule to leave out.',
    );
  }
  return variants.map(({ name, settings }) => ({
    name: name.text,
    compiled: variations.variant(settings, name.text),
  }));
}

/** Each is the narrowed scenario with one rule left out. */
function rivalsWithout(
  { compiled, studied }: Variations,
  rules: string[],
  set: Settings | undefined,
): Rival[] {
  const texts = [...new Set(rules.map((text) => text.trim()))];
  for (const text of texts) refuseLedgerName(compiled, text);
  return texts.map((text) => ({
    name: `without ${text}`,
    compiled: compilePoint(
      { ...studied, whole: { ...studied.whole, without: readWithout(compiled, text) } },
      settingsOf(set),
    ),
  }));
}

/** Two files with one cohort each are about the same people, whatever they call them. */
function rivalOf(other: CompiledScenario, base: CompiledScenario): Rival {
  const { name } = other.scenario;
  const areAlone = other.cohorts.length === 1 && base.cohorts.length === 1;
  const cohorts = areAlone ? [{ ...other.cohorts[0], name: base.cohorts[0].name }] : other.cohorts;
  return { name: name === base.scenario.name ? `the other ${name}` : name, compiled: { ...other, cohorts } };
}

/** Whether a scenario has a figure of the same name and sort. */
function measuredIn(compiled: CompiledScenario, owner: CompiledScenario): (reference: Reference) => boolean {
  const names = new Set(allMeasures(compiled).map(termName));
  return (reference) =>
    names.has(
      termName(reference.statistic === 'reached' ? reference : { ...reference, statistic: 'estimate' }),
    ) && measureOf(reference, compiled).isShare === measureOf(reference, owner).isShare;
}

/** What only one of two files measures. */
function lacking(one: Rival, other: Rival): string[] {
  const has = measuredIn(other.compiled, one.compiled);
  const cohorts = new Set(other.compiled.cohorts.map(({ name }) => name));
  const lone = allMeasures(one.compiled)
    .filter((reference) => !has(reference))
    .map(
      ({ cohort, metric: name, member }) =>
        `\`${cohorts.has(cohort) ? localName({ name, member }) : cohort}\``,
    );
  return lone.length > 0 ? [`Left out, as only ${one.name} has them: ${[...new Set(lone)].join(', ')}.`] : [];
}

/** The metrics that two files define differently. */
function redefinedIn(base: Rival, rival: Rival): string[] {
  // No study shows the groups of `by`.
  const textOf = (entry: MetricEntry): string =>
    definitionText(entry.kind, definitionOf({ ...entry, by: undefined })).replace(/\s/g, '');
  const [ours, theirs] = [base, rival].map(
    ({ compiled }) => new Map(compiled.scenario.metrics.map((entry) => [entry.name.text, textOf(entry)])),
  );
  return [...ours].flatMap(([name, text]) => ((theirs.get(name) ?? text) === text ? [] : name.normalize()));
}

function changedParams(before: CompiledScenario, after: CompiledScenario): VariantChanges['changed'] {
  const values = new Map(after.params.map(({ name, value }) => [name, value]));
  // A figure, such as `ogre.hp`, is listed only where it is set.
  const setOnlyAfter = after.params
    .filter(({ name }) => !before.params.some((param) => param.name === name))
    .map((figure) => ({ ...figure, value: figure.default }));
  return [...before.params, ...setOnlyAfter]
    .map(({ name, value }) => ({ param: name, before: value, after: values.get(name) ?? value }))
    .filter((change) => change.before !== change.after)
    .map((change) => {
      const [from, to] = [change.before, change.after].map(
        (value) => labelsOf(after.scenario).value(value) ?? value,
      );
      const shown = { param: shownParam(change.param, before), before: from, after: to };
      return JSON.stringify(shown) === JSON.stringify(change) ? change : { ...change, shown };
    });
}

/** Compares a scenario with its variants, or with another, on the same characters. The method is `auto` by default. */
export async function compare(
  scenario: Scenario,
  simulator: Simulator,
  options: CompareOptions = {},
): Promise<CompareResult> {
  const variations = new Variations(scenario, options.set);
  const { compiled } = variations;
  const other = options.other === undefined ? undefined : new Variations(options.other, options.set);
  const without = [options.without ?? []].flat();
  if (other && without.length > 0) refuse('A comparison is either with another file, or without a rule.');
  const mayDiffer = compiled.scenario.population.some(
    ({ each, members }) => each?.length || members?.some(({ count }) => count),
  );
  if (!other && without.length === 0 && mayDiffer)
    variations.gather([compiled, ...variantsOf(variations).map((each) => each.compiled)]);
  const { everyone } = variations;
  const asked = readMeasures(options.metric ?? [], everyone);
  const references = asked.length > 0 ? asked : usualMeasures(everyone);
  variations.narrowTo(references);
  const rivals = other
    ? [rivalOf(other.compiled, compiled)]
    : without.length > 0
      ? rivalsWithout(variations, without, options.set)
      : variantsOf(variations);
  const base = { name: other ? compiled.scenario.name : 'as written', compiled };

  const runner = new Runner(simulator, compiled, references, options);
  const influences = influencesOf([compiled], references);
  const doubts = new Set<string>();
  runner.plan(rivals.length);
  const comparisons = await runner.scheduler.map(rivals, async (rival): Promise<VariantChanges> => {
    const isIn = ({ cohorts }: CompiledScenario, key: Reference): boolean =>
      cohorts.some(({ name, metrics }) => name === key.cohort && metrics.some(isMetric(key)));
    const shared = references.filter(
      other
        ? measuredIn(rival.compiled, compiled)
        : (key) => isIn(compiled, key) || isIn(rival.compiled, key),
    );
    if (shared.length === 0) {
      const hint = 'Give the cohorts and the metrics the same names in both.';
      refuse(`${base.name} and ${rival.name} have no figure in common.`, undefined, hint);
    }
    const changed = changedParams(compiled, rival.compiled);
    const params = changed.map(({ param }) => param);
    const reach = variations.reaches.overall(params, shared);
    if (other) for (const doubt of [...lacking(base, rival), ...lacking(rival, base)]) doubts.add(doubt);
    else if (changed.length === 0) {
      if (without.length === 0) doubts.add(`The variant \`${rival.name}\` changes no param.`);
    } else if (reach.length === params.length && reach.every(({ moved }) => moved.length === 0)) {
      // Another variant may move these cohorts, while this one is for others.
      const anywhere = variations.reaches.overall(params, allMeasures(compiled));
      if (anywhere.every(({ moved }) => moved.length === 0))
        refuseUnmoved(`The variant \`${rival.name}\``, reach[0]);
    }
    // A change in what is measured is no change in the game. Naming the metric says that they mean the same.
    const redefined = other && asked.length === 0 ? redefinedIn(base, rival) : [];
    const sides = await contrast(runner, [variations.narrowed, rival.compiled], shared);
    const differences = shared.map((each, index): Difference => ({
      ...measureOf(each, everyone),
      ...variations.reaches.of(params, each),
      ...sides[index],
      ...(redefined.includes(each.metric) && { change: NO_CHANGE, isRedefined: true }),
    }));
    for (const name of influencesOf([rival.compiled], shared)) influences.add(name);
    const edited = other ? editsBetween(scenario, other.compiled.scenario) : [];
    return {
      name: rival.name,
      changed,
      ...(edited.length > 0 && { edited }),
      ...(reach.length > 0 && { reach }),
      differences,
    };
  });
  const summary = runner.summary('compare', influences);
  const assumptions = [base, ...rivals].flatMap((each) => each.compiled.assumptions);
  const assumed = new Map(
    assumptions.filter(({ name }) => influences.has(name)).map((each) => [each.name, each]),
  );
  for (const { message } of other?.compiled.warnings ?? [])
    if (!summary.warnings.includes(message)) doubts.add(`In ${rivals[0].name}: ${message}`);
  return {
    ...summary,
    ...variations.remarks([], references, [...summary.warnings, ...doubts]),
    assumed: [...assumed.values()],
    notModelled: distinctFoes([base, ...rivals].flatMap(({ compiled }) => notModelledIn(compiled))),
    base: base.name,
    ...(without.length > 0 ? ranked(comparisons) : { comparisons }),
  };
}
