// The default engine. It starts as `scalar`, and becomes `simd` once there is enough work to pay for building that.
// The two give the same rows, so the clock decides only how long a run takes.
import type { Model } from '../model/model.js';
import type { Key } from './dice.js';
import type { Engine, Fault, Sink } from './engine.js';
import { feed } from './feed.js';
import { ScalarEngine } from './scalar/engine.js';
import { SimdEngine } from './simd/engine.js';

/** `simd` pays when `scalar` would run for this many times as long as it took to build. */
const PAYS_AFTER = 50;
/** Time that is spent already is only a hint of how much more will come, so it counts for this much. */
const PAST_WEIGHT = 1 / 3;
/** So many characters show how long the rest will take. */
const TRIAL = 128;

export class TieredEngine implements Engine {
  readonly blockSize: number;
  private engine: Engine;
  private isFinal = false;
  private inputs: number[];
  /** In milliseconds. */
  private readonly budget: number;
  private spent = 0;
  private characters = 0;
  private expected = 0;

  constructor(private readonly model: Model) {
    const began = performance.now();
    this.engine = new ScalarEngine(model);
    this.budget = PAYS_AFTER * (performance.now() - began);
    this.blockSize = this.engine.blockSize;
    this.inputs = model.inputs ?? [];
  }

  expect(characters: number): void {
    this.expected = characters;
  }

  setInputs(values: number[]): void {
    this.engine.setInputs((this.inputs = values));
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    return this.isSettled()
      ? this.engine.run(key, first, count)
      : this.timed(count, () => this.engine.run(key, first, count));
  }

  feed(sink: Sink, key: Key, first: number, count: number): Fault | undefined {
    let done = 0;
    while (done < count && !this.isSettled()) {
      const size = Math.min(count - done, this.characters < TRIAL ? TRIAL : this.blockSize);
      const fault = this.timed(size, () => feed(this.engine, sink, key, first + done, size));
      if (fault) return fault;
      done += size;
    }
    return done < count ? feed(this.engine, sink, key, first + done, count - done) : undefined;
  }

  private timed<T>(count: number, work: () => T): T {
    const began = performance.now();
    const result = work();
    this.spent += performance.now() - began;
    this.characters += count;
    this.expected = Math.max(0, this.expected - count);
    return result;
  }

  private isSettled(): boolean {
    if (this.isFinal || this.characters < TRIAL) return this.isFinal;
    if (this.spent * (PAST_WEIGHT + this.expected / this.characters) < this.budget) return false;
    this.isFinal = true;
    try {
      this.engine = new SimdEngine({ ...this.model, inputs: this.inputs });
    } catch (error) {
      // There may be no addresses left for another memory.
      if (!(error instanceof RangeError)) throw error;
    }
    return true;
  }
}
