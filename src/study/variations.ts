// The scenario under study, and its variations.
import type { Scenario, Setting } from '../format/document.js';
import { InputError, Problems, refuse, type Problem } from '../format/problems.js';
import { check } from '../language/check/scenario.js';
import type { NotModelled } from '../language/cohort.js';
import type { Reference } from '../language/expectations.js';
import { distinctFoes, notModelledIn } from '../model/not-modelled.js';
import { isMetric } from '../language/keys.js';
import type { CompiledScenario, DescribedParam } from '../model/compiled-scenario.js';
import { checkWhole, compileLazily, lowerAll } from '../model/compile.js';
import { partOf } from '../model/part.js';
import { compilePoint, type Studied } from '../run/compiling.js';
import { settingsOf, type Settings } from '../run/options.js';
import { Points, type Point } from '../run/points.js';
import { censusPoints, cohortsOfAll } from './census.js';
import { paramsNamed, readAmount, splitIndex } from './params.js';
import { Reaches } from './reach.js';
import type { Axis, Reach, StudyResult } from './results.js';
import { combinationsOf, readAxis, settingsAt, settingText } from './vary.js';
import { concernsAny, figureAsParam, figureNamed } from './figures.js';
import { movableParams } from './movable.js';

/** How many points are searched for one at which a param matters, before it is let pass. */
const MOST_SEARCHED = 100;
/** A model for one foe or one weapon runs faster than one for many, which is worth a few compiles. */
const MOST_COMPILED_APART = 8;

export class Variations {
  /** As written, with the caller's settings. */
  readonly compiled: CompiledScenario;
  /** The same, less what the study does not ask about. */
  narrowed: CompiledScenario;
  /** For naming figures: every cohort and member that there is at any point. See `gather`. */
  everyone: CompiledScenario;
  readonly reaches: Reaches;
  studied: Studied;
  private readonly settings: Setting[];
  private points: Points;
  /** By their settings: the points that were read for their influences, until they are run. */
  private readonly kept = new Map<string, Point>();
  private readonly notModelled = new Set<NotModelled>();
  /** One for each place in the source that draws a warning only at some points. */
  private readonly found = new Map<string, string>();

  constructor(scenario: Scenario, set?: Settings) {
    this.settings = settingsOf(set);
    const problems = new Problems();
    // A study may never run the scenario as it is written.
    const compiled = compileLazily(checkWhole(scenario, this.settings, problems), problems.warnings);
    this.compiled = this.narrowed = this.everyone = compiled;
    this.reaches = new Reaches(compiled.checked.cohorts);
    // No study judges the expectations, and they may name members whom another `count` leaves out.
    this.studied = { whole: { ...compiled.scenario, expect: [] } };
    this.points = new Points(this.studied, compiled, this.settings);
  }

  /** Drops the other metrics and cohorts, before anything is varied. */
  narrowTo(references: Reference[]): void {
    const names = new Set(references.map(({ cohort }) => cohort));
    const cohorts = this.everyone.cohorts.flatMap(({ name, each }) =>
      names.has(name) ? (each?.family ?? name) : [],
    );
    const part = {
      cohorts: [...new Set(cohorts)],
      metrics: [...new Set(references.map(({ metric }) => metric))],
    };
    this.studied = { ...this.studied, part };
    this.narrowed = compileLazily(partOf(this.compiled.checked, part), this.compiled.warnings);
    this.points = new Points(this.studied, this.narrowed, this.settings);
  }

  /** For a study that makes each of these moves in turn, to these params. Gives the point at which none has moved. */
  expect(params: DescribedParam[], moves: Setting[][]): Point {
    const names = new Set(params.map(({ name }) => name));
    this.points.foresee(moves);
    this.points.shareFigures((name) => names.has(name));
    this.points.shareChoices();
    return this.points.at([]);
  }

  /** With more settings, after the caller's. `where` names them in messages. */
  varied(settings: Setting[], where: string): Point {
    const point = this.points.at(settings);
    const noted = (compiled: CompiledScenario): CompiledScenario => this.noted(compiled, where);
    const located = (error: unknown): never => this.refuseAt(error, [...this.settings, ...settings], where);
    return {
      here() {
        try {
          return noted(point.here());
        } catch (error) {
          return located(error);
        }
      },
      ready: (...request) => point.ready(...request).then(noted, located),
    };
  }

  /** A variant is part of the file, so the caller's settings come after it. */
  variant(own: Setting[], name: string): CompiledScenario {
    const [settings, where] = [[...own, ...this.settings], `In the variant ${name}`];
    try {
      return this.noted(compilePoint(this.studied, settings), where);
    } catch (error) {
      return this.refuseAt(error, settings, where);
    }
  }

  /** Throws the error again. A problem in a file is told which settings led to it, unless the file has it anyway. */
  private refuseAt(error: unknown, settings: Setting[], where: string): never {
    if (!(error instanceof InputError)) throw error;
    lowerAll(this.narrowed);
    const isInFile = ({ span }: Problem): boolean =>
      !settings.some(({ value }) => value.span.source === span?.source);
    throw new InputError(
      error.problems.map((each) =>
        isInFile(each) ? { ...each, message: `${where}: ${each.message}` } : each,
      ),
    );
  }

  private noted(compiled: CompiledScenario, where: string): CompiledScenario {
    for (const warning of compiled.warnings) this.note(warning, where);
    for (const each of notModelledIn(compiled)) this.notModelled.add(each);
    return compiled;
  }

  /** A warning with no place is about whom the settings reach, which a study says in its own words. */
  private note({ message, span }: Problem, where: string): void {
    if (!span || this.compiled.warnings.some((usual) => usual.message === message)) return;
    const [key, text] = [`${span.source.name}:${span.start}`, `${where}: ${message}`];
    // Points end in any order, so the least is kept and not the first.
    if (text < (this.found.get(key) ?? `${text}.`)) this.found.set(key, text);
  }

  /** Sets `everyone` to the cohorts and members of these variations. */
  gather(variations: Pick<CompiledScenario, 'cohorts'>[]): void {
    this.everyone = { ...this.compiled, cohorts: cohortsOfAll(variations) };
  }

  /** Reads each `--vary`, and sets `everyone`. Call it before anything is named. The axes at `settable` may be set too. */
  axes(written: string | string[] = [], flags: string[] = [], settable: number[] = []): Axis[] {
    const { compiled } = this;
    const axes = [written]
      .flat()
      .map((text, index) =>
        readAxis(text, compiled.params, flags[index], (name) => figureAsParam(compiled, name)),
      );
    const twice = axes.find(({ param }, index) => axes.findIndex((other) => other.param === param) < index);
    if (twice) refuse(`\`${twice.param}\` is varied twice.`);
    for (const { target } of this.settings) {
      const [name, index] = splitIndex(target.text);
      const set = figureNamed(compiled, name) ?? paramsNamed(compiled.params, name)[0];
      const varied = axes.findIndex(({ param }) => param === set?.name + index);
      if (varied < 0 || settable.includes(varied)) continue;
      refuse(`\`${name}\` is both set and varied.`, target.span, 'Leave out one of the two.');
    }
    const census = censusPoints(compiled, axes, (settings) =>
      check(this.studied.whole, [...this.settings, ...settings], new Problems()),
    );
    if (census) this.gather(census.points.map((values) => this.at(census.axes, values).here()));
    return axes;
  }

  /**
   * Narrows the scenario to these figures, and refuses before any run a value that a param cannot take and a param
   * that moves none of them. Gives the params and assumptions that they depend on.
   */
  prepare(axes: Axis[], references: Reference[]): Set<string> {
    this.narrowTo(references);
    const ends = [0, -1].map((end) => axes.map(({ values }) => values.at(end)!));
    const usual = axes.map((axis) =>
      axis.values.includes(this.current(axis)) ? this.current(axis) : axis.values[axis.values.length >> 1],
    );
    this.shareAlong(axes, usual, ends);
    // A value at an end of an axis may switch on rules that are off as the scenario is written.
    for (const values of [...ends, usual]) this.kept.set(settingText(axes, values), this.at(axes, values));
    const influences = influencesOf(
      [...this.kept.values()].map((point) => point.here()),
      references,
    );
    for (const [index, axis] of axes.entries()) {
      const members = new Set(this.compiled.params.find(({ name }) => name === axis.param)?.members);
      for (const value of axis.values.slice(1, -1))
        if (!readAmount(value) && !members.has(value)) this.at(axes, ends[0].with(index, value)).here();
      const figure = figureNamed(this.compiled, axis.param);
      if (figure && concernsAny(this.compiled, figure, references)) influences.add(figure.name);
      const [reach] = this.reaches.overall([axis.param], references);
      if (reach?.moved.length === 0) refuseUnmoved(`\`${axis.param}\``, reach);
      if (!influences.has(splitIndex(axis.param)[0])) this.requireEffect(axes, axis, references, influences);
    }
    return influences;
  }

  /** Has the points share their code, where an axis has many values that are more than an input as they stand. */
  private shareAlong(axes: Axis[], usual: string[], ends: string[][]): void {
    const { points } = this;
    const lines = axes.map(({ values }, index) =>
      [usual[index], ...values].map((value) => settingsAt(axes, usual.with(index, value))),
    );
    points.foresee([...ends.map((values) => settingsAt(axes, values)), ...lines.flat()]);
    const long = axes.filter(({ values }) => values.length > MOST_COMPILED_APART);
    const ofFoes = long.find((axis) => this.goesThroughFoes(axis));
    if (ofFoes) return points.shareFoes(ofFoes.param, ofFoes.values);
    const lineOf = (axis: Axis): Setting[][] => lines[axes.indexOf(axis)];
    const apart = long.filter((axis) => !points.areAlike(lineOf(axis)));
    if (apart.length > 0)
      points.shareValues(new Map(apart.map(({ param, values }) => [param, values])), apart.flatMap(lineOf));
  }

  private goesThroughFoes({ param, values }: Axis): boolean {
    const foes = new Set(this.compiled.scenario.foes.map(({ name }) => name.text.normalize()));
    const { members = [], type } = this.compiled.params.find(({ name }) => name === param) ?? {};
    return type === 'member' && values.every((value) => foes.has(value) && members.includes(value));
  }

  /** The param may still matter at some value of the others. */
  private requireEffect(axes: Axis[], idle: Axis, references: Reference[], influences: Set<string>): void {
    const lists = axes.map((axis) => (axis === idle ? axis.values.slice(0, 1) : axis.values));
    if (lists.reduce((points, { length }) => points * length, 1) > MOST_SEARCHED) return;
    for (const values of combinationsOf(lists)) {
      for (const name of influencesOf([this.at(axes, values).here()], references)) influences.add(name);
      if (influences.has(splitIndex(idle.param)[0])) return;
    }
    const [reach] = this.reaches.overall([idle.param], references);
    if (reach) refuseUnmoved(`\`${idle.param}\``, reach);
    refuse(
      `Nothing measured here depends on \`${idle.param}\`.`,
      undefined,
      'Vary another param, or measure something that it can change.',
    );
  }

  /** The fields of a study's result that tell of its points. */
  remarks(
    params: string[],
    references: Reference[],
    warnings: string[],
  ): Pick<StudyResult, 'notModelled' | 'warnings' | 'reach'> {
    const reach = this.reaches.overall(params, references);
    return {
      notModelled: distinctFoes([...notModelledIn(this.narrowed), ...this.notModelled]),
      warnings: [...warnings, ...[...this.found.values()].sort()],
      ...(reach.length > 0 && { reach }),
    };
  }

  /** The value in force, or its formula if that gives some another. For one entry of a list, which has none of its own, it is empty. */
  current({ param }: Axis): string {
    const figure = figureNamed(this.compiled, param);
    const found = movableParams(this.compiled, figure ? [figure] : []).find(({ name }) => name === param);
    return found?.formula ?? found?.value ?? '';
  }

  /** With each axis at its value. */
  at(axes: Axis[], values: string[]): Point {
    const text = settingText(axes, values);
    const kept = this.kept.get(text);
    this.kept.delete(text);
    return kept ?? this.varied(settingsAt(axes, values), `With ${text}`);
  }
}

export function refuseUnmoved(what: string, { param, kept }: Reach): never {
  const owners = kept.slice(0, 8).join(', ') + (kept.length > 8 ? ` and ${kept.length - 8} more` : '');
  refuse(
    `${what} moves nobody who is measured here: ${owners} ${kept.length > 1 ? 'have' : 'has'} their own \`${param}\`.`,
    undefined,
    `Take \`${param}\` out of their entries, or write their own values in terms of another param and vary that.`,
  );
}

/** The long names of the params and assumed things that any of these can depend on, in any of the scenarios. */
export function influencesOf(compiledScenarios: CompiledScenario[], references: Reference[]): Set<string> {
  const found = compiledScenarios.flatMap(({ cohorts }) =>
    cohorts.flatMap((cohort) => {
      const tests = references.filter((each) => each.cohort === cohort.name).map((each) => isMetric(each));
      const metrics = cohort.metrics.filter((metric) => tests.some((test) => test(metric)));
      return metrics.length > 0 ? [...cohort.influences(metrics)] : [];
    }),
  );
  return new Set(found);
}
