// Where each cell lives. One that a single function always writes before it reads is a variable of that function, and
// any other is in memory. That is known only when all the code is written, so the code for a cell is filled in last.
import type { Row } from '../../model/builders.js';
import type { Locals } from '../wasm/assembly.js';
import { i32, memoryArgument, OPCODES, WORD_BYTES, type Code } from '../wasm/instructions.js';

interface Home {
  /** The function that has used it, unless it must be in memory. */
  user: Locals | undefined;
  /** Whether it is sure to have been written by the code in hand. */
  isWritten: boolean;
  get: Code[];
  /** What goes before a value that is written, and what after. */
  before: Code[];
  after: Code[];
}

export class Homes {
  private readonly homes: (Home | undefined)[];
  /** Those that are sure to have been written, in order. */
  private readonly written: Home[] = [];
  /** By first cell, the longest row that is indexed. */
  private readonly rows = new Map<number, number>();

  constructor(cells: number) {
    this.homes = Array<Home | undefined>(cells).fill(undefined);
  }

  get(cell: number, user: Locals): Code {
    const home = this.homeOf(cell, user);
    if (!home.isWritten) home.user = undefined;
    return home.get;
  }

  set(cell: number, user: Locals, value: Code): Code {
    const home = this.homeOf(cell, user);
    if (!home.isWritten) this.written.push(home);
    home.isWritten = true;
    return [home.before, value, home.after];
  }

  index({ cell, length }: Row): void {
    this.rows.set(cell, Math.max(length, this.rows.get(cell) ?? 0));
  }

  /** To be taken before code that may not run, or may be left midway. */
  get mark(): number {
    return this.written.length;
  }

  /** Goes back to a mark, and gives what had been written since. */
  undo(mark: number): Home[] {
    const homes = this.written.splice(mark);
    for (let index = 0; index < homes.length; index++) homes[index].isWritten = false;
    return homes;
  }

  /** After the second side of a branch, keeps only what the first wrote too. */
  meet(mark: number, first: Home[]): void {
    const both = first.filter((home) => home.isWritten);
    this.undo(mark);
    for (const home of both) home.isWritten = true;
    this.written.push(...both);
  }

  /** Fills in the code. The cells that are in memory are its first words. */
  settle(): void {
    const { homes } = this;
    for (const [first, length] of this.rows)
      for (const home of homes.slice(first, first + length)) if (home) home.user = undefined;
    homes.forEach((home, cell) => {
      if (!home) return;
      if (home.user) {
        const { get, index } = home.user.add();
        home.get.push(get);
        home.after.push(OPCODES['local.set'], index);
      } else {
        const place = memoryArgument(cell * WORD_BYTES);
        home.get.push(BASE, OPCODES['i32.load'], place);
        home.before.push(BASE);
        home.after.push(OPCODES['i32.store'], place);
      }
    });
  }

  private homeOf(cell: number, user: Locals): Home {
    const home = (this.homes[cell] ??= { user, isWritten: false, get: [], before: [], after: [] });
    if (home.user !== user) home.user = undefined;
    return home;
  }
}

const BASE = i32.const(0);
