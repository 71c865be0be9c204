// The largest single change that the rules can make to each reading. A sample cannot weigh an event that it never met,
// so this says how far beyond the sampled values such an event could take a character.
//
// It follows what a write is made of. A total that is built from small steps counts as one of those steps wherever it is
// used, however wide its range.
import type { Arithmetic, Expression, Model, Range, Statement } from './model.js';
import { rangeOfLookup } from './ranges.js';
import { eachCellOf, eachPart, eachStatement } from './walk.js';

export interface Leap {
  /** The most that one write adds, takes away or replaces. */
  step: number;
  /** The most that one write multiplies a total by: at least 1. */
  factor: number;
}

interface Parts extends Leap {
  /** Its largest part, including one that every character has, such as a starting value. */
  size: number;
  /** How many times it holds the old value of the cell that is being written. */
  self: number;
}

interface Write {
  cell: number;
  length: number;
  /** Or for a draw, the most that it gives. */
  value: Expression | number;
  /** Whether it runs for every character, so that only its value can differ. */
  isCertain: boolean;
}

const NOTHING: Parts = { step: 0, factor: 1, size: 0, self: 0 };
/** A cell that still grows after this many passes feeds on itself, and may change by its whole range. */
const PASSES = 12;

const magnitude = ([low, high]: Range): number => Math.max(-low, high);
const isFlag = ([low, high]: Range): boolean => low >= 0 && high <= 1;
const drawn = (most: number): Parts => ({ ...NOTHING, step: most, size: most });

function larger(a: Parts, b: Parts): Parts {
  return {
    step: Math.max(a.step, b.step),
    factor: Math.max(a.factor, b.factor),
    size: Math.max(a.size, b.size),
    self: Math.max(a.self, b.self),
  };
}

function scaled({ step, factor, size, self }: Parts, by: number): Parts {
  return { step: step * by, factor, size: size * by, self: self * by };
}

function writesOf({ start, tick, reading, cells }: Model): Write[] {
  const certain = new Set<Statement>([...start, ...reading]);
  const writes: Write[] = [];
  eachStatement([...start, ...tick, ...reading], (statement) => {
    const { op } = statement;
    if (op !== 'set' && op !== 'store' && op !== 'roll' && op !== 'chance') return;
    const { cell } = statement;
    if (op !== 'store' && isFlag(cells[cell].range)) return;
    writes.push({
      cell,
      length: op === 'store' ? statement.length : 1,
      value: op === 'roll' ? statement.most : op === 'chance' ? 1 : statement.value,
      // A metric's cell only copies what it measures.
      isCertain: certain.has(statement) || cells[cell].role === 'metric',
    });
  });
  return writes;
}

class LeapFinder {
  readonly found: Parts[];

  constructor(private readonly cells: Model['cells']) {
    this.found = cells.map(({ range, tag }) => {
      if (tag?.is === 'input') return { ...NOTHING, size: magnitude(range) };
      return isFlag(range) ? { ...drawn(range[1]), step: range[1] - range[0] } : NOTHING;
    });
  }

  /** Says whether it learned anything. With `widens`, a cell that grows is given its whole range. */
  record(write: Write, widens: boolean): boolean {
    const parts = typeof write.value === 'number' ? drawn(write.value) : this.partsOf(write.value, write);
    let hasGrown = false;
    for (let cell = write.cell; cell < write.cell + write.length; cell++) {
      const [before, { range }] = [this.found[cell], this.cells[cell]];
      const whole = larger(before, parts);
      const step = parts.self > 0 || write.isCertain ? whole.step : Math.max(whole.step, whole.size);
      const most = { step: range[1] - range[0], size: magnitude(range) };
      const after = {
        step: Math.min(step, most.step),
        size: Math.min(whole.size, most.size),
        factor: Math.max(whole.factor, parts.self),
        self: 0,
      };
      if (after.step <= before.step && after.size <= before.size && after.factor <= before.factor) continue;
      this.found[cell] = widens ? { ...after, ...most } : after;
      hasGrown = true;
    }
    return hasGrown;
  }

  private partsOf(value: Expression, write: Write): Parts {
    switch (value.op) {
      case 'number':
        return { ...NOTHING, size: Math.abs(value.value) };
      case 'cell':
      case 'item':
        if (value.cell === write.cell) return { ...NOTHING, self: 1 };
        return this.found
          .slice(value.cell, value.cell + (value.op === 'item' ? value.length : 1))
          .reduce(larger);
      case 'lookup':
        return drawn(magnitude(rangeOfLookup(value.values, [0, Infinity])));
      case 'choose': {
        const either = larger(this.partsOf(value.yes, write), this.partsOf(value.no, write));
        // A metric that keeps its old reading, or takes a new one, still only follows what it measures.
        const follows = either.self > 0 && this.cells[write.cell].role === 'metric';
        return follows ? either : { ...either, step: Math.max(either.step, either.size) };
      }
      case '+':
      case '-':
      case '*':
      case '/':
      case 'mod':
      case 'min':
      case 'max':
        return this.arithmetic(value, write);
      default:
        return drawn(1);
    }
  }

  private arithmetic(value: Extract<Expression, { op: Arithmetic }>, write: Write): Parts {
    const [left, right] = [value.left, value.right].map((side) => this.partsOf(side, write));
    const [leftRange, rightRange] =
      value.ranges ?? [value.left, value.right].map((side) => this.rangeOf(side));
    const both = larger(left, right);
    switch (value.op) {
      case '*': {
        const ways = [scaled(left, magnitude(rightRange)), scaled(right, magnitude(leftRange))];
        if (both.self > 0) return ways[left.self > 0 ? 0 : 1];
        const size = Math.min(ways[0].size, ways[1].size);
        return { ...both, size, step: Math.min(size, Math.max(ways[0].step, ways[1].step)) };
      }
      case '/':
        return scaled(left, 1 / Math.max(1, rightRange[0], -rightRange[1]));
      case 'mod':
        return drawn(Math.min(magnitude(rightRange), leftRange[0] < 0 ? Infinity : left.size));
      case 'min':
      case 'max': {
        // A bound that lies further from 0 than the value adds nothing to it.
        const isLimit = ([low, high]: Range): boolean =>
          low === high && (value.op === 'min' ? low > 0 : low < 0);
        return isLimit(rightRange) ? left : isLimit(leftRange) ? right : both;
      }
      default: {
        if (both.self === 0) return both;
        const added = Math.max(...[left, right].map(({ self, step, size }) => (self > 0 ? step : size)));
        return { ...both, step: added, self: value.op === '+' ? left.self + right.self : both.self };
      }
    }
  }

  private rangeOf(value: Expression): Range {
    if (value.op === 'number') return [value.value, value.value];
    return value.op === 'cell' ? this.cells[value.cell].range : [-(2 ** 31), 2 ** 31];
  }
}

/** Only those whose values can flow into a reading, in order. */
function leadingTo({ readings, cells }: Model, writes: Write[]): Write[] {
  const byCell = cells.map((): Write[] => []);
  for (const write of writes)
    for (let cell = write.cell; cell < write.cell + write.length; cell++) byCell[cell].push(write);
  const [read, leading] = [new Set(readings), new Set<Write>()];
  for (const cell of read) {
    for (const write of byCell[cell]) {
      if (!leading.has(write) && typeof write.value !== 'number')
        eachPart(write.value, (part) => eachCellOf(part, (source) => read.add(source)));
      leading.add(write);
    }
  }
  return writes.filter((write) => leading.has(write));
}

/** One for each of the model's readings. */
export function leapsOf(model: Model): Leap[] {
  const [writes, finder] = [leadingTo(model, writesOf(model)), new LeapFinder(model.cells)];
  for (let [pass, hasGrown] = [1, true]; hasGrown; pass++)
    hasGrown = writes.filter((write) => finder.record(write, pass > PASSES)).length > 0;
  return model.readings.map((cell) => {
    const { step, factor } = finder.found[cell];
    return { step: Math.ceil(step), factor };
  });
}

/** All that the rules allow a reading to be, and its leap. */
export type ReadingLimits = Leap & { range: Range };

/** By a model's cells, which its variants with fewer time series share. */
export const knownLimits = new WeakMap<Model['cells'], ReadingLimits[]>();

export function limitsOfReadings(model: Model): ReadingLimits[] {
  const { cells, readings } = model;
  if (!knownLimits.has(cells))
    knownLimits.set(
      cells,
      leapsOf(model).map((leap, index) => ({ ...leap, range: cells[readings[index]].range })),
    );
  return knownLimits.get(cells)!;
}
