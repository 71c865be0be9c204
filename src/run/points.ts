// The points of a study or a slider: one scenario under many settings, each compiled as cheaply as it can be.
import type { Setting } from '../format/document.js';
import { Problems } from '../format/problems.js';
import { choicesIn } from '../language/check/choices.js';
import { groupBy } from '../language/collections.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import type { Model } from '../model/model.js';
import {
  entriesIn,
  restatedChoices,
  restatedFigures,
  restatedFoe,
  type Restatement,
} from '../model/points/restatement.js';
import { shapeOf, type Shape } from '../model/points/shape.js';
import { standIn } from '../model/points/stand-in.js';
import { Template } from '../model/points/template.js';
import { remembered } from '../model/remembered.js';
import { compilePoint, modelsOf, type RunPurpose, type Studied } from './compiling.js';
import type { Scheduler } from './scheduler.js';

/** A scenario under some settings, not yet compiled. Both ways give the same figures, and throw the same errors. */
export interface Point {
  /** On this thread. */
  here(): CompiledScenario;
  /** On any thread, with its models for these purposes at hand. Any other is built here when it is asked for. */
  ready(purposes: RunPurpose[], scheduler: Scheduler, signal?: AbortSignal): Promise<CompiledScenario>;
}

const wrapped = new WeakMap<CompiledScenario, Point>();

/** The same point each time, for one compiled scenario. */
export function pointOf(given: Point | CompiledScenario): Point {
  if ('ready' in given) return given;
  if (!wrapped.has(given)) wrapped.set(given, { here: () => given, ready: async () => given });
  return wrapped.get(given)!;
}

/** A point's settings, as they are compiled. */
interface Written {
  settings: Setting[];
  shape: Shape;
  restatement?: Restatement;
  /** The restatement's own template, and whether that serves the point. */
  usual?: Template;
  isServed: boolean;
}

/** Besides one for each restatement. */
const TEMPLATES_KEPT = 3;
let lastId = 0;

function isMost<T>(items: T[], test: (item: T) => boolean): boolean {
  return 2 * items.filter(test).length > items.length;
}

export class Points {
  private readonly id = ++lastId;
  /** The last that was used comes first. */
  private templates: Template[] = [];
  /** The sorts of point that no template served. A second of the same sort gets one. */
  private readonly missed = new Set<string>();
  /** With the template of its usual values. */
  private readonly restatements = new Map<Restatement, Template>();
  private foreseen: Setting[][] = [];

  /** `base` is the scenario compiled with `settings`, which come before those of each point. */
  constructor(
    private readonly studied: Studied,
    private readonly base: CompiledScenario,
    private readonly settings: Setting[] = [],
  ) {}

  /** Tells of points that are coming, before any has. Others may come too. */
  foresee(points: Setting[][]): void {
    this.foreseen = points;
  }

  /** For points that each move another param: makes an input of each plain figure of those that are wanted. */
  shareFigures(isWanted: (name: string) => boolean): void {
    this.share(restatedFigures(this.base.checked, isWanted));
  }

  /** Makes inputs of what those foreseen points set that cannot share their code so far: flags, members and formulas among them. */
  shareChoices(): void {
    const settings = this.foreseen.flatMap((own) => (this.restated(own).isServed ? [] : this.entriesIn(own)));
    const textOf = ({ value }: Setting): string[] => (value.form === 'one' ? [value.code.text] : []);
    const values = groupBy(settings, ({ target }) => target.text).map(
      (same) => [same[0].target.text, same.flatMap(textOf)] as const,
    );
    // Dice that are used as a pool cannot be a choice.
    [false, true].some((plainOnly) =>
      this.share(restatedChoices(this.base.checked, new Map(values), { plainOnly })),
    );
  }

  /** Whether most of these points would use one template as they are written. */
  areAlike(points: Setting[][]): boolean {
    const [first] = points;
    const shapes = points.map(shapeOf);
    if (!isMost(shapes, ({ key, inputs }) => inputs.length > 0 && key === shapes[0].key)) return false;
    const template = this.templateFor({ settings: first, shape: shapes[0], isServed: false }, true);
    return !!template && isMost(shapes, (shape) => template.serves(shape));
  }

  /** Makes an input of the choice among each target's values, if that serves most of `points`. They may set more. */
  shareValues(values: Map<string, string[]>, points: Setting[][]): void {
    const restatement = restatedChoices(this.base.checked, values, { admitsOthers: true });
    const written = points.map((own) => restatement.of(own) ?? own);
    if (restatement.usual.length === 0) return;
    const template = this.newTemplate(written[0], restatement);
    if (template && isMost(written, (own) => template.serves(shapeOf(own))))
      this.restatements.set(restatement, template);
  }

  /** Makes an input of a param that goes through many foes. */
  shareFoes(param: string, names: string[]): void {
    this.share(restatedFoe(param, names));
  }

  at(own: Setting[]): Point {
    const all = [...this.settings, ...own];
    const alone = remembered(() => compilePoint(this.studied, all));
    let compiled: CompiledScenario | undefined;
    const here = (): CompiledScenario => (compiled ??= this.fromTemplate(own, alone, true) ?? alone());
    const asked = new Map<RunPurpose, Promise<CompiledScenario>>();
    const make: Point['ready'] = async (purposes, scheduler, signal) => {
      compiled ??= this.fromTemplate(own, alone, false);
      const sent =
        !compiled && scheduler.sharesCompiling && this.fromThread(all, purposes, scheduler, signal);
      return (await sent) || scheduler.timed(() => (compiled ??= alone()));
    };
    const ready: Point['ready'] = (purposes, ...rest) => {
      const made = asked.get(purposes[0]) ?? make(purposes, ...rest);
      for (const purpose of purposes) if (!asked.has(purpose)) asked.set(purpose, made);
      return made;
    };
    return { here, ready };
  }

  /** False, if the scenario cannot be compiled in that form. */
  private share(restatement: Restatement): boolean {
    const { usual } = restatement;
    const template = usual.length > 0 && this.newTemplate(usual, restatement);
    if (template) this.restatements.set(restatement, template);
    return !!template;
  }

  private newTemplate(settings: Setting[], restatement?: Restatement): Template | undefined {
    const compile = (traced: Setting[]): CompiledScenario => {
      for (const setting of traced) {
        const choices = restatement?.choicesOf(setting);
        if (choices) choicesIn.set(setting.target.span.source, choices);
      }
      return compilePoint(this.studied, [...this.settings, ...traced]);
    };
    const foreseen = this.foreseen.flatMap((own) => {
      const written = restatement ? restatement.of(this.entriesIn(own)) : own;
      return written ? shapeOf(written) : [];
    });
    return new Problems().attempt(
      () => new Template(settings, compile, { foreseen, isLoose: !!restatement?.isLoose }),
    );
  }

  /** A template costs no more than a compile, but must be made on this thread. */
  private fromTemplate(
    own: Setting[],
    alone: () => CompiledScenario,
    mustBeHere: boolean,
  ): CompiledScenario | undefined {
    const written = this.restated(own);
    return this.templateFor(written, mustBeHere)?.at(written.shape, alone);
  }

  private templateFor(written: Written, mustBeHere: boolean): Template | undefined {
    const { settings, shape, restatement, usual, isServed } = written;
    if (isServed) return usual;
    if (shape.inputs.length === 0) return undefined;
    // Where each point moves another param, few would share a template of their own.
    const isRare = this.foreseen.length > 0 && this.restatements.size > 0 && !restatement?.admitsOthers;
    const isWorthIt = (): boolean => !isRare && (mustBeHere || this.wasMissed(shape, usual));
    const found =
      this.templates.find((template) => template.serves(shape)) ??
      (isWorthIt() ? this.newTemplate(settings, restatement) : undefined);
    if (found) this.templates = [...new Set([found, ...this.templates])].slice(0, TEMPLATES_KEPT);
    return found;
  }

  /** By the first restatement whose template serves the point; or else by the first that can write it at all. */
  private restated(own: Setting[]): Written {
    let first: Written | undefined;
    for (const [restatement, usual] of this.restatements) {
      const settings = restatement.of(this.entriesIn(own));
      if (!settings) continue;
      const shape = shapeOf(settings);
      const written = { settings, shape, restatement, usual, isServed: usual.serves(shape) };
      if (written.isServed) return written;
      first ??= written;
    }
    return first ?? { settings: own, shape: shapeOf(own), isServed: false };
  }

  private wasMissed(shape: Shape, usual?: Template): boolean {
    const first = usual?.key === shape.key ? usual : this.templates.findLast(({ key }) => key === shape.key);
    const sort = shape.key + first?.objectionTo(shape);
    return this.missed.delete(sort) || !this.missed.add(sort);
  }

  private entriesIn(settings: Setting[]): Setting[] {
    return settings.flatMap((setting) => entriesIn(setting, this.base.params));
  }

  private async fromThread(
    settings: Setting[],
    purposes: RunPurpose[],
    scheduler: Scheduler,
    signal?: AbortSignal,
  ): Promise<CompiledScenario | undefined> {
    const { id, studied } = this;
    const input = { id, settings, purposes };
    let found = await scheduler.perform({ task: 'compile', input }, signal);
    if (found === 'unknown scenario')
      found = await scheduler.perform({ task: 'compile', input: { ...input, studied } }, signal);
    if (typeof found === 'string') return undefined;
    const { models, params, ...known } = found;
    const again = remembered(() => {
      const compiled = compilePoint(studied, settings);
      // So that its faults have the same numbers here.
      modelsOf(compiled, purposes);
      return compiled;
    });
    const modelOf = (index: number, purpose: string): Model | undefined => {
      const text = models[index][purposes.indexOf(purpose as RunPurpose)];
      return text ? (JSON.parse(text) as Model) : undefined;
    };
    return standIn(this.base, { ...known, scenario: this.base.scenario }, again, modelOf, () => params);
  }
}
