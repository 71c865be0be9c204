// The engines give the same results, so the clock may choose between them as a run goes on.
import type { Key } from './dice.js';
import type { Engine, Fault, Sink } from './engine.js';
import { feed } from './feed.js';

/** The share of the time that the challenger gets, compiling included. */
const TRIAL_SHARE = 0.025;
const TRIAL_MILLISECONDS = 4;
const SMALLEST_TRIAL = 16;
/** The challenger takes over after so many trials in a row, each won by this factor. */
const WINS = { inARow: 3, factor: 1.05 };

interface Runner {
  create(): Engine;
  engine?: Engine;
  /** Milliseconds for a character, when last timed. */
  pace: number;
}

export class Race implements Engine {
  readonly blockSize: number;
  private leader: Runner;
  private challenger: Runner;
  /** Milliseconds that the challenger is owed. */
  private credit = 0;
  private wins = 0;

  constructor(
    favourite: () => Engine,
    other: () => Engine,
    private readonly now = (): number => performance.now(),
  ) {
    this.leader = { create: favourite, engine: favourite(), pace: Infinity };
    this.challenger = { create: other, pace: Infinity };
    this.blockSize = this.leader.engine!.blockSize;
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    return this.leader.engine!.run(key, first, count);
  }

  feed(sink: Sink, key: Key, first: number, count: number): Fault | undefined {
    let done = 0;
    const turn = (runner: Runner, size: number): Fault | undefined => {
      const began = this.now();
      const fault = feed((runner.engine ??= runner.create()), sink, key, first + done, size);
      const spent = this.now() - began;
      runner.pace = spent / size;
      this.credit += runner === this.leader ? spent * TRIAL_SHARE : -spent;
      done += size;
      return fault;
    };

    const trials = [this.challenger, this.leader].map(({ pace }) =>
      Math.max(SMALLEST_TRIAL, Math.ceil(TRIAL_MILLISECONDS / pace)),
    );
    if (this.credit >= TRIAL_MILLISECONDS && trials[0] + trials[1] < count) {
      const fault = turn(this.challenger, trials[0]) ?? turn(this.leader, trials[1]);
      if (fault) return fault;
      this.judge();
    }
    return turn(this.leader, count - done);
  }

  private judge(): void {
    const won = this.challenger.pace * WINS.factor < this.leader.pace;
    this.wins = won ? this.wins + 1 : 0;
    // A trial that was won lost no time, so the next need not wait.
    if (won) this.credit = TRIAL_MILLISECONDS;
    if (this.wins < WINS.inARow) return;
    [this.leader, this.challenger, this.wins] = [this.challenger, this.leader, 0];
  }
}
