// Counts the readings at each point while they are still in vectors. Writing them to rows, for the tally to read
// back, would take longer than most rules do.
import type { Model } from '../../model/model.js';
import { FATE } from '../../model/model.js';
import type { Sink } from '../engine.js';
import type { Code } from './instructions.js';
import {
  add,
  and,
  andNot,
  any,
  atMostUnsigned,
  equal,
  greater,
  laneOf,
  LANES,
  scalar,
  shiftLeft,
  storeLane,
  WORD_BYTES,
  ZERO,
} from './instructions.js';
import type { Scope } from './scope.js';

const MOST_COUNTS = 1 << 20;
const MOST_LEVELS = 256;

interface Course {
  /** Absent for the course of phases. */
  metric?: number;
  cell: number;
  /** A flag: whether the character counts. */
  counted?: number;
}

/**
 * The table has a slice for each point, and in it a run of levels for each course. Level 0 takes the lanes that do not
 * count. A reading with no level of its own is a stray: it goes in a list, to be counted in JavaScript after the tick.
 */
export class Courses {
  private readonly courses: Course[];
  private readonly levels: number;
  /** The level of a reading of 0. */
  private readonly zero: number;
  private readonly points: number;
  private readonly table: number;
  /** The address of each course's list of strays, which begins with their length in bytes. */
  private readonly strays: number[];

  constructor(
    { metrics, readings, phases, points }: Model,
    batchSize: number,
    allocate: (bytes: number) => number,
  ) {
    this.courses = metrics.flatMap(({ charted, value, counted }, metric): Course[] =>
      charted
        ? [{ metric, cell: readings[value], counted: counted === undefined ? undefined : readings[counted] }]
        : [],
    );
    if (phases) this.courses.push({ cell: readings[phases.reading] });
    this.points = points.length;
    this.levels = Math.min(MOST_LEVELS, Math.floor(MOST_COUNTS / (this.points * this.courses.length)));
    this.zero = Math.ceil(this.levels / 8);
    this.table = allocate(this.points * this.courses.length * this.levels * WORD_BYTES);
    this.strays = this.courses.map(() => allocate((batchSize + 2) * WORD_BYTES));
  }

  sliceAt(point: number): number {
    return this.table + point * this.courses.length * this.levels * WORD_BYTES;
  }

  /** Writes the code that counts one frame's readings. */
  count(scope: Scope, slice: Code, present: Code): void {
    const { routine } = scope;
    this.courses.forEach(({ metric, cell, counted }, course) => {
      let counting = present;
      if (metric === undefined) counting = routine.keep(and(present, equal(scope.cell(FATE).get, ZERO)));
      if (counted !== undefined)
        counting = routine.keep(and(present, greater(scope.cell(counted).get, ZERO)));
      const level = routine.keep(add(scope.cell(cell).get, scope.number(this.zero)));
      const fits = routine.keep(atMostUnsigned(add(level, scope.number(-1)), scope.number(this.levels - 2)));
      const steps = routine.keep(shiftLeft(and(level, and(fits, counting)), Math.log2(WORD_BYTES)));
      const offset = course * this.levels * WORD_BYTES;
      for (const lane of LANES) {
        const base = routine.keepScalar(scalar.add(slice, laneOf(steps, lane)));
        routine.emit(scalar.store([base, offset], scalar.add(scalar.load([base, offset]), scalar.of(1))));
      }
      const strayed = routine.keep(andNot(counting, fits));
      routine.when(any(strayed), () => this.listStrays(scope, course, strayed));
    });
  }

  /** Every lane writes at the end of the list, and only a stray moves that end on. */
  private listStrays(scope: Scope, course: number, strayed: Code): void {
    const { routine } = scope;
    const list = this.strays[course];
    const readings = routine.keep(scope.cell(this.courses[course].cell).get);
    const steps = routine.keep(and(strayed, scope.number(WORD_BYTES)));
    const length = routine.variable(scalar.load([scalar.of(0), list]), 'scalar');
    for (const lane of LANES) {
      routine.emit(storeLane([length.get, list + WORD_BYTES], readings, lane));
      length.set(scalar.add(length.get, laneOf(steps, lane)));
    }
    routine.emit(scalar.store([scalar.of(0), list], length.get));
  }

  /** After each point. */
  drainStrays(words: Int32Array, point: number, sink: Sink): void {
    for (let course = 0; course < this.strays.length; course++) {
      const list = this.strays[course] >> 2;
      const end = list + 1 + (words[list] >> 2);
      words[list] = 0;
      for (let at = list + 1; at < end;) {
        const from = at++;
        while (at < end && words[at] === words[from]) at++;
        this.give(sink, course, point, words[from], at - from);
      }
    }
  }

  /** After the last character. It leaves the table empty. */
  drain(words: Int32Array, sink: Sink): void {
    const { levels, zero } = this;
    const first = this.table / WORD_BYTES;
    let run = first;
    for (let point = 0; point < this.points; point++) {
      for (let course = 0; course < this.courses.length; course++, run += levels) {
        for (let level = 1; level < levels; level++) {
          if (words[run + level] !== 0) this.give(sink, course, point, level - zero, words[run + level]);
        }
      }
    }
    words.fill(0, first, run);
  }

  private give(sink: Sink, course: number, point: number, value: number, count: number): void {
    const { metric } = this.courses[course];
    if (metric === undefined) sink.addPhase(value, point, count);
    else sink.addReading(metric, point, value, count);
  }
}
