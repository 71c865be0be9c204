// Runs every option in every situation on the same dice, and gives more characters to those whose order is in doubt.
import type { Scenario } from '../../format/document.js';
import { refuse } from '../../format/problems.js';
import type { Reference } from '../../language/expectations.js';
import type { ScenarioOptions, SimulationOptions } from '../../run/options.js';
import type { Point } from '../../run/points.js';
import type { Simulator } from '../../run/simulator.js';
import { deviations, USUAL_TAIL } from '../../stats/intervals.js';
import { contrast } from '../contrast.js';
import { measureOf, readAim, type AimOptions } from '../measures.js';
import type { Observation } from '../observation.js';
import { figureNamed } from '../figures.js';
import { differingFinder } from '../movable.js';
import { readAmount, splitIndex } from '../params.js';
import type { Axis } from '../results.js';
import { Runner } from '../runner.js';
import { Variations } from '../variations.js';
import { gridOf, labelled } from '../vary.js';
import { Order, overallMean } from './order.js';
import type { RankedOption, RankResult } from './result.js';
import { crossing, worthOf, type CurvePoint } from './worth.js';

export interface RankOptions extends ScenarioOptions, AimOptions {
  /** The param whose values are ranked, written as for `vary`: `wields`, or `wields=sword,maul`. */
  options: string;
  /** The params whose values make the situations: `level=1..10`. */
  across?: string | string[];
  /** A param and its values, in which to price each option: `to_hit=-5..10`. */
  worth?: string;
}

/** There is a run for each option in each situation, and an order needs less precision than a figure for the book. */
const MOST_CHARACTERS_UNASKED = 100_000;
/** Each round has so many times the characters of the last, and the first has at least `fewest`. */
const ROUNDS = { growth: 8, fewest: 1_000, most: 3 };
/** Pairs are run together at most so many times for each option in each situation. */
const PAIRINGS_FOR_EACH = 1;

function roundsUpTo({ characters, precision }: SimulationOptions): SimulationOptions[] {
  if (precision || !characters) return [{}];
  const counts = Array.from({ length: ROUNDS.most }, (_, round) =>
    Math.floor(characters / ROUNDS.growth ** round),
  );
  return counts
    .filter((count, round) => round === 0 || count >= ROUNDS.fewest)
    .map((count) => ({ characters: count }))
    .reverse();
}

/** The figures of each value of one param, in each situation. A situation is a point of the grid and a reference. */
class Trials {
  readonly found: Observation[][];

  constructor(
    private readonly study: {
      variations: Variations;
      runner: Runner;
      across: Axis[];
      grid: string[][];
      references: Reference[];
    },
    private readonly axis: Axis,
  ) {
    this.found = axis.values.map(() => []);
  }

  scenarioAt(value: number, situation: number): Point {
    const { variations, across, grid, references } = this.study;
    return variations.at(
      [this.axis, ...across],
      [this.axis.values[value], ...grid[Math.floor(situation / references.length)]],
    );
  }

  /** Runs the situations that are `wanted` and have not been solved exactly. */
  async run(
    wanted: (value: number, situation: number) => boolean,
    sampling: SimulationOptions,
  ): Promise<void> {
    const { runner, grid, references } = this.study;
    const runs = this.found.flatMap((known, value) =>
      grid.flatMap((_, point) => {
        const situations = references
          .map((_, index) => point * references.length + index)
          .filter(
            (situation) =>
              wanted(value, situation) && (!known[situation] || known[situation].outcome.characters),
          );
        return situations.length > 0 ? { value, situations } : [];
      }),
    );
    runner.plan(runs.length);
    await runner.scheduler.map(runs, async ({ value, situations }) => {
      const some = situations.map((situation) => references[situation % references.length]);
      const observations = await runner.measure(this.scenarioAt(value, situations[0]), some, sampling);
      situations.forEach((situation, index) => (this.found[value][situation] = observations[index]));
    });
  }
}

function requireUnit({ compiled }: Variations, axis: Axis, current: string, varied: Axis[]): void {
  const { values = [] } =
    figureNamed(compiled, axis.param) ??
    compiled.checked.program.params.find(({ name }) => name === axis.param) ??
    {};
  const differing = differingFinder(
    compiled,
    varied.map(({ param }) => splitIndex(param)[0]),
  )(values);
  if (differing)
    refuse(
      `\`${axis.param}\` is worked out from \`${differing}\`, which is not the same throughout, so it has no one value to price from.`,
      undefined,
      `Add a param of 0 to its formula, and price in that. Or give everyone one value, with \`--set ${axis.param}=...\`.`,
    );
  if ([current, ...axis.values].every(readAmount) && axis.values.length > 1) return;
  refuse(
    `To price in \`${axis.param}\`, it must be one number or percentage, and needs at least two values.`,
    undefined,
    {
      kind: 'example',
      option: 'worth',
      value: 'to_hit=-5..10',
    },
  );
}

/** The curve gets every character only where a price is read from it. */
async function curveOf(
  trials: Trials,
  axis: Axis,
  current: string,
  rounds: SimulationOptions[],
  options: RankedOption[],
): Promise<CurvePoint[]> {
  const curve = (): CurvePoint[] =>
    trials.found.map((found, index) => ({
      ...overallMean(found),
      change: readAmount(axis.values[index])!.size - readAmount(current)!.size,
    }));
  await trials.run(() => true, rounds[0]);
  for (const round of rounds.slice(1)) {
    const points = curve();
    const used = new Set(
      options.flatMap(({ mean }) => (mean === null ? [] : (crossing(points, mean)?.between ?? []))),
    );
    await trials.run((value) => used.has(points[value]), round);
  }
  return curve();
}

/** Ranks the values of a param by an aim, in each situation and over all of them. The method is `auto` by default. */
export async function rank(
  scenario: Scenario,
  simulator: Simulator,
  options: RankOptions,
): Promise<RankResult> {
  const variations = new Variations(scenario, options.set);
  if (!options.options)
    refuse('Name the param whose values to rank.', undefined, {
      kind: 'example',
      option: 'options',
      value: 'wields',
    });
  const written = [options.across ?? []].flat();
  const flags = ['--options', ...written.map(() => '--across'), '--worth'];
  // Setting the ranked param, or the unit, says which option and value the prices start from.
  const axes = variations.axes(
    [options.options, ...written, ...(options.worth ? [options.worth] : [])],
    flags,
    options.worth ? [0, flags.length - 1] : [],
  );
  const [ranked, across, unit] = [axes[0], axes.slice(1, 1 + written.length), axes.at(1 + written.length)];
  if (ranked.values.length < 2) refuse(`There is only one value of \`${ranked.param}\` to rank.`);
  if (unit) requireUnit(variations, unit, variations.current(unit), [ranked, ...across]);
  const compiled = variations.everyone;
  const { goal, aims: references } = readAim(options, compiled);
  gridOf([ranked, ...across]);
  const grid = gridOf(across);
  const influences = variations.prepare(axes, references);

  const unasked = Math.min(compiled.scenario.characters, MOST_CHARACTERS_UNASKED);
  const characters = options.characters ?? (options.precision ? undefined : unasked);
  const runner = new Runner(simulator, compiled, references, { ...options, characters });
  const study = { variations, runner, across, grid, references };
  const rounds = roundsUpTo(runner.options);
  const trials = new Trials(study, ranked);
  // A price is a figure for the book, however clear the order is.
  const [first, ...later] = unit ? rounds.slice(-1) : rounds;
  await trials.run(() => true, first);
  const all = [...trials.found[0].keys()];
  const kept = all.filter((situation) => trials.found.some((found) => !found[situation].outcome.isAbsent));
  const orderNow = (): Order =>
    new Order(
      trials.found.map((found) => kept.map((situation) => found[situation])),
      goal === 'maximise' ? 1 : -1,
    );
  for (const round of later) {
    const doubts = orderNow().doubts();
    await trials.run((option, situation) => doubts[option].has(kept.indexOf(situation)), round);
  }

  // On the same characters, a difference is known far better than either figure.
  const order = orderNow();
  const count = ranked.values.length;
  const pairings = order.pairings().slice(0, PAIRINGS_FOR_EACH * count * kept.length);
  // Bonferroni's correction: were all the options equal, 1 ranking in 20 at most would tell any two apart.
  const widening =
    deviations(USUAL_TAIL / ((kept.length * count * (count - 1)) / 2), Infinity) /
    deviations(USUAL_TAIL, Infinity);
  runner.plan(pairings.length);
  await runner.scheduler.map(pairings, async (pairing) => {
    const situation = kept[pairing.situation];
    const [a, b] = pairing.options.map((option) => trials.scenarioAt(option, situation));
    const [{ change }] = await contrast(runner, [a, b], [references[situation % references.length]]);
    const widened = (end: number): number => change.estimate! + widening * (end - change.estimate!);
    if (change.interval) order.record(pairing, [widened(change.interval[0]), widened(change.interval[1])]);
  });

  const standings = order.standings(ranked.values);
  const [option, current] = [variations.current(ranked), unit && variations.current(unit)];
  const curve = unit && (await curveOf(new Trials(study, unit), unit, current!, rounds, standings));
  const abouts = new Map(scenario.foes.map(({ name, about }) => [name.text.normalize(), about]));
  const priced = standings.map((standing, index) => [
    ranked.values[index],
    {
      ...standing,
      ...(abouts.get(ranked.values[index]) && { about: abouts.get(ranked.values[index]) }),
      ...(curve && (ranked.values[index] === option ? { worth: 0 } : worthOf(curve, standing))),
    },
  ]);
  const params = [ranked, ...across].map(({ param }) => param);
  const summary = runner.summary('rank', influences, params);
  return {
    ...summary,
    ...variations.remarks(
      axes.map(({ param }) => param),
      references,
      summary.warnings,
    ),
    goal,
    measures: references.map((each) => ({
      ...measureOf(each, compiled),
      ...variations.reaches.of(params, each),
    })),
    ranked: labelled(ranked, compiled),
    across: across.map((axis) => labelled(axis, compiled)),
    situations: kept.map((situation) => ({
      measure: situation % references.length,
      values: grid[Math.floor(situation / references.length)],
    })),
    options: Object.fromEntries(priced),
    ...(curve && { prices: { axis: labelled(unit, compiled), option, current: current!, curve } }),
  };
}
