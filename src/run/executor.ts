// All that the scheduler needs of its host. Node has one executor, and the browser another.
import type { SentRequest } from './recent-models.js';

export interface Executor {
  /** The most threads to have at once. */
  threads: number;
  /** Whether the caller's thread counts as one of them for sampling. It is then deaf for a chunk at a time. */
  joinsIn?: boolean;
  /** Starts a thread that restores each request with its own `RecentModels`, and answers with the output of `performTask`. */
  spawn(listener: { onOutput(output: unknown): void; onDeath(cause: string): void }): Thread;
}

export interface Thread {
  post(request: SentRequest): void;
  terminate(): void;
}
