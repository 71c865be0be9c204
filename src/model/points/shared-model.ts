// One cohort's lowered code, in which some figures are traced, made into a model that serves many points.
import { LEAST, MOST } from '../../language/arithmetic.js';
import { tracedOf, type Trace, type Traced } from '../../language/inputs.js';
import { union } from '../../language/intervals.js';
import { isComparator, number, read } from '../builders.js';
import { withInputs } from '../inputs.js';
import { limitsOfReadings, type ReadingLimits } from '../leaps.js';
import { FLAG, type Expression, type Model, type Range } from '../model.js';
import { optimise } from '../optimise/optimise.js';
import { remembered } from '../remembered.js';
import { codeOf, eachPart, eachStatement, mapCode, operandsOf, substitute } from '../walk.js';

/** A narrow range lets more overflow checks be dropped, and a wide one serves more points. */
const MAGNITUDES = [200, 1_000_000];

/** For a figure of which nothing is foreseen: a range that has this one within it, and room to spare. */
function roomyRange({ step }: Traced, [low, high]: Range): Range {
  if (step && isComparator(step.op)) return FLAG;
  const most = MAGNITUDES.find((size) => size >= Math.max(-low, high));
  return most ? [low < 0 ? -most : 0, most] : [LEAST, MOST];
}

/** Each traced figure becomes its one value, or else a cell with its range. */
export function withRanges(model: Model, rangeOf: (traced: Traced) => Range): Model {
  const cells = [...model.cells];
  const replacement = remembered((traced: Traced): Expression => {
    const range = rangeOf(traced);
    if (range[0] === range[1]) return number(range[0]);
    return read(
      cells.push({ name: 'an input', role: 'regime', range, tag: { is: 'input', index: traced.index } }) - 1,
    );
  });
  const replace = (part: Expression): Expression => {
    const traced = tracedOf(part);
    return traced ? replacement(traced) : part;
  };
  return { ...mapCode(model, (code) => substitute(code, replace)), cells };
}

/**
 * Gives a text that is the same for points whose own models have the same ranges and leaps.
 * Of the odds of a chance, those passes see only whether it can and whether it must come up.
 */
function signatureFinder(model: Model): (values: number[]) => string {
  const whole = new Set<number>();
  const odds = new Map<string, { index: number; outOf: number }>();
  const note = (part: Expression): unknown => tracedOf(part) && whole.add(tracedOf(part)!.index);
  eachStatement(codeOf(model), (statement) => {
    const hits = statement.op === 'chance' && tracedOf(statement.hits);
    if (hits && statement.outOf.op === 'number' && !tracedOf(statement.outOf))
      odds.set(`${hits.index} ${statement.outOf.value}`, { index: hits.index, outOf: statement.outOf.value });
    else for (const operand of operandsOf(statement)) eachPart(operand, note);
  });
  return (values) =>
    [
      ...[...whole].map((index) => values[index]),
      ...[...odds.values()].map(
        ({ index, outOf }) => Number(values[index] > 0) + Number(values[index] >= outOf),
      ),
    ].join();
}

export class SharedModel {
  private model?: Model;
  /** By the index of the traced figure. */
  private readonly ranges = new Map<number, Range>();
  private readonly signatureOf = remembered(() => signatureFinder(this.plain));
  private readonly limits = new Map<string, ReadingLimits[]>();

  /** `foreseen` gives a figure's range over the points that are known to be coming, or its one value if it is fixed. */
  constructor(
    private readonly plain: Model,
    private readonly trace: Trace,
    private readonly foreseen: (traced: Traced) => Range | undefined,
  ) {}

  /** `alone` gives the point's own model, where optimising this one for its values would not. */
  at(values: number[], alone?: () => Model): Model {
    const isOutside = ([index, [low, high]]: [number, Range]): boolean =>
      values[index] < low || values[index] > high;
    if (!this.model || [...this.ranges].some(isOutside))
      this.model = optimise(
        withRanges(this.plain, (traced) => this.rangeFor(traced, values[traced.index])),
        true,
      );
    if (!alone && [...this.ranges.values()].every(([low, high]) => low === high)) return this.model;
    const inputs = this.model.cells.flatMap(({ tag }) => (tag?.is === 'input' ? values[tag.index] : []));
    const model = alone ?? ((): Model => this.trace.at(values, () => optimise(this.plain, true)));
    const limits = remembered((): ReadingLimits[] => {
      if (alone) return limitsOfReadings(model());
      const key = this.signatureOf()(values);
      return this.limits.get(key) ?? this.limits.set(key, limitsOfReadings(model())).get(key)!;
    });
    return withInputs(this.model, inputs, { model, limits });
  }

  private rangeFor(traced: Traced, value: number): Range {
    const known = this.ranges.get(traced.index) ?? this.foreseen(traced);
    const needed = union(known ?? [value, value], [value, value]);
    const range = needed === known ? known : roomyRange(traced, needed);
    this.ranges.set(traced.index, range);
    return range;
  }
}
