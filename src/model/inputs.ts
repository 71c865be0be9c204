// Models that serve many points of a study, each of which gives its own figures as inputs.
import { limitsOfReadings, type ReadingLimits } from './leaps.js';
import type { Model } from './model.js';

const known = new WeakMap<Model['cells'], number[]>();

/** The cells that hold `Model.inputs`, in the same order. */
export function inputCells({ cells }: Model): number[] {
  if (!known.has(cells))
    known.set(
      cells,
      [...cells.keys()].filter((cell) => cells[cell].tag?.is === 'input'),
    );
  return known.get(cells)!;
}

/** What compiling a point alone would give. */
interface Own {
  model(): Model;
  /** Those of that model, which can often be had without it. */
  limits(): ReadingLimits[];
}

const owns = new WeakMap<number[], Own>();

/** A shared model at one point. */
export function withInputs(shared: Model, inputs: number[], own: Own): Model {
  owns.set(inputs, own);
  return { ...shared, inputs };
}

/** The point's own model, whose ranges are narrower than a shared one's. Its readings are in the same order. */
export function ownModelOf(model: Model): Model {
  return model.inputs ? owns.get(model.inputs)!.model() : model;
}

export function ownLimitsOf(model: Model): ReadingLimits[] {
  return model.inputs ? owns.get(model.inputs)!.limits() : limitsOfReadings(model);
}

/** For each code, the texts of the models that have it, by the rest of their JSON. The code alone is under ''. */
const texts = new WeakMap<Model['tick'], Map<string, string>>();

/** As JSON, less its inputs. Models that share it get the very same string, which is quick to compare. */
export function sharedText({ cells, start, tick, reading, ...rest }: Model): string {
  if (!texts.has(tick)) texts.set(tick, new Map([['', JSON.stringify({ cells, start, tick, reading })]]));
  const [known, others] = [texts.get(tick)!, JSON.stringify({ ...rest, inputs: undefined })];
  if (!known.has(others)) known.set(others, `${known.get('')!.slice(0, -1)},${others.slice(1)}`);
  return known.get(others)!;
}
