import type { Job, LiveData, Reply } from './protocol.js';

/** The page's worker. While a slider is dragged, each job gives its first estimate before the newest takes over. */
export class Runner {
  private readonly address: string;
  private worker: Worker;
  private state: 'free' | 'starting' | 'solving' = 'free';
  private jobs = 0;
  private sent?: Job;
  private waiting?: Job;

  /** `onReply` is told which settings a reply is for, and whether newer ones are waiting. */
  constructor(
    private readonly data: LiveData,
    private readonly onReply: (reply: Reply, set: string[], isLatest: boolean) => void,
  ) {
    this.address = URL.createObjectURL(new Blob([data.workerScript], { type: 'text/javascript' }));
    this.worker = this.hire();
    this.rest();
  }

  run(set: string[], warmUp = false): void {
    const { method, seed, characters } = this.data.original;
    const basis = { method, seed, characters };
    this.waiting = { number: ++this.jobs, scenario: this.data.scenario, basis, set, warmUp };
    if (this.state !== 'starting') this.sendNext();
  }

  /** Drops the job in hand. The short one that takes its place keeps the compiler warm. */
  rest(): void {
    this.run(this.data.origin.set, true);
  }

  private sendNext(): void {
    if (!this.waiting) return;
    if (this.state === 'solving') {
      this.worker.terminate();
      this.worker = this.hire();
    }
    this.worker.postMessage(this.waiting);
    [this.state, this.sent, this.waiting] = ['starting', this.waiting, undefined];
  }

  private hire(): Worker {
    const worker = new Worker(this.address);
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>): void => {
      const { sent, waiting } = this;
      if (reply.job !== sent?.number) return;
      this.state = reply.stage === 'solving' ? 'solving' : 'free';
      this.sendNext();
      if (!sent.warmUp && !waiting?.warmUp) this.onReply(reply, sent.set, !waiting);
    };
    return worker;
  }
}
