// The `simd` engine. A batch of characters goes through the regime together, a tick at a time, four to a vector.
// When one finishes, the last of the batch takes its lane: vectors stay full, and all their lanes are on one tick.
import type { Model } from '../../model/model.js';
import { FATE, OVER, TIME } from '../../model/model.js';
import type { Key } from '../dice.js';
import type { Engine, Fault, Sink } from '../engine.js';
import { pointOffset } from '../engine.js';
import { inBlocks } from '../feed.js';
import { createJsEngine } from '../js/engine.js';
import type { Budget } from '../layout.js';
import { LANES, WORD_BYTES } from './instructions.js';
import type { Memory } from './memory.js';
import { ROW_ADDRESS } from './memory.js';
import type { Exports } from './module.js';
import { instantiate } from './module.js';

const BUDGET: Budget = { whole: 1500, piece: 600, branch: 120 };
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
  /** Where each lane of a batch has the first word of its frame. */
  private readonly places: Int32Array;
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
    this.places = new Int32Array(this.memory.batchSize).map(
      (_, lane) =>
        this.memory.frames / WORD_BYTES + Math.floor(lane / WIDTH) * this.frameWords + (lane % WIDTH),
    );
  }

  feed(sink: Sink, key: Key, first: number, count: number): Fault | undefined {
    const counting: Engine = { blockSize: this.blockSize, run: (...block) => this.run(...block, sink) };
    const fault = inBlocks(counting, key, first, count, (rows, size) => sink.addOutcomes(rows, size));
    this.memory.courses.drain(this.words, sink);
    return fault;
  }

  /** With a sink, the points are counted for it and not written. */
  run(key: Key, first: number, count: number, sink?: Sink): Int32Array | Fault {
    const { batchSize, rows, rowBytes } = this.memory;
    try {
      for (let done = 0; done < count; done += batchSize) {
        this.runBatch(key, first + done, Math.min(batchSize, count - done), rows + done * rowBytes, sink);
      }
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      const fault = (this.replay ??= createJsEngine(this.model)).run(key, first, count);
      if (fault instanceof Int32Array) throw error;
      // Strays of the tick that was cut short must not reach the next sink.
      if (sink) this.memory.courses.drainStrays(this.words, 0, sink);
      return fault;
    }
    return this.words.subarray(rows / WORD_BYTES, (rows + count * rowBytes) / WORD_BYTES);
  }

  private runBatch(key: Key, first: number, count: number, firstRow: number, sink?: Sink): void {
    const { model, memory, exports, words, places } = this;
    for (let lane = 0, row = firstRow; lane < places.length; lane++, row += memory.rowBytes) {
      words[places[lane] + ROW_ADDRESS] = lane < count ? row : 0;
    }
    this.running = count;
    for (let time = 0, point = 0; this.running > 0; time++) {
      const end = memory.frames + Math.ceil(this.running / WIDTH) * memory.frameBytes;
      const charted = model.points[point] === time;
      const offset = charted && !sink ? pointOffset(model, point) * WORD_BYTES : 0;
      const slice = charted && sink ? memory.courses.sliceAt(point) : 0;
      const finished =
        time === 0 ? exports.start(end, offset, slice, first, ...key) : exports.tick(end, offset, slice);
      if (charted && sink) memory.courses.drainStrays(words, point, sink);
      if (charted) point++;
      if (finished > memory.finished) this.finish(finished / WORD_BYTES);
    }
  }

  /** It goes from the last lane to the first, so that the character who fills a gap is never one who has finished. */
  private finish(endOfList: number): void {
    const { words, outcome, frameWords, places, over } = this;
    const list = this.memory.finished / WORD_BYTES;
    let { running } = this;
    for (let entry = endOfList - 1; entry >= list; entry--) {
      const frame = words[entry] >> 2;
      for (let place = frame + WIDTH - 1; place >= frame; place--) {
        const row = words[place + ROW_ADDRESS] >> 2;
        if (row === 0 || words[place + over] === 0) continue;
        for (let i = 0; i < outcome.length; i++) words[row + i] = words[place + outcome[i]];
        const last = places[--running];
        if (last !== place) for (let i = 0; i < frameWords; i += WIDTH) words[place + i] = words[last + i];
        words[last + ROW_ADDRESS] = 0;
      }
    }
    this.running = running;
  }
}
