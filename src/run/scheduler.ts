// Decides where work runs, on every host, and cuts sampling jobs into chunks.
// Their sizes follow the clock, which is safe: parts merge exactly.
import { checkEngine, type EngineName } from '../engines/choose.js';
import { keyFor } from '../engines/dice.js';
import type { Fault } from '../engines/engine.js';
import type { CompiledScenario } from '../model/compiled-scenario.js';
import { sharedText } from '../model/inputs.js';
import type { Model } from '../model/model.js';
import type { Chunk, CounterName, PartOf } from './chunk.js';
import type { Executor } from './executor.js';
import { refuseFault } from './faults.js';
import { pause, ThreadPool } from './pool.js';
import { performTask, type OutputOf, type TaskName, type TaskRequest } from './tasks.js';

/** One cohort of one compiled scenario. A job has two when it compares. */
interface JobSide {
  compiled: CompiledScenario;
  /** With the seed, it decides the dice. */
  cohort: string;
  model: Model;
}

/** What to count of `count` characters from number `first`. */
export interface Job<Name extends CounterName> {
  counter: Name;
  sides: JobSide[];
  seed: string;
  first: number;
  count: number;
  into?: Chunk['into'];
  /** Gets each part, in no fixed order. */
  take(part: PartOf<Name>): void;
}

export interface Progress {
  /** Characters, over all cohorts. With `precision`, the total grows as the run goes on. */
  done: number;
  total: number;
}

export interface WorkOptions {
  /** By default `scalar`, and then `simd` if the run is long. They give the same results. */
  engine?: EngineName;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

const CHUNK_MILLISECONDS = 100;
const FIRST_CHUNK_TICKS = 250_000;
const SMALLEST_CHUNK = 16;
/** A part of a batch takes the `simd` engine more than its share of the time. */
const WHOLE_BATCH = 2048;
/** Threads take a while to start. They are worth it for this many ticks or points of a study, or after this much work without them. */
const THREADS_AFTER = { ticks: 4_000_000, items: 20, milliseconds: 200, compiling: 60_000 };

function ticksOf({ sides }: Job<CounterName>): number {
  return sides.reduce((sum, { model }) => sum + 1 + model.points[model.points.length - 1], 0);
}

/** The jobs of one call, in order, and how far they have got. */
class Queue {
  private place = 0;
  private handedOut = 0;
  private size = 0;
  private sides: Chunk['sides'] = [];
  /** Characters not yet handed out. */
  left: number;

  constructor(private readonly jobs: Job<CounterName>[]) {
    this.left = jobs.reduce((sum, { count }) => sum + count, 0);
  }

  /** Near the end chunks shrink, so that the lanes finish together. */
  next(lanes: number): { place: number; chunk: Chunk } {
    while (this.handedOut === this.jobs[this.place].count) [this.place, this.handedOut] = [this.place + 1, 0];
    const job = this.jobs[this.place];
    const firstSize = FIRST_CHUNK_TICKS / ticksOf(job);
    if (this.handedOut === 0) {
      this.size = firstSize;
      this.sides = job.sides.map(({ cohort, model }) => ({
        model: sharedText(model),
        inputs: model.inputs ?? [],
        key: keyFor(job.seed, cohort),
      }));
    }
    const wanted = Math.min(this.size, Math.max(this.left / lanes, this.size / 8, firstSize));
    const unit = wanted > WHOLE_BATCH ? WHOLE_BATCH : SMALLEST_CHUNK;
    const count = Math.min(job.count - this.handedOut, unit * Math.ceil(wanted / unit));
    const [first, left] = [job.first + this.handedOut, job.count - this.handedOut];
    const expected = Math.max(count, Math.min(left, (2 * this.left) / lanes));
    const chunk = { counter: job.counter, sides: this.sides, first, count, expected };
    this.handedOut += count;
    this.left -= count;
    return { place: this.place, chunk };
  }

  timed(index: number, count: number, milliseconds: number): void {
    if (index === this.place) this.size = count * Math.min(16, CHUNK_MILLISECONDS / milliseconds);
  }
}

export class Scheduler {
  readonly threads: number;
  private readonly pool: ThreadPool;
  private millisecondsAlone = 0;
  /** Of every `map` that is under way. */
  private itemsInHand = 0;

  constructor(executor: Executor) {
    this.threads = executor.threads;
    this.pool = new ThreadPool(executor);
  }

  /** Whether short tasks are better done on this thread, as the others have yet to pay for their start. */
  get worksAlone(): boolean {
    return (
      this.threads === 1 || (!this.pool.hasStarted && this.millisecondsAlone < THREADS_AFTER.milliseconds)
    );
  }

  /**
   * Whether to compile on other threads. Each takes seconds to warm its own copy of the compiler, and V8's warming
   * of this one keeps a second core busy. So with two cores, only a long study gains.
   */
  get sharesCompiling(): boolean {
    return !this.worksAlone && (this.threads > 2 || this.millisecondsAlone > THREADS_AFTER.compiling);
  }

  /** A task of any length. Only another thread can be stopped midway, so with a signal it has one. */
  perform<Name extends TaskName>(request: TaskRequest<Name>, signal?: AbortSignal): Promise<OutputOf<Name>> {
    return this.threads === 1 && !signal ? this.performHere(request) : this.pool.run(request, signal);
  }

  async performHere<Name extends TaskName>(
    request: TaskRequest<Name>,
    signal?: AbortSignal,
  ): Promise<OutputOf<Name>> {
    signal?.throwIfAborted();
    const output = this.timed(() => performTask(request));
    await pause();
    return output;
  }

  /** Work on this thread that another could have done. */
  timed<T>(work: () => T): T {
    const began = performance.now();
    try {
      return work();
    } finally {
      this.millisecondsAlone += performance.now() - began;
    }
  }

  /** Refuses with the first job's lowest-numbered character whose rules fail. */
  async sample(jobs: Job<CounterName>[], { engine, signal, onProgress }: WorkOptions): Promise<void> {
    checkEngine(engine);
    const queue = new Queue(jobs);
    const progress = { done: 0, total: queue.left };
    const faults: { place: number; side: number; fault: Fault }[] = [];
    const errors: unknown[] = [];
    const isBusy = (): boolean => queue.left > 0 && faults.length + errors.length === 0;

    const step = async (lanes: number): Promise<void> => {
      try {
        const { place, chunk } = queue.next(lanes);
        const isHere = lanes === 1;
        const into = isHere ? jobs[place].into : undefined;
        const request = { task: 'sample', input: { ...chunk, engine, into } } as const;
        const output = await (isHere ? this.performHere(request, signal) : this.pool.run(request, signal));
        queue.timed(place, chunk.count, output.milliseconds);
        if ('fault' in output) faults.push({ place, ...output });
        else jobs[place].take(output.part);
        progress.done += chunk.count;
        onProgress?.({ ...progress });
      } catch (error) {
        errors.push(error);
      }
    };

    const ticks = jobs.reduce((sum, job) => sum + job.count * ticksOf(job), 0);
    const isLarge =
      this.threads > 1 && (ticks >= THREADS_AFTER.ticks || this.itemsInHand >= THREADS_AFTER.items);
    while (isBusy() && this.worksAlone && !isLarge) await step(1);
    // Two for each thread, so that a worker has its next chunk before its last has been merged.
    const lanes = 2 * this.threads;
    const lane = async (): Promise<void> => {
      while (isBusy()) await step(lanes);
    };
    await Promise.all(Array.from({ length: lanes }, lane));

    if (errors.length > 0) throw errors[0];
    // Chunks go out in order and all of them came back, so no earlier fault can have been missed.
    const [earliest] = faults.sort((a, b) => a.place - b.place || a.fault.character - b.fault.character);
    if (earliest) {
      const { sides, seed } = jobs[earliest.place];
      const { compiled, cohort } = sides[earliest.side];
      refuseFault(compiled, cohort, seed, earliest.fault);
    }
  }

  /**
   * Does `work` for each item, enough at once to fill the threads. It fails as if they were done in order,
   * with the error of the first item to have one.
   */
  async map<Item, Output>(items: Item[], work: (item: Item) => Promise<Output>): Promise<Output[]> {
    const outputs: Output[] = [];
    const failures: { place: number; error: unknown }[] = [];
    let next = 0;
    const lane = async (): Promise<void> => {
      while (next < items.length && failures.length === 0) {
        const place = next++;
        try {
          outputs[place] = await work(items[place]);
        } catch (error) {
          failures.push({ place, error });
        }
      }
    };
    this.itemsInHand += items.length;
    // One more than the threads, to be compiled while the others run.
    await Promise.all(Array.from({ length: this.threads === 1 ? 1 : this.threads + 1 }, lane));
    this.itemsInHand -= items.length;
    if (failures.length > 0) throw failures.sort((a, b) => a.place - b.place)[0].error;
    return outputs;
  }

  close(): void {
    this.pool.close();
  }
}
