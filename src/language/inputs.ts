// Inputs are the plain figures of some settings, traced through one compile. The trace records what the compiler worked
// out from them, and each question that it asked about them: its guards. With other figures that give the same answers,
// the compiler would take the same steps and write the same code. This is concolic execution.
import { InputError } from '../format/problems.js';
import type { Source } from '../format/source.js';
import { calculate, fits, type Arithmetic, type Comparison } from './arithmetic.js';
import type { TypedExpression } from './program.js';

/** Only these spellings can be traced: the checker reads others, such as `1.000` and `00`, by their text. */
export const FIGURE = String.raw`(?:\d{1,4}(?:\.\d{1,2})?%|0|[1-9]\d{0,8})`;
export const ONE_FIGURE = new RegExp(`^-?${FIGURE}$`);

type TracedOperand = number | Traced;

interface TracedStep {
  op: Arithmetic | Comparison;
  left: TracedOperand;
  right: TracedOperand;
}

/** A figure, and where it is written. */
export interface Input {
  source: Source;
  start: number;
  value: number;
}

interface Guard {
  ask(): unknown;
  answer: unknown;
  /** The indexes of the figures that it read. While they stay the same, so does its answer. */
  figures: number[];
}

/** The trace whose figures a question has read, if any, and their indexes. */
interface Question {
  trace?: Trace;
  figures: number[];
}

/** While one is being answered. */
let asking: Question | undefined;
/** It moves on whenever reading a traced figure may have a new effect. */
let epoch = 0;
let reads = 0;

const inputsIn = new WeakMap<Source, Map<number, Traced>>();

/** An input, or a number that was worked out from inputs. */
export class Traced {
  /** Set once the compiler has read the value itself: the index of that guard. */
  guard = Infinity;

  constructor(
    readonly trace: Trace,
    /** Its index among the trace's values. */
    readonly index: number,
    readonly step?: TracedStep,
  ) {}

  /** Gives the node a `value` whose every read is recorded. So code that knows nothing of traces is still right. */
  attachedTo<Node extends object>(node: Node): Node & { value: number } {
    return Object.defineProperties(node, {
      value: { enumerable: true, get: () => this.trace.read(this) },
      // Not enumerable, so that a copy of the node is a plain number.
      traced: { value: this },
    }) as Node & { value: number };
  }
}

export function tracedOf(node: object): Traced | undefined {
  return (node as { traced?: Traced }).traced;
}

function answering<T>(ask: () => T, question: Question = { figures: [] }): T {
  const outer = asking;
  asking = question;
  epoch++;
  try {
    return ask();
  } finally {
    asking = outer;
    epoch++;
  }
}

/**
 * Asks a question of some figures. If they are traced, other inputs need only give the same answer, and not the same
 * figures. It is asked again for them, so it must change nothing.
 */
export function guarded<T extends boolean | number | undefined>(ask: () => T): T {
  if (asking) return ask();
  const question: Question = { figures: [] };
  let answer;
  try {
    answer = answering(ask, question);
  } catch {
    // Whoever catches the error may act on it, so every read counts.
    return ask();
  }
  question.trace?.guards.push({ ask, answer, figures: question.figures });
  return answer;
}

/** For reading figures that are only to be shown. A template shows each point's afresh. */
export function unrecorded<T>(work: () => T): T {
  return answering(work);
}

/** A cache for what is worked out from figures. What rests on a traced one is worked out again when it may differ. */
export class FigureCache<Key extends object, Value> {
  private readonly known = new WeakMap<Key, { value: Value; epoch?: number }>();

  get(key: Key, make: () => Value): Value {
    const known = this.known.get(key);
    if (known && known.epoch === undefined) return known.value;
    if (known?.epoch === epoch) return (reads++, known.value);
    const before = reads;
    const value = make();
    this.known.set(key, { value, epoch: reads > before ? epoch : undefined });
    return value;
  }
}

export class Trace {
  readonly guards: Guard[] = [];
  private readonly figures: Traced[] = [];
  private readonly bySteps = new Map<string, Traced>();
  /** Of each figure: as it was traced, or during `at`, for other inputs. */
  private values: number[];
  /** Inputs that the checker has not taken as a literal. They may have been read in some other way. */
  private readonly untaken: Set<Traced>;

  constructor(inputs: Input[]) {
    this.values = inputs.map(({ value }) => value);
    for (const [index, { source, start }] of inputs.entries()) {
      this.figures.push(new Traced(this, index));
      inputsIn.set(
        source,
        (inputsIn.get(source) ?? new Map<number, Traced>()).set(start, this.figures[index]),
      );
    }
    this.untaken = new Set(this.figures);
  }

  read(traced: Traced): number {
    reads++;
    const { index } = traced;
    const value = this.values[index];
    if (asking) {
      asking.trace = this;
      asking.figures.push(index);
    } else if (traced.guard === Infinity)
      traced.guard = this.guards.push({ ask: () => this.values[index], answer: value, figures: [index] }) - 1;
    return value;
  }

  /** Reads a figure without a guard. */
  tracedValue(index: number): number {
    return this.values[index];
  }

  take(input: Traced, literal: TypedExpression & { is: 'constant' }): TypedExpression {
    const { is, type, span, value } = literal;
    if (value !== this.values[input.index]) return literal;
    this.untaken.delete(input);
    return input.attachedTo({ is, type, span });
  }

  /** Works out a step without reading its operands. Nothing, if the result does not fit. */
  combine(step: TracedStep): Traced | undefined {
    const name = (operand: TracedOperand): string =>
      typeof operand === 'number' ? `${operand}` : `#${operand.index}`;
    const key = `${name(step.left)} ${step.op} ${name(step.right)}`;
    const value = resultOf(step, this.values);
    if (!fits(value)) return undefined;
    if (!this.bySteps.has(key)) {
      this.bySteps.set(key, new Traced(this, this.figures.length, step));
      this.figures.push(this.bySteps.get(key)!);
      this.values.push(value);
    }
    return this.bySteps.get(key);
  }

  /** How many guards all that has been compiled so far rests on. */
  mark(): number {
    for (const input of this.untaken) this.read(input);
    return this.guards.length;
  }

  /** Every figure, with these inputs. Nothing, if one overflows or divides by zero. */
  valuesAt(inputs: number[]): number[] | undefined {
    const values = [...inputs];
    for (const { step } of this.figures) if (step) values.push(resultOf(step, values));
    return values.every(fits) ? values : undefined;
  }

  /** Runs code that changes nothing, as if the figures had these values. */
  at<T>(values: number[], work: () => T): T {
    const traced = this.values;
    this.values = values;
    try {
      return unrecorded(work);
    } finally {
      this.values = traced;
    }
  }

  /** The first so many guards that these values answer differently, each with its answer. Empty if they all hold. */
  brokenAt(values: number[], count: number): string {
    const traced = this.values;
    const broken = ({ ask, answer, figures }: Guard, index: number): string => {
      if (figures.every((figure) => values[figure] === traced[figure])) return '';
      try {
        const found = ask();
        return found === answer ? '' : `${index}:${found} `;
      } catch (error) {
        if (error instanceof InputError) return `${index} `;
        throw error;
      }
    };
    return this.at(values, () => this.guards.slice(0, count).map(broken).join(''));
  }
}

function resultOf({ op, left, right }: TracedStep, values: number[]): number {
  const valueOf = (operand: TracedOperand): number =>
    typeof operand === 'number' ? operand : values[operand.index];
  return calculate(op, valueOf(left), valueOf(right));
}

/** A literal, which is traced if it is an input. */
export function withTrace(literal: TypedExpression): TypedExpression {
  const input = inputsIn.get(literal.span.source)?.get(literal.span.start);
  return input && literal.is === 'constant' ? input.trace.take(input, literal) : literal;
}
