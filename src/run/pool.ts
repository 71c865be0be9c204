import type { Executor, Thread } from './executor.js';
import { RecentModels } from './recent-models.js';
import { performTask, type OutputOf, type TaskName, type TaskRequest } from './tasks.js';

/** A cancelled task has this long to end by itself, which saves starting another thread in its place. */
const GRACE_MILLISECONDS = 250;
/** While this thread runs a chunk it hands none out, so the others each have their next one already. */
const CHUNKS_IN_HAND = 3;

interface PendingTask {
  request: TaskRequest;
  signal?: AbortSignal;
  resolve(output: unknown): void;
  reject(reason: unknown): void;
}

interface Hand {
  /** In the order in which the thread will answer them. */
  orders: PendingTask[];
  models: RecentModels;
}

const isChunk = ({ request }: PendingTask): boolean => request.task === 'sample';

/** Lets a signal or a message be heard. A timer would do, but a hidden tab slows those. */
export function pause(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Threads, started as they are needed, that take tasks in turn. */
export class ThreadPool {
  private readonly threads = new Map<Thread, Hand>();
  private waiting = new Set<PendingTask>();
  /** The chunk that this thread is about to run. */
  private here?: PendingTask;
  private grace?: ReturnType<typeof setTimeout>;

  constructor(private readonly executor: Executor) {}

  get hasStarted(): boolean {
    return this.threads.size > 0;
  }

  run<Name extends TaskName>(request: TaskRequest<Name>, signal?: AbortSignal): Promise<OutputOf<Name>> {
    return new Promise<OutputOf<Name>>((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', this.dropCancelled);
      this.waiting.add({ request, signal, resolve, reject });
      this.handOut();
    }).finally(() => {
      const isInUse = this.orders().some((order) => order.signal === signal);
      if (!isInUse) signal?.removeEventListener('abort', this.dropCancelled);
    });
  }

  close(): void {
    const error = new Error('The simulator was closed.');
    for (const order of this.orders()) order.reject(error);
    this.waiting.clear();
    this.here = undefined;
    clearTimeout(this.grace);
    this.grace = undefined;
    for (const thread of this.threads.keys()) this.retire(thread, error);
  }

  private orders(): PendingTask[] {
    const held = [...this.threads.values()].flatMap(({ orders }) => orders);
    return [...this.waiting, ...held, ...(this.here ? [this.here] : [])];
  }

  private handOut(): void {
    for (const order of this.waiting) {
      try {
        if (!this.place(order)) return;
      } catch (error) {
        order.reject(error);
      }
      this.waiting.delete(order);
    }
  }

  /** False, if it must wait. */
  private place(order: PendingTask): boolean {
    const [{ threads, joinsIn }, { size }] = [this.executor, this.threads];
    const isJoined = !!joinsIn && isChunk(order) && size < threads;
    const held = (thread: Thread): PendingTask[] => this.threads.get(thread)!.orders;
    const [freest] = [...this.threads.keys()]
      .filter((thread) => held(thread).every(isChunk))
      .sort((a, b) => held(a).length - held(b).length);
    const inHand = freest ? held(freest).length : Infinity;
    if (inHand === 0) this.post(freest, order);
    else if (size < threads - Number(isJoined)) this.post(this.spawn(), order);
    else if (isJoined && !this.here) void this.runHere(order);
    else if (isJoined && inHand < CHUNKS_IN_HAND) this.post(freest, order);
    else return false;
    return true;
  }

  private post(thread: Thread, order: PendingTask): void {
    const { orders, models } = this.threads.get(thread)!;
    thread.post(models.shorten(order.request));
    orders.push(order);
  }

  private async runHere(order: PendingTask): Promise<void> {
    this.here = order;
    await pause();
    if (this.here !== order) return;
    try {
      if (!order.signal?.aborted) order.resolve(performTask(order.request));
    } catch (error) {
      order.reject(error);
    }
    this.here = undefined;
    this.handOut();
  }

  private spawn(): Thread {
    const thread = this.executor.spawn({
      onOutput: (output) => {
        this.threads.get(thread)?.orders.shift()?.resolve(output);
        this.handOut();
      },
      onDeath: (cause) => {
        const message = `A worker thread stopped (${cause}), so there is no result. Try fewer --threads.`;
        this.retire(thread, new Error(message));
      },
    });
    this.threads.set(thread, { orders: [], models: new RecentModels() });
    return thread;
  }

  private readonly dropCancelled = (): void => {
    for (const order of this.orders()) {
      if (!order.signal?.aborted) continue;
      order.reject(order.signal.reason);
      this.waiting.delete(order);
    }
    if (!this.hasStarted) return;
    this.grace ??= setTimeout(() => {
      this.grace = undefined;
      for (const [thread, { orders }] of this.threads) {
        if (!orders[0]?.signal?.aborted) continue;
        this.waiting = new Set([...orders.filter(({ signal }) => !signal?.aborted), ...this.waiting]);
        orders.length = 0;
        this.retire(thread);
      }
    }, GRACE_MILLISECONDS);
  };

  private retire(thread: Thread, reason?: Error): void {
    for (const order of this.threads.get(thread)?.orders ?? []) order.reject(reason);
    if (this.threads.delete(thread)) thread.terminate();
    this.handOut();
  }
}
