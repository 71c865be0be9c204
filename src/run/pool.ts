import { Tinypool } from 'tinypool';
import type { Chunk, Done } from './chunk.js';

/** Worker threads. Once one has died, every chunk in hand or asked for later fails. */
export class Pool {
  private readonly workers: Tinypool;
  private readonly waiting = new Set<(error: Error) => void>();
  death?: Error;

  constructor(threads: number) {
    this.workers = new Tinypool({
      filename: new URL('./chunk.js', import.meta.url).href,
      minThreads: threads,
      maxThreads: threads,
      // A worker refuses some of the flags that a calling script may have, such as --input-type.
      execArgv: [],
      // Left alone, V8 goes on enlarging each worker's nursery for as long as a run lasts.
      resourceLimits: { maxYoungGenerationSizeMb: 6 },
    });
    this.workers.on('error', (error: Error) => this.die(error.message));
    // Tinypool notices a worker that throws, but would wait for ever on one that exits.
    for (const thread of this.workers.threads) thread.once('exit', (code) => this.die(`exit code ${code}`));
  }

  run(chunk: Chunk): Promise<Done> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.waiting.add(reject);
      this.workers
        .run(chunk)
        .then(resolve, (error: Error) => this.die(error.message))
        .finally(() => this.waiting.delete(reject));
    });
  }

  close(): void {
    this.stop(new Error('The simulator was closed.'));
  }

  private die(cause: string): void {
    this.stop(new Error(`A worker thread stopped (${cause}), so there is no result. Try fewer --threads.`));
  }

  private stop(error: Error): void {
    if (this.death) return;
    this.death = error;
    for (const reject of this.waiting) reject(error);
    // Not awaited: it waits for the exit of every worker, and one may have gone already.
    this.workers.destroy().catch(() => {});
  }
}
