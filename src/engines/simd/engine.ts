// The `simd` engine. A batch of characters goes through the regime together, a tick at a time, four to a vector.
// When one finishes, the last of the batch takes its lane: vectors stay full, and all their lanes are on one tick.
import type { Model } from '../../model/model.js';
import { FATE, OVER, TIME } from '../../model/model.js';
import type { Key } from '../dice.js';
import type { Engine, Fault } from '../engine.js';
import { pointOffset } from '../engine.js';
import { createJsEngine } from '../js/engine.js';
import type { Budget } from '../layout.js';
import { LANES } from './instructions.js';
import type { Memory } from './memory.js';
import { ROW_ADDRESS, WORD_BYTES } from './memory.js';
import type { Exports } from './module.js';
import { instantiate } from './module.js';

const BUDGET: Budget = {
  whole: Number(process.env.WHOLE ?? 1500),
  piece: Number(process.env.PIECE ?? 600),
  branch: Number(process.env.BRANCH ?? 120),
};
const WIDTH = LANES.length;

export class SimdEngine implements Engine {
  readonly blockSize: number;
  private readonly memory: Memory;
  private readonly exports: Exports;
  /** The module's memory. Everything below counts in words. */
  private readonly words: Int32Array;
  private readonly frameWords: number;
  /** Where in a frame to find each value at the head of a row. */
  private readonly outcome: Int32Array;
  private readonly over: number;
  /** The characters still running hold the first so many lanes. */
  private running = 0;
  private replay?: Engine;

  constructor(
    private readonly model: Model,
    budget = BUDGET,
  ) {
    ({ memory: this.memory, exports: this.exports } = instantiate(model, budget));
    const offsetOf = (cell: number): number => this.memory.lasting.get(cell)! / WORD_BYTES;
    this.blockSize = this.memory.blockSize;
    this.words = new Int32Array(this.exports.memory.buffer);
    this.frameWords = this.memory.frameBytes / WORD_BYTES;
    this.outcome = Int32Array.from([TIME, FATE, ...model.readings], offsetOf);
    this.over = offsetOf(OVER);
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    const { batchSize, rows, rowBytes } = this.memory;
    try {
      for (let done = 0; done < count; done += batchSize) {
        this.runBatch(key, first + done, Math.min(batchSize, count - done), rows + done * rowBytes);
      }
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      const fault = (this.replay ??= createJsEngine(this.model)).run(key, first, count);
      if (fault instanceof Int32Array) throw error;
      return fault;
    }
    return this.words.subarray(rows / WORD_BYTES, (rows + count * rowBytes) / WORD_BYTES);
  }

  private runBatch(key: Key, first: number, count: number, firstRow: number): void {
    const { model, memory, exports, words } = this;
    for (let lane = 0; lane < memory.batchSize; lane++) {
      words[this.placeOf(lane) + ROW_ADDRESS] = lane < count ? firstRow + lane * memory.rowBytes : 0;
    }
    this.running = count;
    for (let time = 0, point = 0; this.running > 0; time++) {
      const end = memory.frames + Math.ceil(this.running / WIDTH) * memory.frameBytes;
      const charted = model.points[point] === time ? pointOffset(model, point++) * WORD_BYTES : 0;
      let finished = time === 0 ? exports.start(end, charted, first, ...key) : exports.tick(end, charted);
      // From the last to the first, so that the character who fills a gap is never one who has finished.
      while ((finished -= WORD_BYTES) >= memory.finished) {
        const frame = words[finished / WORD_BYTES] / WORD_BYTES;
        for (let place = frame + WIDTH - 1; place >= frame; place--) {
          if (words[place + ROW_ADDRESS] !== 0 && words[place + this.over] !== 0) this.finish(place);
        }
      }
    }
  }

  private placeOf(lane: number): number {
    return this.memory.frames / WORD_BYTES + Math.floor(lane / WIDTH) * this.frameWords + (lane % WIDTH);
  }

  private finish(place: number): void {
    const { words, outcome, frameWords } = this;
    const row = words[place + ROW_ADDRESS] / WORD_BYTES;
    for (let i = 0; i < outcome.length; i++) words[row + i] = words[place + outcome[i]];
    const last = this.placeOf(--this.running);
    if (last !== place) for (let i = 0; i < frameWords; i += WIDTH) words[place + i] = words[last + i];
    words[last + ROW_ADDRESS] = 0;
  }
}
