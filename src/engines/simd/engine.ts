// The `simd` engine. A batch of characters goes through the regime together, a tick at a time, four to a vector.
// When one finishes, the last of the batch takes its lane: vectors stay full, and all their lanes are on one tick.
import type { Model } from '../../model/model.js';
import type { Key } from '../dice.js';
import { blockSizeFor, pointOffset, rowLength, type Engine, type Fault, type Sink } from '../engine.js';
import { inBlocks } from '../feed.js';
import { createJsEngine } from '../js/engine.js';
import type { KernelSizes } from './compilation.js';
import { LANES, WORD_BYTES } from '../wasm/instructions.js';
import { instantiate, type Instance } from './module.js';

const SIZES: KernelSizes = {
  passing: 24,
  entering: 14,
  call: 60,
  visit: 6,
  listing: 3,
  uniform: 2,
  expression: 80,
  kernel: 300,
  packing: 11,
  gathering: 1.8,
  sparse: 2,
  restless: 0.3,
  ending: 0.005,
};

export class SimdEngine implements Engine {
  readonly blockSize: number;
  private readonly instance: Instance;
  private readonly words: Int32Array;
  private inputs: number[] = [];

  constructor(
    private readonly model: Model,
    sizes: Partial<KernelSizes> = {},
  ) {
    this.instance = instantiate(model, { ...SIZES, ...sizes });
    this.blockSize = blockSizeFor(model);
    this.words = new Int32Array(this.instance.exports.memory.buffer);
    this.setInputs(model.inputs ?? []);
  }

  setInputs(values: number[]): void {
    this.inputs = values;
    this.instance.inputs.forEach(({ first, words, isMask }, index) =>
      this.words.fill(isMask ? -values[index] : values[index], first, first + words),
    );
  }

  feed(sink: Sink, key: Key, first: number, count: number): Fault | undefined {
    const { series, censuses, finals, exports } = this.instance;
    const counts = { words: this.words, levelsUsed: exports.levelsUsed };
    const fault = this.inBatches(key, first, count, () => this.countBatch(sink));
    for (const tables of [series, censuses, finals]) tables.giveCounts(counts, fault ? undefined : sink);
    return fault;
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    const { rows } = this.instance;
    const rowBytes = rowLength(this.model) * WORD_BYTES;
    return (
      this.inBatches(key, first, count, (done) => this.recordBatch(rows + done * rowBytes)) ??
      this.words.subarray(rows / WORD_BYTES, (rows + count * rowBytes) / WORD_BYTES)
    );
  }

  /** `finish` runs a batch that has begun, and is told how many characters came before it. */
  private inBatches(
    key: Key,
    first: number,
    count: number,
    finish: (done: number) => void,
  ): Fault | undefined {
    const { batchSize } = this.instance.batch;
    for (let done = 0; done < count; done += batchSize) {
      const size = Math.min(batchSize, count - done);
      this.begin(key, first + done, size);
      try {
        finish(done);
      } catch (error) {
        const fault = error instanceof WebAssembly.RuntimeError && this.findFault(key, first + done, size);
        if (!fault) throw error;
        return fault;
      }
    }
    return undefined;
  }

  private findFault(key: Key, first: number, count: number): Fault | undefined {
    return inBlocks(createJsEngine({ ...this.model, inputs: this.inputs }), key, first, count, () => {});
  }

  private begin(key: Key, first: number, count: number): void {
    const { words } = this;
    const { batch, seed, inUse, lists } = this.instance;
    const { present, running, batchSize } = batch;
    words.set([first, ...key], seed / WORD_BYTES);
    words[inUse / WORD_BYTES] = count * WORD_BYTES;
    words[present.end / WORD_BYTES] = present.start + Math.ceil(count / LANES.length) * WORD_BYTES;
    for (const { start, end } of lists) words[end / WORD_BYTES] = start;
    for (const { mask } of [present, running]) {
      const lane = mask / WORD_BYTES;
      words.fill(-1, lane, lane + count).fill(0, lane + count, lane + batchSize);
    }
  }

  /** Gives whether anyone was left to run the tick. Tick 0 is the start. */
  private advance(tick: number): boolean {
    const { exports, inUse } = this.instance;
    if (this.words[inUse / WORD_BYTES] === 0) return false;
    if (tick === 0) exports.start();
    else exports.tick();
    return true;
  }

  private recordBatch(firstRow: number): void {
    const { model, instance } = this;
    for (let tick = 0, point = 0; this.advance(tick); tick++)
      instance.exports.record(
        firstRow,
        model.points[point] === tick ? pointOffset(model, point++) * WORD_BYTES : 0,
      );
  }

  private countBatch(sink: Sink): void {
    const { model, words } = this;
    const { exports, series, censuses, rows, rowsEnd } = this.instance;
    words[rowsEnd / WORD_BYTES] = rows;
    let tick = 0;
    for (let point = 0; this.advance(tick); tick++) {
      const isPoint = model.points[point] === tick;
      exports.count(point, isPoint ? point + 1 : point);
      if (!isPoint) continue;
      for (const tables of [series, censuses]) tables.giveStrays(words, point, sink);
      point++;
    }
    const outcomes = words.subarray(rows / WORD_BYTES, words[rowsEnd / WORD_BYTES] / WORD_BYTES);
    sink.addOutcomes(outcomes, outcomes.length / pointOffset(model, 0));
    sink.addTick(tick - 1);
  }
}
