// The engines give the same results, so the clock may choose between them as a run goes on.
import type { Key } from './dice.js';
import type { Engine, Fault, Sink } from './engine.js';
import { feed } from './feed.js';

/** The share of the time that trials may lose, compiling included. */
const TRIAL_SHARE = 0.01;
const TRIAL_MILLISECONDS = 3;
/** What even a close trial is taken to lose, for cutting up the work. */
const LEAST_LOSS = 0.5;
/** Turns are multiples of this many characters. */
const GRAIN = 16;
const FIRST_TURN = 4096;
/** The challenger takes over after so many trials in a row, each won by this factor. */
const WINS = { inARow: 3, factor: 1.05 };

interface Runner {
  create(): Engine;
  engine?: Engine;
  /** Milliseconds for a character, when last timed. */
  pace?: number;
}

export class Race implements Engine {
  readonly blockSize: number;
  private leader: Runner;
  private challenger: Runner;
  /** Milliseconds that trials may still lose. A short run never gets as far as compiling the challenger. */
  private credit = -2 * TRIAL_MILLISECONDS;
  private wins = 0;

  constructor(
    favourite: () => Engine,
    other: () => Engine,
    private readonly now = (): number => performance.now(),
  ) {
    this.leader = { create: favourite, engine: favourite() };
    this.challenger = { create: other };
    this.blockSize = this.leader.engine!.blockSize;
  }

  run(key: Key, first: number, count: number): Int32Array | Fault {
    return this.leader.engine!.run(key, first, count);
  }

  feed(sink: Sink, key: Key, first: number, count: number): Fault | undefined {
    let done = 0;
    let fault: Fault | undefined;
    /** Gives the number of characters that it ran. */
    const turn = (runner: Runner, milliseconds: number, untimed: number): number => {
      const size = Math.min(
        count - done,
        runner.pace ? GRAIN * Math.ceil(milliseconds / runner.pace / GRAIN) : untimed,
      );
      if (fault || size === 0) return 0;
      const began = this.now();
      fault = feed((runner.engine ??= runner.create()), sink, key, first + done, size);
      runner.pace = (this.now() - began) / size;
      done += size;
      return size;
    };

    while (done < count && !fault) {
      const { leader, challenger } = this;
      if (this.credit < 0) {
        const size = turn(leader, TRIAL_MILLISECONDS - this.credit / TRIAL_SHARE, FIRST_TURN);
        this.credit += size * leader.pace! * TRIAL_SHARE;
      } else {
        const size = turn(challenger, TRIAL_MILLISECONDS, GRAIN);
        turn(leader, TRIAL_MILLISECONDS, FIRST_TURN);
        this.judge(size);
      }
    }
    return fault;
  }

  private judge(size: number): void {
    const [ours, theirs] = [this.leader.pace!, this.challenger.pace!];
    this.wins = theirs * WINS.factor < ours ? this.wins + 1 : 0;
    if (this.wins === 0) this.credit = -Math.max(LEAST_LOSS, size * (theirs - ours));
    if (this.wins === WINS.inARow)
      [this.leader, this.challenger, this.wins] = [this.challenger, this.leader, 0];
  }
}
