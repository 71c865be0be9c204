import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { LIMITS } from '../format/limits.js';
import type { Executor } from '../run/executor.js';
import { wholeNumber } from '../run/options.js';

/** A thread cannot load TypeScript, so this names the build even when the source is being tested. */
const THREAD = new URL('../../dist/node/thread.js', import.meta.url);

/** With few threads, one fewer to start and warm up saves time and memory. With more, the caller is busy feeding them. */
const MOST_JOINED = 4;

/** By default, one thread for each core. */
export function nodeExecutor(threads = Math.min(availableParallelism(), LIMITS.threads)): Executor {
  return {
    threads: wholeNumber('threads', threads, LIMITS.threads),
    joinsIn: threads <= MOST_JOINED,
    spawn({ onOutput, onDeath }) {
      const worker = new Worker(THREAD, {
        // A worker refuses some of the flags that a calling script may have, such as --input-type.
        execArgv: [],
        // Left alone, V8 goes on enlarging each worker's nursery for as long as a run lasts.
        // And a heap that may reach 2 GB grows to four times its live size between collections, where this one doubles.
        resourceLimits: { maxYoungGenerationSizeMb: 6, maxOldGenerationSizeMb: 2000 },
      });
      worker.on('message', onOutput);
      worker.on('error', (error) => onDeath(error.message));
      worker.on('exit', (code) => onDeath(`exit code ${code}`));
      return { post: (request) => worker.postMessage(request), terminate: () => void worker.terminate() };
    },
  };
}
