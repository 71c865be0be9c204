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
  store,
  VECTOR_BYTES,
  WORD_BYTES,
  ZERO,
} from './instructions.js';
import type { Scope } from './scope.js';

const MOST_COUNTS = 1 << 20;
const MOST_LEVELS = 256;
/** A stray is four readings, then their course, then a bit for each lane whose reading is to be counted. */
const STRAY = { course: VECTOR_BYTES, lanes: VECTOR_BYTES + WORD_BYTES, bytes: 2 * VECTOR_BYTES };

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
  private readonly strays: number;
  /** Holds how many bytes of strays there are. */
  private readonly strayBytes: number;

  constructor(
    { metrics, readings, phases, points }: Model,
    frames: number,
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
    this.strays = allocate(frames * this.courses.length * STRAY.bytes);
    this.strayBytes = allocate(WORD_BYTES);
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
      const strayed = routine.keepScalar(any(andNot(counting, fits)));
      routine.when(strayed, () => {
        const end = routine.keepScalar(scalar.load([scalar.of(0), this.strayBytes]));
        routine.emit(
          store([end, this.strays], scope.cell(cell).get),
          scalar.store([end, this.strays + STRAY.course], scalar.of(course)),
          scalar.store([end, this.strays + STRAY.lanes], strayed),
          scalar.store([scalar.of(0), this.strayBytes], scalar.add(end, scalar.of(STRAY.bytes))),
        );
      });
    });
  }

  /** After each point. */
  drainStrays(words: Int32Array, point: number, sink: Sink): void {
    const end = (this.strays + words[this.strayBytes / WORD_BYTES]) / WORD_BYTES;
    words[this.strayBytes / WORD_BYTES] = 0;
    for (let stray = this.strays / WORD_BYTES; stray < end; stray += STRAY.bytes / WORD_BYTES) {
      const course = words[stray + STRAY.course / WORD_BYTES];
      for (let lanes = words[stray + STRAY.lanes / WORD_BYTES], at = stray; lanes !== 0; lanes >>= 1, at++) {
        if (lanes & 1) this.give(sink, course, point, words[at], 1);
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
