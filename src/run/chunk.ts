// One piece of a sampling job, and the task that counts it.
import { createEngine, type EngineName } from '../engines/choose.js';
import type { Key } from '../engines/dice.js';
import type { Engine, Fault } from '../engines/engine.js';
import type { Model } from '../model/model.js';
import { Tally, type SavedTally } from '../stats/tally.js';
import { ledger } from './ledger.js';
import { paired } from './paired.js';

/** What a counter is given for each side of its job. */
export interface Sampler {
  model: Model;
  engine: Engine;
  key: Key;
  /** Two sides may share an engine, so each sets these before it runs. */
  inputs: number[];
}

/** A part of the job's answer that survives being copied between threads, or the fault of one of its sides. */
export type Counted<Part> = { part: Part } | { fault: Fault; side: number };

function tally(
  [{ model, engine, key, inputs }]: Sampler[],
  first: number,
  count: number,
  into?: Tally,
): Counted<SavedTally | undefined> {
  const counts = into ?? new Tally(model);
  engine.setInputs(inputs);
  const fault = counts.sample(engine, key, first, count);
  return fault ? { fault, side: 0 } : { part: into ? undefined : counts.save() };
}

const COUNTERS = { tally, paired, ledger };

export type CounterName = keyof typeof COUNTERS;
export type PartOf<Name extends CounterName> = Extract<
  ReturnType<(typeof COUNTERS)[Name]>,
  { part: unknown }
>['part'];

export interface Chunk {
  counter: CounterName;
  /** Each model is JSON: text crosses to a thread quickly, and serves as the key to its compiled engine. */
  sides: { model: string; key: Key; inputs: number[] }[];
  engine?: EngineName;
  first: number;
  count: number;
  /** About how many of the job's characters one thread has still to run, with these. */
  expected: number;
  /** On the thread that has the job's tally, the chunk is counted straight into it, and gives no part. */
  into?: Tally;
}

export type ChunkOutput = Counted<PartOf<CounterName>> & { milliseconds: number };

/** An engine takes some thirty times the memory of its model's text. A study goes round a few, however large. */
const KEPT = { least: 4, most: 12, letters: 2_000_000 };

/** The last that was used comes first. */
let engines: (Pick<Sampler, 'model' | 'engine'> & { json: string; name?: EngineName })[] = [];

/** Compiles a model's JSON, unless this thread has lately done so. */
export function engineFor(json: string, name?: EngineName): Pick<Sampler, 'model' | 'engine'> {
  let found = engines.find((each) => each.name === name && each.json === json);
  if (!found) {
    const model = JSON.parse(json) as Model;
    found = { json, name, model, engine: createEngine(model, name) };
  }
  engines = [...new Set([found, ...engines])].slice(0, KEPT.most);
  const letters = (): number => engines.reduce((sum, each) => sum + each.json.length, 0);
  while (engines.length > KEPT.least && letters() > KEPT.letters) engines.pop();
  return { model: found.model, engine: found.engine };
}

export function sampleChunk({ counter, sides, engine, first, count, expected, into }: Chunk): ChunkOutput {
  const ready = sides.map((side) => ({ ...side, ...engineFor(side.model, engine) }));
  for (const side of ready) side.engine.expect?.(expected);
  const began = performance.now();
  return { ...COUNTERS[counter](ready, first, count, into), milliseconds: performance.now() - began };
}
