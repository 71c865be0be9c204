// One compile that serves many points of a study or a slider: all those whose figures keep its guards.
import type { Setting } from '../../format/document.js';
import { Problems } from '../../format/problems.js';
import { Trace, type Traced } from '../../language/inputs.js';
import { EMPTY, union } from '../../language/intervals.js';
import type { Cohort, CompiledScenario, LoweredFor, Purpose } from '../compiled-scenario.js';
import { influenceFinder } from '../influence.js';
import type { Model, Range } from '../model.js';
import { optimise } from '../optimise/optimise.js';
import { describeParams } from '../params.js';
import { remembered } from '../remembered.js';
import { copiesOf, shapeOf, type Shape } from './shape.js';
import { SharedModel, withRanges } from './shared-model.js';
import { factsOf, standIn } from './stand-in.js';

export interface TemplateOptions {
  /** The points that are known to be coming. Its models then allow for their figures and no others, and so run faster. */
  foreseen: Shape[];
  /** See `Restatement`. */
  isLoose: boolean;
}

export class Template {
  readonly key: string;
  readonly compiled: CompiledScenario;
  private readonly trace: Trace;
  private readonly guards: number;
  private readonly foreseen: Shape[];
  private readonly shared = remembered(
    (cohort: Cohort) =>
      new SharedModel(cohort.lowered('sample')!, this.trace, this.rangesWithin(this.guards)),
  );
  /** What is lowered later rests on more guards. */
  private readonly later = remembered((cohort: Cohort) =>
    remembered((purpose: LoweredFor) => ({
      model: new Problems().attempt(() => cohort.lowered(purpose)),
      guards: this.trace.mark(),
    })),
  );
  /** What can matter at any of the foreseen points. */
  private readonly influencesOfAll = remembered((index: number) => {
    const { model, guards } = this.later(this.compiled.cohorts[index])('influence');
    const rangeOf = this.rangesWithin(guards);
    return this.influences(index, () => model && withRanges(model, (traced) => rangeOf(traced)!));
  });

  /** Throws what `compile` does. */
  constructor(
    settings: Setting[],
    compile: (settings: Setting[]) => CompiledScenario,
    private readonly options: TemplateOptions,
  ) {
    const copies = copiesOf(settings);
    const shape = shapeOf(copies);
    this.key = shape.key;
    this.trace = new Trace(shape.inputs);
    this.compiled = compile(copies);
    this.guards = this.trace.mark();
    const alike = options.foreseen.filter(({ key }) => key === shape.key);
    this.foreseen = alike.length > 0 ? [shape, ...alike] : [];
  }

  /** Why it cannot serve a point of its shape, or else nothing. Points with the same text can probably share another. */
  objectionTo(shape: Shape, guards = this.guards): string {
    const values = this.valuesAt(shape);
    return values ? this.trace.brokenAt(values, guards) : 'overflow';
  }

  serves(shape: Shape): boolean {
    return shape.key === this.key && !this.objectionTo(shape);
  }

  /** A point that it serves. `compileAlone` is called only for what a run does not need, such as a story. */
  at(shape: Shape, compileAlone: () => CompiledScenario): CompiledScenario {
    const { compiled, trace } = this;
    const { isLoose } = this.options;
    const values = (): number[] => this.valuesAt(shape)!;
    const influencesOf = (index: number): Cohort['influences'] => {
      const { model, guards } = this.later(compiled.cohorts[index])('influence');
      if (this.objectionTo(shape, guards)) return compileAlone().cohorts[index].influences;
      const isSame = ({ inputs }: Shape): boolean =>
        inputs.every(({ value }, at) => value === shape.inputs[at].value);
      if (this.foreseen.some(isSame)) return this.influencesOfAll(index);
      const own = values();
      return this.influences(index, () => model && withRanges(model, ({ index: at }) => [own[at], own[at]]));
    };
    const modelOf = (index: number, purpose: Purpose): Model | undefined => {
      const alone = (): Model => compileAlone().cohorts[index].model(purpose);
      if (purpose === 'sample')
        return this.shared(compiled.cohorts[index]).at(values(), isLoose ? alone : undefined);
      if (purpose !== 'exact' || isLoose) return undefined;
      const { model, guards } = this.later(compiled.cohorts[index])(purpose);
      return model && !this.objectionTo(shape, guards)
        ? trace.at(values(), () => optimise(model, false))
        : undefined;
    };
    const cohorts = compiled.cohorts.map((cohort, index) => {
      const finder = remembered(() => influencesOf(index));
      return {
        ...factsOf(cohort),
        sources: cohort.sources,
        influences: ((metrics) => finder()(metrics)) as Cohort['influences'],
      };
    });
    const params = remembered(() =>
      isLoose ? compileAlone().params : trace.at(values(), () => describeParams(compiled.checked)),
    );
    const { scenario, sites, warnings, expectations, assumptions } = compiled;
    const known = { scenario, sites, warnings, expectations, assumptions, cohorts };
    return standIn(compiled, known, compileAlone, modelOf, params);
  }

  private valuesAt({ inputs }: Shape): number[] | undefined {
    return this.trace.valuesAt(inputs.map(({ value }) => value));
  }

  private influences(index: number, marked: () => Model | undefined): Cohort['influences'] {
    return influenceFinder(
      this.compiled.checked.cohorts[index],
      marked,
      this.compiled.cohorts[index].sources,
    );
  }

  /** Gives each figure's range over the foreseen points that keep so many guards. One that a guard fixes has one value. */
  private rangesWithin(guards: number): (traced: Traced) => Range | undefined {
    const points = this.foreseen.flatMap((shape) =>
      this.objectionTo(shape, guards) ? [] : [this.valuesAt(shape)!],
    );
    return ({ index, guard }) => {
      const values = guard < guards ? [this.trace.tracedValue(index)] : points.map((point) => point[index]);
      return values.length > 0
        ? values.reduce<Range>((range, value) => union(range, [value, value]), EMPTY)
        : undefined;
    };
  }
}
